"""Notebook parameters. The runner and a notebook's first call check them with the same function."""

import ast
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from recourse_lib.core.errors import InputError, check_confidence, check_name, check_whole
from recourse_lib.lab.settings import Profile, Size, load_profile, profile_names

LARGEST_SEED = 2**31


def _confidences(name: str, value: Any) -> tuple[float, ...]:
    # `papermill -p` passes a list as text.
    listed = parse_value(value) if isinstance(value, str) else value
    if isinstance(listed, int | float):
        listed = [listed]
    if not isinstance(listed, list | tuple) or not listed:
        raise InputError(f"{name} must be a list of numbers such as [0.75, 0.95], not {value!r}.")
    return tuple(sorted({check_confidence(f"Each of {name}", each) for each in listed}))


def _seed(name: str, value: Any) -> int:
    if check_whole(name, value, 0) > LARGEST_SEED:
        raise InputError(f"{name} must be at most {LARGEST_SEED}, not {value}.")
    return int(value)


def _path(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be the path of a file, not {value!r}.")
    # The runner starts a notebook in its own folder, so settle now what a relative path means.
    return str(Path(value).absolute()) if Path(value).exists() else value


CHECKS: dict[str, Callable[[str, Any], Any]] = {
    "profile": lambda name, value: check_name(name, value, profile_names()),
    "seed": _seed,
    "repeats": lambda name, value: None if value is None else check_whole(name, value, 1),
    "people": lambda name, value: None if value is None else check_whole(name, value, 1),
    "confidence": check_confidence,
    "confidences": _confidences,
    "dialogue": _path,
    "budget": lambda name, value: check_whole(name, value, 1),
}


def parse_value(text: str) -> Any:
    """A value as typed on a command line. YAML alone would leave 1e-3 and None as text."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        try:
            return yaml.safe_load(text)
        except yaml.YAMLError:
            return text


def check_parameters(given: Mapping[str, Any], declared: Iterable[str]) -> dict[str, Any]:
    names = list(declared)
    return {name: CHECKS[check_name("parameter", name, names)](name, value) for name, value in given.items()}


def assigned_names(source: str) -> list[str]:
    """The names that a parameters cell assigns."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return []
    targets = [target for each in statements if isinstance(each, ast.Assign) for target in each.targets]
    return [target.id for target in targets if isinstance(target, ast.Name)]


@dataclass(frozen=True)
class Run:
    """A notebook's checked parameters, with the profile filling in the sizes that were left as None."""

    name: str
    profile: Profile
    parameters: Mapping[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.parameters[name]

    def seeds(self, size: Size) -> list[int]:
        """One seed for each repeat."""
        return list(range(self["seed"], self["seed"] + (self.parameters.get("repeats") or size.repeats)))

    def people(self, size: Size) -> int:
        return self.parameters.get("people") or size.people


def start_run(parameters: Mapping[str, Any], cells_so_far: Iterable[str] = ()) -> Run:
    """Check a notebook's parameters. papermill only warns of a misspelt one, so look for its injected cell too."""
    for source in cells_so_far:
        if source.startswith("# Parameters\n"):
            for name in assigned_names(source):
                check_name("parameter", name, parameters)
    checked = check_parameters(parameters, CHECKS)
    return Run(checked["profile"], load_profile(checked["profile"]), checked)
