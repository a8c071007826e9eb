"""A labelled text as paragraphs of sentences, which augmentation can cut and splice."""

from dataclasses import dataclass

from argls.prose import Syntax, read_prose
from argls.prose.words import read_wording
from argls.tagger.sides.outputs import Kind, Role, Side
from argls.training.corpora.sides import CodedText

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


@dataclass(frozen=True, slots=True)
class Sentence:
    words: Words
    role: Role
    side: Side | None = None
    restates: bool = False
    off_topic: bool = False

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


def example_of(coded: CodedText) -> Example:
    paragraphs = []
    for paragraph in read_prose(coded.text, Syntax.PLAIN).paragraphs:
        sentences = []
        for first, last in paragraph.wording.sentences():
            span = coded.span_over(paragraph.word_start(first), paragraph.word_end(last - 1))
            code = span.code if span else "O"
            role, side = _CODES[code[0]]
            restates = bool(span and span.states_position)
            if role is Role.CONCLUSION:
                side = {"Z*": Side.WRITER, "Z~": Side.OPPONENT}.get(code)
            words = paragraph.words[first:last]
            sentences.append(Sentence(words, role, side, restates, code.endswith("!")))
        paragraphs.append(tuple(sentences))
    position, opposite = words_of(coded.position), words_of(coded.opposite)
    return Example(coded, tuple(paragraphs), Kind[coded.kind.upper()], position, opposite)
