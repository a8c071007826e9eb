"""Reads a file as text, or writes one, or says in one line why it cannot."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from argls.errors import InputError

LARGEST = 2_000_000
"""In bytes of UTF-8: about 330,000 words, which is a long book."""
_TOO_LARGE = "too large: argls reads at most 2 MB"
# The first that can read the bytes is right. The "likeliest" one misreads short UTF-8.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]
# Windows-1252 takes nearly any bytes. This is what it makes of UTF-8 with a stray byte in it, of
# an old Mac's apostrophe, and of other scripts.
_GARBLED = re.compile(
    r"\u00e2\u20ac|\A\u00ef\u00bb\u00bf|[\u00c2\u00c3][\u00a0-\u00bf]|[a-z]\u00d5[a-z]|[\u00c0-\u00ff]{5}"
)


def check_size(text: str) -> None:
    if len(text) > LARGEST or len(text.encode("utf-8", "replace")) > LARGEST:
        raise InputError(_TOO_LARGE)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise InputError((error.strerror or str(error)).lower()) from error


def read_stream(stream: BinaryIO) -> str:
    data = stream.read(LARGEST + 1)
    if len(data) > LARGEST:
        raise InputError(_TOO_LARGE)
    return decode(data)


def decode(data: bytes) -> str:
    """The text without its BOM, and with its line ends as they are."""
    from charset_normalizer import from_bytes

    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    found = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
    if "\0" in (data.decode("latin-1") if found is None else str(found)):
        raise InputError("not a text file: save it as .docx or as plain text")
    if found is None or (found.encoding == "cp1252" and _GARBLED.search(str(found))):
        raise InputError("its encoding is mixed or unknown: save it as UTF-8")
    return str(found)


def write_file(path: Path, content: bytes) -> None:
    """Whole or not at all: whatever happens, no half-written file has this name."""
    unfinished = path.with_name(f".{uuid4().hex[:8]}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {str(error.strerror).lower()}") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()
