"""`--constraints`: the options of `Schema.infer` in a YAML file, with names and labels as the table spells them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
from pydantic import BaseModel, BeforeValidator, ConfigDict

from recourse_lib.base import InputError, check_name
from recourse_lib.base.yaml_files import read_yaml
from recourse_lib.toolkit.table_file.spelling import find_name, label_key

FORMAT_VERSION = 2  # which added `changeable`
QUOTED = r"""`[^`]*`|(['"]).*?\1"""  # a name in backticks, or a label

_ONE_OR_SEVERAL = BeforeValidator(lambda given: given if isinstance(given, list) else [given])
Texts = Annotated[list[str], _ONE_OR_SEVERAL]


class Constraints(BaseModel):
    model_config = ConfigDict(extra="forbid")

    frozen: Texts = []
    changeable: Texts = []
    increase_only: Texts = []
    decrease_only: Texts = []
    ranges: dict[str, tuple[float, float]] = {}
    rules: Texts = []
    costs: dict[str, float] = {}
    steps: dict[str, float] = {}
    codes: dict[str, Annotated[list[float], _ONE_OR_SEVERAL]] = {}
    one_hot: list[list[str]] = []
    max_change: dict[str, float] = {}
    max_features: int | None = None
    together: list[list[str]] = []
    cost_percentiles: tuple[float, float] | None = None
    ordered: dict[str, list[str]] = {}  # a DataFrame says this with its dtypes
    detect: bool = True

    def options(self, names: list[str], features: list[str]) -> dict[str, Any]:
        """For `Schema.infer`. `names` are all of the file's columns, and `features` those that the model reads."""

        def used(role: str, listed: list[str]) -> list[str]:
            return [name for each in listed if (name := find_name(f"column in {role}", each, names)) in features]

        def feature(role: str, name: str) -> str:
            if not (found := used(role, [name])):
                raise InputError(f"{name!r} is in {role}, but the model does not read it.")
            return found[0]

        options: dict[str, Any] = {"frozen": used("frozen", self.frozen), "detect": self.detect}
        options["changeable"] = [feature("changeable", name) for name in self.changeable]
        options["one_hot"] = [used("one_hot", group) for group in self.one_hot]
        options["together"] = [[feature("together", name) for name in group] for group in self.together]
        options |= {"max_features": self.max_features, "cost_percentiles": self.cost_percentiles}
        options["rules"] = [re.sub(QUOTED, lambda m: label_key(m[0]) if m[1] else m[0], rule) for rule in self.rules]
        for role in ("increase_only", "decrease_only"):
            options[role] = [feature(role, name) for name in getattr(self, role)]
        for role in ("ranges", "costs", "steps", "codes", "max_change", "ordered"):
            options[role] = {feature(role, name): value for name, value in getattr(self, role).items()}
        return options


def read_constraints(path: Path) -> Constraints:
    # Every scalar stays text until its field is known, so that a label such as `no` or `010` is kept.
    return read_yaml(path, Constraints, FORMAT_VERSION, as_text=True)


def in_order(table: pd.DataFrame, orders: Mapping[str, Any]) -> pd.DataFrame:
    """With an ordered category for each of these columns."""
    table = table.copy(deep=False)
    for name, labels in orders.items():
        if pd.api.types.is_numeric_dtype(table[name]):
            raise InputError(f"{name!r} holds numbers, which have an order already, so it cannot be in ordered.")
        levels = list(dict.fromkeys(map(label_key, labels)))
        for label in table[name].dropna().unique():
            check_name(f"label in the order of {name!r}", label, levels)
        table[name] = pd.Categorical(table[name], levels, ordered=True)
    return table
