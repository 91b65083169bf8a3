"""A method is what it aims at, and how much it knows about the person."""

from dataclasses import dataclass
from typing import Literal

Objective = Literal["acceptance", "improvement"]
Knowledge = Literal["none", "subpopulation", "individual"]


@dataclass(frozen=True)
class Method:
    objective: Objective
    knowledge: Knowledge


METHODS = {
    "ce": Method("acceptance", "none"),  # Wachter, Mittelstadt and Russell (2017)
    "ind-cr": Method("acceptance", "individual"),  # Karimi, Schölkopf and Valera (2021)
    "sub-cr": Method("acceptance", "subpopulation"),  # Karimi, von Kügelgen, Schölkopf and Valera (2020)
    "ind-icr": Method("improvement", "individual"),  # König, Freiesleben and Grosse-Wentrup (2023)
    "sub-icr": Method("improvement", "subpopulation"),  # the same
}
