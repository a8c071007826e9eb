"""Sentences with the element that people gave them, and how phrases spread over those."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from argls.argument.elements import Element
from argls.markers.stems import stem
from argls.tagger.labels import elements_of
from argls.training.corpora.persuade import Essay
from argls.training.tagger.examples import example_of

Key = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    words: tuple[str, ...]
    stems: Key
    element: Element | None
    topic: str


def labelled_sentences(essays: Iterable[Essay]) -> Iterator[LabelledSentence]:
    """Each sentence takes the element that covers most of it."""
    for essay in essays:
        elements = list(elements_of((span.label, None) for span in essay.spans))
        for sentence in example_of(essay).sentences():
            covering = Counter(
                None if span % 2 else elements[span // 2 - 1] for span in sentence.spans
            )
            stems = tuple(map(stem, sentence.words))
            yield LabelledSentence(
                sentence.words, stems, covering.most_common(1)[0][0], essay.topic
            )


class Spread:
    """How a set of sentences divides among elements and topics."""

    def __init__(self, sentences: Sequence[LabelledSentence]) -> None:
        self.count = len(sentences)
        self.elements = Counter(sentence.element for sentence in sentences)
        self.topics = Counter(sentence.topic for sentence in sentences)
        self.pairs = Counter((sentence.topic, sentence.element) for sentence in sentences)

    def share(self, element: Element) -> float:
        return self.elements[element] / max(self.count, 1)


def holds(share: float, general_share: float) -> bool:
    """Whether a marker's sentences have its element often enough."""
    return share > 0 and share >= min(2 * general_share, 0.75)


def spreads(sentences: Iterable[LabelledSentence], keys: Collection[Key]) -> dict[Key, Spread]:
    """For each phrase, the spread of the sentences that contain it."""
    lengths = defaultdict(set)
    for key in keys:
        lengths[key[0]].add(len(key))
    found: dict[Key, list[LabelledSentence]] = {key: [] for key in keys}
    for sentence in sentences:
        stems = sentence.stems
        phrases = {
            stems[at : at + n] for at, word in enumerate(stems) for n in lengths.get(word, ())
        }
        for key in phrases & found.keys():
            found[key].append(sentence)
    return {key: Spread(containing) for key, containing in found.items()}
