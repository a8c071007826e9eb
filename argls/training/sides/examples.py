"""A labelled text as paragraphs of sentences, which augmentation can cut and splice."""

from dataclasses import dataclass

from argls.prose import Syntax, read_prose
from argls.prose.words import read_wording
from argls.tagger.labels import STATEMENTS, Label
from argls.tagger.sides.outputs import Kind, Role, Side
from argls.training.corpora.persuade import Essay
from argls.training.corpora.sides import CodedText
from argls.training.evaluation.measures import covering

Words = tuple[str, ...]

_CODES = {
    "O": (Role.OTHER, None),
    "L": (Role.LEAD, None),
    "T": (Role.THESIS, None),
    "C": (Role.STATEMENT, Side.WRITER),
    "D": (Role.EVIDENCE, Side.WRITER),
    "K": (Role.STATEMENT, Side.OPPONENT),
    "Q": (Role.EVIDENCE, Side.OPPONENT),
    "R": (Role.STATEMENT, Side.ANSWER),
    "S": (Role.EVIDENCE, Side.ANSWER),
    "Z": (Role.CONCLUSION, None),
}
_RATED = dict.fromkeys(STATEMENTS, Role.STATEMENT) | {Label.EVIDENCE: Role.EVIDENCE}


@dataclass(frozen=True, slots=True)
class Sentence:
    words: Words
    role: Role
    side: Side | None = None
    restates: bool = False
    off_topic: bool = False
    rated: Role | None = None
    """Whether human raters took it for a statement or for evidence, if its code says either."""

    @property
    def turns(self) -> bool:
        return self.role is Role.CONCLUSION and self.side is Side.OPPONENT


Paragraph = tuple[Sentence, ...]


@dataclass(frozen=True)
class Example:
    source: CodedText
    paragraphs: tuple[Paragraph, ...]
    kind: Kind
    position: Words
    opposite: Words
    """Empty if the text, as it now stands, has no position to oppose."""

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    @property
    def thesis(self) -> Words:
        return next((s.words for s in self.sentences if s.role is Role.THESIS), ())

    @property
    def word_count(self) -> int:
        return sum(len(sentence.words) for sentence in self.sentences)


def words_of(text: str) -> Words:
    return read_wording(text).words


def example_of(coded: CodedText, rated: Essay | None = None) -> Example:
    """`rated` is the same text, with PERSUADE's labels."""
    paragraphs = []
    spans = rated.spans if rated else ()
    human = [(span.start, span.end, _RATED[span.label]) for span in spans if span.label in _RATED]
    for paragraph in read_prose(coded.text, Syntax.PLAIN).paragraphs:
        sentences = []
        for first, last in paragraph.wording.sentences():
            start, end = paragraph.word_start(first), paragraph.word_end(last - 1)
            span = coded.span_over(start, end)
            code = span.code if span else "O"
            role, side = _CODES[code[0]]
            restates = bool(span and span.states_position)
            second = covering(human, start, end) if side is not None else None
            if role is Role.CONCLUSION:
                side = {"Z*": Side.WRITER, "Z~": Side.OPPONENT}.get(code)
            words = paragraph.words[first:last]
            sentences.append(Sentence(words, role, side, restates, code.endswith("!"), second))
        paragraphs.append(tuple(sentences))
    position, opposite = words_of(coded.position), words_of(coded.opposite)
    return Example(coded, tuple(paragraphs), Kind[coded.kind.upper()], position, opposite)
