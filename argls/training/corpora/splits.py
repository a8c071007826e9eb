"""Finds a corpus of argument graphs in a folder, in whichever layout it has, and splits it."""

import csv
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree.ElementTree import ParseError

from argls.errors import InputError
from argls.prose.files import read_text
from argls.training.corpora import cdcp
from argls.training.corpora.brat import read_brat
from argls.training.corpora.labelled import Labelled
from argls.training.corpora.microtexts import read_microtext

SPLITS = ("train", "dev", "test")
_FOLDERS = {split: split for split in SPLITS} | {"val": "dev", "validation": "dev"}
DEV_IDS = "dev-ids.txt"
AAEC_SPLITS = "train-test-split.csv"
_READERS: dict[str, Callable[[Path], Labelled]] = {
    ".ann": read_brat,
    cdcp.SUFFIX: cdcp.read_cdcp,
    ".xml": read_microtext,
}


def read_corpus(folder: Path) -> dict[str, list[Labelled]]:
    """The texts of each split.

    A text's split is that of AAEC's table, or the last word of its folder's name; `dev-ids.txt`
    moves texts to dev. If there is no test split, every fifth text of no split makes one. If there
    is no dev split, every tenth of those to train on does.
    """
    for suffix, reader in _READERS.items():
        paths = sorted(p for p in folder.rglob(f"*{suffix}") if not p.name.startswith("."))
        if paths:
            texts = [_read(reader, path) for path in paths]
            splits = _splits(folder, paths, [text.name for text in texts])
            return {
                s: [t for t, its in zip(texts, splits, strict=True) if its == s] for s in SPLITS
            }
    raise InputError(f"{folder}: holds no brat, CDCP or microtext files")


def _read(reader: Callable[[Path], Labelled], path: Path) -> Labelled:
    try:
        return reader(path)
    except LookupError as error:
        raise InputError(f"{path}: something that it refers to is missing: {error}") from error
    except (OSError, ValueError, TypeError, RecursionError, ParseError, InputError) as error:
        raise InputError(f"{path}: {error}") from error


def _splits(folder: Path, paths: Sequence[Path], names: Sequence[str]) -> list[str]:
    given: dict[str, str] = {}
    if (table := folder / AAEC_SPLITS).exists():
        rows = csv.reader(read_text(table).splitlines(), delimiter=";")
        given = {row[0]: row[-1].lower() for row in rows if row}
    if (listed := folder / DEV_IDS).exists():
        given |= dict.fromkeys(read_text(listed).split(), "dev")
    splits = []
    for path, name in zip(paths, names, strict=True):
        steps = (folder.resolve().name, *path.relative_to(folder).parent.parts)
        endings = (re.split(r"[\W_]", step.lower())[-1] for step in steps)
        named = [_FOLDERS[ending] for ending in endings if ending in _FOLDERS]
        splits.append(given.get(name) or (named[-1] if named else ""))
    for split, every, spare in (("test", 5, [""]), ("dev", 10, ["", "train"])):
        if split not in splits:
            for index in [i for i, its in enumerate(splits) if its in spare][every - 1 :: every]:
                splits[index] = split
    return [split or "train" for split in splits]
