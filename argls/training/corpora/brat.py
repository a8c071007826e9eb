"""Reads brat's standoff format, in which AAEC and AbstRCT come."""

import re
from pathlib import Path

from argls.prose.files import read_text
from argls.training.corpora.labelled import Labelled


def read_brat(path: Path) -> Labelled:
    """A `Stance` attribute becomes part of the type, as in `claim_against`."""
    text = read_text(path.with_suffix(".txt"))
    rows = [line.split("\t") for line in re.split("[\r\n]+", read_text(path)) if "\t" in line]
    if not all(_quotes(text, row) for row in rows):
        # Some tools count a Windows line end as one character.
        text = text.replace("\r\n", "\n")
    if wrong := next((row for row in rows if not _quotes(text, row)), None):
        raise ValueError(f"{wrong[0]} does not quote the text at its offsets")

    fields = {row[0]: row[1].split() for row in rows}
    stances = {f[1]: f"_{f[2]}" for n, f in fields.items() if n[0] == "A" and f[0] == "Stance"}
    components = {
        name: (int(f[1]), int(f[-1]), _snake_case(f[0] + stances.get(name, "")))
        for name, f in fields.items()
        if name[0] == "T"
    }
    links = (
        (f[1].partition(":")[2], f[2].partition(":")[2], _snake_case(f[0]))
        for name, f in fields.items()
        if name[0] == "R"
    )
    return Labelled.of(path.stem, text, components, links)


def _quotes(text: str, row: list[str]) -> bool:
    if not row[0].startswith("T") or len(row) < 3:
        return True
    parts = (map(int, part.split()[-2:]) for part in row[1].split(";"))
    quoted = "".join(text[start:end] for start, end in parts)
    return "".join(quoted.split()) == "".join("".join(row[2:]).split())


def _snake_case(label: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", label).lower()
