"""From bytes to text."""

import re
from itertools import islice

import chardet

from recourse_lib.core import InputError

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
WINDOWS = [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))] + ["gb18030", "big5"]
# A table's digits would drown its few telling words. A file of wide characters is taken whole.
TELLING = re.compile(rb"(?s)\A[^\n]{0,999}\n?\0.*|[A-Za-z]{0,20}+[\x80-\xff][\x40-\xff]*")
WORDS_READ, WORDS_SHOWN = 5000, 4


def decode(content: bytes, encoding: str | None) -> tuple[str, str, list[str]]:
    """The text, its encoding, and a warning if that is a guess."""
    words = list(dict.fromkeys(word[0] for word in islice(TELLING.finditer(content), WORDS_READ)))
    name = encoding or chardet.detect(b"\n".join(words), include_encodings=UNICODE + WINDOWS)["encoding"]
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
    read = ", ".join(repr(word.decode(name, "replace")[:30]) for word in words[:WORDS_SHOWN])
    return text, name, [f"The file is not Unicode. As {name} it holds {read}; if that is garbled, use --encoding."]
