"""Gathers public texts for the genre scorer: `train/` to calibrate on, and `test/` to score on.

No text is in both. None may be committed, since each has a licence of its own.
"""

import argparse
import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from nltk.corpus import brown, europarl_raw, gutenberg, udhr

from argls.training.corpora.sides import read_coded
from argls.training.corpora.splits import read_corpus

_SIDES = Path(__file__).parent.parent / "corpora" / "sides"
_CHARACTERS = 8_000
"""Only the start of a text is judged."""
_WORDS = 400
_LANGUAGES = ("danish", "dutch", "finnish", "french", "german", "italian", "spanish", "swedish")
_DECLARATIONS = ("French_Francais", "German_Deutsch", "Italian", "Spanish", "Dutch_Nederlands")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packages", type=Path, required=True, help="a node_modules folder")
    parser.add_argument("--manual", type=Path, required=True, help="the Python manual's sources")
    parser.add_argument("--microtexts", type=Path, required=True, help="part 2")
    parser.add_argument("--cdcp", type=Path, required=True)
    parser.add_argument("--micusp", type=Path, required=True)
    parser.add_argument("--rfcs", type=Path, required=True, help="the Rust RFCs' folder text")
    parser.add_argument("--out", type=Path, required=True)
    given = parser.parse_args()
    readmes = _shuffled(_files(given.packages, "README.md"))
    pages = _shuffled(_files(given.manual, "*.rst.txt"))
    comments = [c.text for c in read_corpus(given.cdcp)["train"] if len(c.text.split()) > 150]
    coded = read_coded(_SIDES, {"micusp": given.micusp, "rfcs": given.rfcs})
    arguing = [text for text in coded if text.kind == "argues" and text.split == "train"]
    papers = _shuffled(text.text for text in arguing if text.source == "micusp")
    written = _shuffled(text.text for text in arguing if text.source in ("written", "essays"))
    files = (given.rfcs / f"{text.id}.md" for text in arguing if text.source == "rfcs")
    proposals = _shuffled(path.read_text("utf-8") for path in files)
    news, fiction = _brown(["news"]), _brown(["adventure", "fiction", "mystery", "romance"])
    sets = {
        "train/arguments.jsonl": {
            "microtext": [text.text for text in read_corpus(given.microtexts)["train"]],
            "comment": _shuffled(comments)[:30],
            "paper": papers[80:],
            "model-written": written[:240],
            "proposal": proposals[60:160],
        },
        "train/others.jsonl": {
            "readme": readmes[80:230],
            "manual": pages[40:190],
            "literature": list(_literature()),
            "fiction": list(map(_passage, fiction[40:])),
            "news": [_passage(file[len(file) * n // 4 :]) for file in news[20:] for n in range(4)],
        },
        "test/arguments.jsonl": {"paper": papers[:80], "proposal": proposals[:60]},
        "test/others.jsonl": {
            "readme": readmes[:80],
            "manual": pages[:40],
            "fiction": list(map(_passage, fiction[:40])),
            "news": list(map(_passage, news[:20])),
            "other language": list(_other_languages()),
        },
    }
    for name, kinds in sets.items():
        (given.out / name).parent.mkdir(parents=True, exist_ok=True)
        rows = (
            {"kind": kind, "text": text[:_CHARACTERS]}
            for kind, texts in kinds.items()
            for text in texts
        )
        (given.out / name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def _shuffled(texts: Iterable[str]) -> list[str]:
    return sorted(set(texts), key=lambda text: hashlib.sha256(text.encode()).digest())


def _files(folder: Path, pattern: str) -> Iterator[str]:
    texts = (path.read_text("utf-8", "replace") for path in folder.rglob(pattern))
    return (text[:_CHARACTERS] for text in texts if len(text.split()) > 100)


def _passage(paragraphs: Iterable[str]) -> str:
    taken, words = [], 0
    for paragraph in paragraphs:
        taken.append(" ".join(paragraph.split()))
        if (words := words + len(paragraph.split())) > _WORDS:
            break
    return "\n\n".join(taken)


def _literature() -> Iterator[str]:
    for name in gutenberg.fileids():
        paragraphs = re.split(r"\n\s*\n", gutenberg.raw(name))
        for start in Random(name).sample(range(len(paragraphs) * 9 // 10), 5):
            yield _passage(paragraphs[start:])


def _brown(categories: list[str]) -> list[list[str]]:
    """The paragraphs of each file, in the mixed order of their openings."""

    def joined(sentences: list[list[str]]) -> str:
        text = " ".join(word for sentence in sentences for word in sentence)
        text = re.sub(r" ([;?!]) \1", r"\1", text.replace("`` ", '"').replace(" ''", '"'))
        return re.sub(r" ([.,:)])", r"\1", text)

    files = (list(map(joined, brown.paras(name))) for name in brown.fileids(categories))
    by_opening = {_passage(paragraphs): paragraphs for paragraphs in files}
    return [by_opening[opening] for opening in _shuffled(by_opening)]


def _other_languages() -> Iterator[str]:
    for language in _LANGUAGES:
        debates = getattr(europarl_raw, language)
        for name in debates.fileids()[:3]:
            yield _passage(islice(debates.raw(name).splitlines(), 60, None))
    for language in _DECLARATIONS:
        yield _passage(udhr.raw(f"{language}-Latin1").splitlines())


if __name__ == "__main__":
    main()
