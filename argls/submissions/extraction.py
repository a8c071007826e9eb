"""A file's bytes as text, whatever its format, or one line on why that cannot be."""

import re
from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import PurePath
from typing import NamedTuple
from zipfile import ZipFile

from argls.errors import InputError
from argls.prose import Syntax, syntax_of
from argls.prose.files import check_size, read_stream
from argls.submissions.parts import ENCRYPTED, Footnote, Inserted, Omission, Part, text_of
from argls.submissions.tables_and_notes import TablesAndNotes, tables_and_notes_of
from argls.unread import Unread

DOCUMENTS = frozenset({".docx", ".odt", ".rtf", ".pdf", ".doc"})
WEB_PAGES = frozenset({".html", ".htm", ".xhtml"})
UNREADABLE = {
    ".pages": "it is from Apple Pages: export it as .docx",
    ".gdoc": "it is only a link to Google Docs: download it as .docx",
    **dict.fromkeys((".docm", ".dotx", ".wps", ".wpd"), "argls cannot read it: save it as .docx"),
    ".zip": "it is an archive inside an archive: unpack it first",
}
LARGEST_FILE = 100_000_000
TOO_LARGE = "too large: argls reads documents of at most 100 MB"
_LARGEST_UNPACKED, _LARGEST_XML = 300_000_000, 40_000_000
_OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1")
_FEW_WORDS = 50
_LOST_LETTER = re.compile(r"[a-zA-Z]\ufffd[a-zA-Z]|\ufffd{3}")


class Extract(NamedTuple):
    text: str
    syntax: Syntax
    word_file: bytes | None = None
    """The file itself, if it is a .docx that holds all of the text."""
    unread: tuple[Unread, ...] = ()
    """What the file holds, and the text does not."""
    tables_and_notes: TablesAndNotes = TablesAndNotes()
    has_footnotes: bool = False


def extract(name: PurePath, data: bytes) -> Extract:
    """The content decides the format, since students rename their files."""
    suffix = name.suffix.lower()
    if suffix in UNREADABLE:
        raise InputError(UNREADABLE[suffix])
    if data.startswith(_OLD_OFFICE):
        locked = "EncryptedPackage".encode("utf-16-le") in data
        raise InputError(ENCRYPTED if locked else "it is an old .doc file: save it as .docx")
    try:
        if not (reader := _reader_of(data, suffix)):
            return Extract(read_stream(BytesIO(data)), syntax_of(name))
        parts = list(reader(data))
    except (InputError, ImportError):
        raise
    except Exception as error:  # Each library has its own errors, and passes on those of others.
        raise InputError("it is damaged: ask for a fresh copy") from error
    check_size(text := text_of(parts))
    # A copy can be shaded only where the words stand in the Word file itself.
    own = reader.__name__ == "read_word" and not any(isinstance(p, Inserted) for p in parts)
    kept = TablesAndNotes() if own else tables_and_notes_of(parts, text)
    unread, noted = _unread_in(parts, text), any(isinstance(part, Footnote) for part in parts)
    return Extract(text, Syntax.PLAIN, data if own else None, unread, kept, noted)


def _unread_in(parts: Iterable[Part], text: str) -> tuple[Unread, ...]:
    bare = len(text.split(maxsplit=_FEW_WORDS)) < _FEW_WORDS
    unread = [p.unread for p in parts if isinstance(p, Omission) and (bare or not p.slight)]
    if _LOST_LETTER.search(text):
        unread.append(Unread("some letters", "the file does not say which they are"))
    return tuple(dict.fromkeys(unread))


def _reader_of(data: bytes, suffix: str) -> Callable[[bytes], Iterable[Part]] | None:
    """Each library is imported only once it is needed."""
    if data.startswith(b"PK\x03\x04"):
        if _is_opendocument(data):
            from argls.submissions.opendocument import read_opendocument

            return read_opendocument
        from argls.submissions.word import read_word

        return read_word
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from argls.submissions.pdf import read_pdf

        return read_pdf
    if data[:64].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        from argls.submissions.richtext import read_richtext

        return read_richtext
    if suffix in WEB_PAGES:
        from argls.submissions.webpage import read_webpage

        return read_webpage
    if suffix in DOCUMENTS:
        cause = f"it is damaged, or no {suffix} file" if data else "it is empty"
        raise InputError(f"{cause}: ask for a fresh copy")
    return None


def _is_opendocument(data: bytes) -> bool:
    """Also refuses what would unpack to too much. `zipfile` stops at the stated size."""
    with ZipFile(BytesIO(data)) as package:
        sizes = {entry.filename: entry.file_size for entry in package.infolist()}
        markup = sum(size for name, size in sizes.items() if name.endswith((".xml", ".rels")))
        if sum(sizes.values()) > _LARGEST_UNPACKED or markup > _LARGEST_XML:
            raise InputError("too large: it unpacks to over 300 MB, or to over 40 MB of markup")
        if "META-INF/manifest.xml" in sizes:
            if b"encryption-data" in package.read("META-INF/manifest.xml"):
                raise InputError(ENCRYPTED)
            if package.read("mimetype").startswith(b"application/vnd.oasis.opendocument.text"):
                return True
        if not any(name.startswith("word/") for name in sizes):
            raise InputError("it is no text document: save the essay as .docx")
        return False
