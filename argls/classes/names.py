"""What a file's name says: whose or which essay it is, and which draft."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_ORDINALS = {"first": 1, "1st": 1, "rough": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3}
_EDGE = r"(?:^|[\s_.(-]+|(?-i:(?<=[a-z])(?=[A-Z12]))|(?=draft\d))"
_END = r"\)?(?=[\s_.(-]|$|(?-i:[A-Z][a-z]))"
_STAGE = re.compile(
    rf"{_EDGE}(?:(?:(?P<ordinal>{'|'.join(_ORDINALS)}|final)[\s_-]*)?"
    r"(?:draft|version|rev|v(?=\d))[\s_#-]*(?P<number>\d{1,2})?"
    rf"|(?P<last>final|revised|revision|resubmission|rewrite)){_END}",
    re.IGNORECASE,
)
_COPY = re.compile(
    r"^copy of |[\s_-]+copy(?: (\d{1,2}))?$|\s*\((\d{1,2})\)$|(?:-\d+)?\.argls$", re.IGNORECASE
)
_ATTACHMENT = re.compile(
    r"(?:^|[\s_-]+)(?:sources|bibliography|works[\s_-]*cited|references|citations|outline|notes"
    r"|cover[\s_-]*(?:page|sheet|letter)|rubric|reflection|photo|page[\s_-]*\d+)$",
    re.IGNORECASE,
)
_COMMON_WORD = re.compile(
    r"untitled|doc(?:ument)?\d*|essay|paper|assignment|homework|submission|my|new|the|text|file"
    r"|argument(?:ative)?|persuasive|image|img|scan"
)
_UNMARKED, _REVISED, _FINAL = 1.5, 100, 200


class Title(NamedTuple):
    words: str
    """The name without words such as "draft 2", "final" or "Copy of"."""
    rank: tuple[float, int]
    """A later draft has a higher one."""
    attachment: bool
    """It names something that goes with an essay, such as its sources."""

    @property
    def key(self) -> str:
        return nfc(self.words).casefold()

    @property
    def generic(self) -> bool:
        """Any student might have chosen it."""
        return not telling_words(self.words) or self.key.startswith("untitled")


def title_of(stem: str) -> Title:
    name, copies, stages = nfc(stem), 0, []
    while found := _COPY.search(name):
        copies += int(found[1] or found[2] or 1)
        name = name[: found.start()] + name[found.end() :]
    for found in _STAGE.finditer(name):
        word = (found["ordinal"] or found["last"] or "").lower()
        stage = _FINAL if word == "final" else _REVISED if found["last"] else _ORDINALS.get(word, 0)
        stages.append(stage + int(found["number"] or 0) or 1)
    name, attachments = _ATTACHMENT.subn("", _STAGE.sub("", name).strip(" _.-"))
    return Title(name, (max(stages, default=_UNMARKED), copies), bool(attachments))


def telling_words(name: str) -> str:
    """The same for "Ann_Lee essay" and "ann lee"."""
    return " ".join(word for word in folded(name).split() if not _COMMON_WORD.fullmatch(word))


def folded(name: str) -> str:
    return " ".join(nfc(name).casefold().replace("_", " ").replace("-", " ").split())


def shared_start(names: Sequence[Sequence[str]]) -> list[str]:
    """The first steps that all have."""
    columns = zip(*names, strict=False)
    return [steps[0] for steps in takewhile(lambda steps: len(set(steps)) == 1, columns)]


def nfc(name: str) -> str:
    """macOS and Windows spell an accent differently."""
    return unicodedata.normalize("NFC", name)
