"""Corrections as JSON lines, which `argls train` also reads as a partly labelled corpus."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from argls.annotations.corrections import Correction, from_record, to_record
from argls.annotations.placing import Anchored
from argls.annotations.store import Draft, Store
from argls.argument.elements import Element
from argls.errors import MALFORMED, InputError
from argls.prose import Syntax
from argls.prose.files import check_size

FORMAT = 1
_CORPUS_LABELS = {
    None: "Other",
    Element.LEAD: "Lead",
    Element.CLAIM: "Claim",
    Element.COUNTER_CLAIM: "Counterclaim",
    Element.REBUTTAL: "Rebuttal",
    Element.CONCLUSION: "Concluding Statement",
}


def export_lines(store: Store) -> Iterator[str]:
    """One line for each text that was annotated, with the whole of it."""
    for stored in store.texts():
        text, syntax, prose = stored.text, stored.syntax, stored.prose
        spans = [
            dict(zip(("start", "end"), prose.offsets(span.first, span.last), strict=True))
            | {"label": _corpus_label(span.element, span.thesis)}
            for span in Anchored(prose, stored.corrections).gold
        ]
        made, path = stored.corrections, stored.path and str(stored.path)
        yield _line(made, id=made[0].id, path=path, syntax=syntax, text=text, spans=spans)
    if loose := store.loose_corrections():
        yield _line(loose, id="markers", path=None, syntax=Syntax.PLAIN, text="", spans=[])


def _corpus_label(element: Element | None, thesis: bool) -> str:
    """PERSUADE's name. It is part of the format, whatever a model's labels are."""
    return "Position" if thesis else _CORPUS_LABELS.get(element, "Evidence")


def _line(corrections: tuple[Correction, ...], **fields: object) -> str:
    records = [to_record(correction) for correction in corrections]
    return json.dumps({"format": FORMAT, **fields, "partial": True, "corrections": records})


def import_file(store: Store, path: Path) -> int:
    """All or nothing. Returns how many corrections were new."""
    entries = []
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                try:
                    entries += [_entry(json.loads(line))] if line.strip() else []
                except (InputError, *MALFORMED) as error:
                    raise InputError(
                        f"{path}, line {number}, is no export of corrections: {error}"
                    ) from error
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', 'it is not UTF-8')}") from error
    return store.add(entries, imported=True)


def _entry(row: Any) -> tuple[Draft | None, list[Correction]]:
    if row["format"] != FORMAT:
        raise ValueError(f"it has format {row['format']}, and this argls reads {FORMAT}")
    text, syntax = row["text"], Syntax(row["syntax"])
    if not isinstance(text, str):
        raise TypeError("its text is no string")
    check_size(text)
    if b"\0" in os.fsencode(row["path"] or ""):
        raise ValueError("its path is none")
    # The path is only a name for the document. Nothing is read from it or written to it.
    draft = Draft(Path(row["path"]) if row["path"] else None, syntax, text)
    return draft if text else None, [from_record(record) for record in row["corrections"]]
