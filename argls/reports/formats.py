"""Every form in which one document's result can be written."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from io import BytesIO, StringIO
from pathlib import PurePath
from typing import Any
from zipfile import ZipFile

from argls.reports.view import View
from argls.submissions.extraction import Extract

UNTOUCHED = b"argls"
"""The zip comment of a Word file that argls wrote. A program that saves the file drops it."""


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    HTML = "html"
    DOCX = "docx"
    BRAT = "brat"
    XAIF = "xaif"
    ARGDOWN = "argdown"

    @property
    def for_people(self) -> bool:
        """Elements that are switched off are left out of these, and of no export."""
        return self in (Format.TEXT, Format.HTML, Format.DOCX)

    def names(self, source: PurePath, copy: int) -> list[PurePath]:
        """The files for one document. `copy` tells apart documents of one name."""
        name = source.stem.removesuffix(".argls") if self is Format.DOCX else source.name
        name += f"-{copy}" if copy > 1 else ""
        return [source.with_name(name + ending) for ending in _ENDINGS[self]]


_ENDINGS = {
    Format.TEXT: [".argls.txt"],
    Format.JSONL: [".jsonl"],
    Format.HTML: [".html"],
    Format.DOCX: [".argls.docx"],
    Format.BRAT: [".argls.ann", ".argls.txt"],
    Format.XAIF: [".xaif.json"],
    Format.ARGDOWN: [".argdown"],
}


@dataclass(frozen=True)
class Result:
    view: View
    record: Mapping[str, Any]
    origin: str
    """What made the labels. Only a page shows it."""
    source: Extract

    def files(self, format: Format) -> list[bytes]:
        """In the order of the format's names. Each library is imported once it is needed."""
        if format is Format.DOCX:
            from argls.reports.word import as_word

            stream = BytesIO(as_word(self.view, self.source))
            with ZipFile(stream, "a") as package:
                package.comment = UNTOUCHED
            return [stream.getvalue()]
        result = self._text(format).encode()
        return [result, self.view.text.encode()] if format is Format.BRAT else [result]

    def _text(self, format: Format) -> str:
        if format is Format.JSONL:
            return json.dumps(self.record) + "\n"
        if format is Format.HTML:
            from argls.reports.pages import essay_page

            return essay_page(self.view, self.origin)
        if format is Format.TEXT:
            from rich.console import Console

            from argls.reports.terminal import render

            written = StringIO()
            Console(file=written, color_system=None).print(render(self.view), soft_wrap=True)
            return written.getvalue()
        from argls.reports import graphs

        writers = {Format.BRAT: graphs.as_brat, Format.XAIF: graphs.as_xaif}
        return writers.get(format, graphs.as_argdown)(self.view)
