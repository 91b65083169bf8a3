"""From bytes to text."""

import re
from itertools import islice

import chardet

from recourse_lib.base import InputError

UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
WINDOWS = [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))] + ["gb18030", "big5"]
WORDS_SHOWN = 4


def decode(content: bytes, encoding: str | None) -> tuple[str, str, list[str]]:
    """The text, its encoding, and a warning if that is a guess."""
    prose = re.sub(rb"[-\d.,;]{2,}", b" ", content)  # chardet judges by language, and a table's numbers would drown it
    name = encoding or chardet.detect(prose, max_bytes=len(prose) + 1, include_encodings=UNICODE + WINDOWS)["encoding"]
    if name is None:
        raise InputError("it is neither text, Excel nor Parquet.")
    try:
        text = content.decode(name)
    except LookupError:
        raise InputError(f"--encoding {name} is not the name of an encoding.") from None
    except UnicodeError:
        raise InputError(f"it is not text in {name}; if it is text, name its encoding with --encoding.") from None
    if encoding or name.lower() in UNICODE:
        return text, name, []
    words = (word[0] for word in re.finditer(r"\b\w{0,20}[^\x00-\x7f]\w{0,20}", text))
    read = ", ".join(map(repr, list(dict.fromkeys(islice(words, 100)))[:WORDS_SHOWN]))
    return text, name, [f"The file is not Unicode. As {name} it holds {read}; if that is garbled, use --encoding."]
