"""A caller's model read as sums of linear terms and trees, so that statements about every row can be proven."""

from recourse_lib.base import InputError


class Inexpressible(InputError):
    """A model, a step of its pipeline or a rule is of a kind that the exact search cannot state."""

    def __init__(self, what: str, remedy: str = "Leave out generator, and the default search takes it.") -> None:
        super().__init__(f"generator='exact' cannot express {what}. {remedy}")
