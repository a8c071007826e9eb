"""Marker phrases, with how often each goes with each element."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from argls.argument.elements import Element
from argls.errors import InputError
from argls.markers.stems import stem
from argls.prose.words import normalise

SEEDS = Path(__file__).with_name("seeds.tsv")
PERSONAL = "personal"
"""The origin of an entry that the user made."""
# Two of the paper's phrases are printed as few writers would type them.
_USUAL_SPELLINGS = {"further more": "furthermore", "for sake of": "for the sake of"}


@dataclass(frozen=True, slots=True)
class Entry:
    phrase: str
    element: Element
    origin: str
    signals: frozenset[Element] = field(default=frozenset(), repr=False)
    """The elements that it was measured to signal, which may differ from an expert's choice."""
    sentences: int = 0
    """How many sentences the shares were measured on."""
    shares: Mapping[Element, float] = field(default_factory=dict, compare=False)

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(map(stem, self.phrase.split()))


@dataclass(frozen=True, slots=True)
class Match:
    first: int
    last: int
    """The index of the word after the phrase."""
    entry: Entry


class Lexicon:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        self._by_first: dict[str, list[tuple[tuple[str, ...], Entry]]] = defaultdict(list)
        for entry in self.entries:
            for spelling in {entry.phrase, _USUAL_SPELLINGS.get(entry.phrase, entry.phrase)}:
                key = tuple(map(stem, spelling.split()))
                self._by_first[key[0]].append((key, entry))

    @staticmethod
    def read(path: Path) -> "Lexicon":
        try:
            rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter="\t")
            return Lexicon(_entry(row) for row in rows if (row["phrase"] or "").strip())
        except KeyError as error:
            raise InputError(f"{path}: expected a tab-separated column named {error}") from error
        except (OSError, ValueError, csv.Error) as error:
            raise InputError(f"{path}: {error}") from error

    def write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            table = csv.writer(file, delimiter="\t", lineterminator="\n")
            table.writerow(["phrase", "element", "origin", "signals", "sentences", *Element])
            for entry in self.entries:
                shares = (f"{entry.shares.get(element, 0):.3f}" for element in Element)
                signals = " ".join(element for element in Element if element in entry.signals)
                named = [entry.phrase, entry.element, entry.origin, signals]
                table.writerow([*named, entry.sentences, *shares])

    def find(self, words: Sequence[str]) -> list[Match]:
        """The markers in one sentence, in order. Where two overlap, the longer one wins."""
        stems = tuple(map(stem, words))
        found = [
            Match(at, at + len(key), entry)
            for at, first in enumerate(stems)
            for key, entry in self._by_first.get(first, ())
            if stems[at : at + len(key)] == key
        ]
        taken: set[int] = set()
        kept = []
        for match in sorted(found, key=lambda match: match.first - match.last):
            if taken.isdisjoint(covered := range(match.first, match.last)):
                taken.update(covered)
                kept.append(match)
        return sorted(kept, key=lambda match: match.first)


def _entry(row: Mapping[str, str]) -> Entry:
    return Entry(
        " ".join(map(normalise, row["phrase"].lower().split())),
        Element((row["element"] or "").strip()),
        row.get("origin") or "given",
        frozenset(map(Element, (row.get("signals") or "").split())),
        int(row.get("sentences") or 0),
        {element: float(row[element]) for element in Element if row.get(element)},
    )


@cache
def seed_lexicon() -> Lexicon:
    """The 58 expert phrases of the KFF-Transformer paper, and a few of ours for counter data."""
    return Lexicon.read(SEEDS)
