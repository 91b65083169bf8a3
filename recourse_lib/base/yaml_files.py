"""A versioned YAML file, read into a checked model."""

from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from recourse_lib.base.checks import check_whole
from recourse_lib.base.errors import InputError, check_name

T = TypeVar("T", bound=BaseModel)
LARGEST_FILE, DEEPEST = 200_000, 10  # bytes, and levels of nesting


class _TextLoader(yaml.BaseLoader):
    """PyYAML would let the last of two equal keys win."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        keys = Counter(str(key.value) for key, _ in node.value)
        if twice := [key for key, count in keys.items() if count > 1]:
            raise InputError(f"{twice[0]!r} is given twice.")
        return {key: value for key, value in super().construct_mapping(node, deep).items() if value != ""}


def _within_limits(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_FILE:
        raise InputError(f"it is larger than the limit of {LARGEST_FILE // 1000} kB.")
    depth = 0
    for event in yaml.parse(content := path.read_bytes(), yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            raise InputError(f"it is nested deeper than the limit of {DEEPEST} levels.")
    return content


def read_yaml(path: Path, kind: type[T], newest: int, *, as_text: bool = False) -> T:
    """A file that is read `as_text` may leave out its version, which is then 1."""
    try:
        content = yaml.load(_within_limits(path), _TextLoader if as_text else yaml.SafeLoader)
        if not isinstance(content, dict) or not (as_text or "version" in content):
            raise InputError(f"it must be a mapping that starts with 'version: {newest}'.")
        version = content.pop("version", 1)
        if check_whole("version", int(version) if str(version).isdecimal() else version, 1) > newest:
            raise InputError(f"it is from a newer release; this one reads up to version {newest}.")
        for key in content if as_text else ():
            check_name("option", key, kind.model_fields)
        return kind.model_validate(content)
    except ValidationError as errors:
        first = errors.errors()[0]
        cause = first.get("ctx", {}).get("error") or f"{'.'.join(map(str, first['loc']))}: {first['msg'].lower()}."
        raise InputError(f"{path.name}: {cause}") from None
    except (InputError, yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path.name}: {' '.join(str(error).split())}") from None
