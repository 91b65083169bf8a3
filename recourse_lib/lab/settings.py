"""The files in `params/`, read strictly: an unknown name or a wrong type stops the run."""

from dataclasses import MISSING, dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import pandas as pd
import yaml

from recourse_lib.core.errors import InputError, check_name, check_positive, check_whole
from recourse_lib.lab.places import PARAMS

FORMAT_VERSION = 1  # a field that is added later needs a default, so that older files still open
T = TypeVar("T")


@dataclass(frozen=True)
class Size:
    repeats: int
    people: int


@dataclass(frozen=True)
class Profile:
    """How much effort to spend. A profile never changes an experiment's axes."""

    assess: bool
    icr: Size
    icr_reduced: Size
    icr_fronts: Size
    icr_explanations: Size
    icr_timing: Size
    hare: Size
    hare_questions: Size
    icr_data_scale: float
    icr_search_scale: float
    hare_generators: Size = Size(3, 20)
    joint: Size = Size(3, 8)
    autoencoder_steps: int = 2000
    cruds_steps: int = 15_000


@dataclass(frozen=True)
class ScmSettings:
    classifier: str
    observations: int
    generations: int
    population: int


@dataclass(frozen=True)
class IcrTolerances:
    gamma_obs: float
    eta_obs: float
    eta_refit: float
    relative_cost: float
    tables: dict[int, float]


@dataclass(frozen=True)
class IcrSettings:
    scms: dict[str, ScmSettings]
    reduced: ScmSettings
    refits: int
    tolerances: IcrTolerances


@dataclass(frozen=True)
class HareTolerances:
    mean_error: float
    cell_error: float
    share_of_cells: float
    noise_rise: float
    budget_fall: float


@dataclass(frozen=True)
class HareSettings:
    tolerances: HareTolerances


def profile_names() -> list[str]:
    return sorted(path.stem for path in (PARAMS / "profiles").glob("*.yml"))


def load_profile(name: object) -> Profile:
    return read_settings(PARAMS / "profiles" / f"{check_name('profile', name, profile_names())}.yml", Profile)


def icr_settings() -> IcrSettings:
    return read_settings(PARAMS / "icr.yml", IcrSettings)


def hare_settings() -> HareSettings:
    return read_settings(PARAMS / "hare.yml", HareSettings)


def reported(name: str) -> pd.DataFrame:
    """One of the papers' tables, from `params/reported/`."""
    return pd.read_csv(PARAMS / "reported" / f"{name}.csv")


def read_settings(path: Path, kind: type[T]) -> T:
    try:
        content = yaml.safe_load(path.read_bytes())
        if not isinstance(content, dict) or "version" not in content:
            raise InputError(f"it must be a mapping that starts with 'version: {FORMAT_VERSION}'.")
        if check_whole("version", content.pop("version"), 1) > FORMAT_VERSION:
            raise InputError(f"it is from a newer release; this one reads up to version {FORMAT_VERSION}.")
        return _convert(content, kind, "the file")
    except (InputError, yaml.YAMLError) as error:
        raise InputError(f"{path.name}: {' '.join(str(error).split())}") from None


def _convert(value: Any, kind: Any, name: str) -> Any:
    if is_dataclass(kind) or get_origin(kind) is dict:
        if not isinstance(value, dict):
            raise InputError(f"{name} must be a mapping, not {value!r}.")
        if get_origin(kind) is dict:
            return {key: _convert(each, get_args(kind)[1], key) for key, each in value.items()}
        hints = get_type_hints(kind)
        given = {key: _convert(each, hints[check_name("parameter", key, hints)], key) for key, each in value.items()}
        if absent := [each.name for each in fields(kind) if each.name not in given and each.default is MISSING]:
            raise InputError(f"{name} lacks {absent[0]!r}.")
        return kind(**given)
    if kind is int:
        return check_whole(name, value, 1)
    if kind is float:
        return check_positive(name, value)
    if not isinstance(value, kind):
        raise InputError(f"{name} must be {'true or false' if kind is bool else 'text'}, not {value!r}.")
    return value
