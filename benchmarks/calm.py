"""Counts how often labels change or vanish while real essays are typed."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from argls import Analyzer
from argls.prose import Syntax, read_prose
from argls.settings import Settings
from argls.tagger.cache import DocumentCache
from argls.workspace.sources import Source, analyse
from benchmarks.client import Client

_URI = "untitled:calm"
_TYPED_AT_ONCE = 150

Sentence = tuple[int, int, int]
"""Its offsets, and the number of its paragraph."""


def essays_in(path: Path) -> list[str]:
    return [json.loads(line)["text"] for line in path.read_text(encoding="utf-8").splitlines()]


def blackouts(essays: list[str]) -> int:
    """How often a tagged essay loses all its labels, if the writer pauses after each word.

    Whether a text is tagged at all takes only the small tagger. An essay is left once it is proven
    to be an argument, since it is not judged again after that.
    """
    analyzer, count = Analyzer(), 0
    for essay in essays:
        cache, tagged, prose = DocumentCache(), None, read_prose(essay, Syntax.PLAIN)
        for word in range(prose.word_count):
            text = essay[: prose.offsets(word, word + 1)[1]]
            source = Source(word, text, Syntax.PLAIN, None, Settings(profile=None))
            now = analyse(lambda: analyzer, _URI, source, cache, focus=(0, 1), grown_from=tagged)
            count += bool(tagged and not now.analysis.argumentative)
            tagged = now if now.analysis.argumentative else None
            if now.proven:
                break
    return count


def changes(essays: list[str]) -> Counter[str]:
    """Types each essay into the real server, with a pause after each sentence."""
    counts = Counter[str]()
    with Client(initializationOptions={"learning": False}) as client:
        for essay in essays:
            client.open(_URI, "", "plaintext")
            sentences, done, before = list(_sentences(essay)), 0, list[str]()
            for number, (_, end, paragraph) in enumerate(sentences, 1):
                for at in (*range(done + _TYPED_AT_ONCE, end, _TYPED_AT_ONCE), end):
                    client.change(_URI, essay[:at])
                quick = client.about(_URI, "argls/analysis", provisional=True)
                settled = client.about(_URI, "argls/analysis")
                labels = [_label(settled, sentence) for sentence in sentences[:number]]
                if any(before):
                    pairs = zip(sentences, before, labels, strict=False)
                    changed = {s[2] for s, old, new in pairs if old != new and s[2] < paragraph}
                    counts["thesis" if labels[-1] == "thesis" else "changed"] += len(changed)
                    counts["main"] += sum(
                        _main(sentences, before, p) != _main(sentences, labels, p) for p in changed
                    )
                    counts["sentences"] += 1
                    counts["differs"] += _label(quick, sentences[number - 1]) != labels[-1]
                before, done = labels, end
                client.inbox.clear()
    return counts


def _sentences(essay: str) -> Iterator[Sentence]:
    for number, paragraph in enumerate(read_prose(essay, Syntax.PLAIN).paragraphs):
        for first, last in paragraph.wording.sentences():
            yield paragraph.word_start(first), paragraph.word_end(last - 1), number


def _main(sentences: list[Sentence], labels: list[str], paragraph: int) -> str:
    """The label of most of a paragraph's characters."""
    sizes = Counter[str]()
    for (start, end, number), label in zip(sentences, labels, strict=False):
        sizes[label] += end - start if number == paragraph else 0
    return sizes.most_common(1)[0][0]


def _label(answer: dict[str, Any], sentence: Sentence) -> str:
    """That of most of its characters."""
    start, end, _ = sentence
    sizes = Counter({"": end - start})
    for span in answer["spans"]:
        size = max(min(end, span["end"]) - max(start, span["start"]), 0)
        sizes["thesis" if span["thesis"] else span["element"]] += size
        sizes[""] -= size
    return sizes.most_common(1)[0][0]
