"""Names and labels as people type them: letter case, spacing and Unicode form make no difference."""

import re
import unicodedata
from collections.abc import Iterable

from recourse_lib.base import check_name


def tidy(text: object) -> str:
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", str(text))).split())


def label_key(label: str) -> str:
    """Nor do full-width letters, or a full stop after a word."""
    return re.sub(r"(?<=[^\W\d])\.$", "", unicodedata.normalize("NFKC", tidy(label)).lower())


def name_key(name: object) -> str:
    """For column names, spaces, hyphens and underscores are all the same too."""
    return re.sub(r"[\s_-]+", " ", tidy(name).casefold()).strip()


def find_name(kind: str, wanted: str, names: Iterable[str]) -> str:
    by_key = {name_key(name): name for name in names}
    return by_key.get(name_key(wanted)) or check_name(kind, wanted, by_key.values())
