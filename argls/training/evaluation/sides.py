"""Scores the thesis and the sides, sentence by sentence, through the path that users run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from argls.analyzer import Analyzer
from argls.argument.analysis import Analysis, Span
from argls.argument.elements import Element
from argls.prose import Syntax, read_prose
from argls.settings import Settings
from argls.tagger.sides.outputs import Side
from argls.training.corpora.sides import ELEMENTS, CodedText
from argls.training.evaluation.measures import Tally, calibration_error, covering, ratio

SETTINGS = Settings(profile=None)
_SIDES = {
    Element.CLAIM: Side.WRITER,
    Element.DATA: Side.WRITER,
    Element.COUNTER_CLAIM: Side.OPPONENT,
    Element.COUNTER_DATA: Side.OPPONENT,
    Element.REBUTTAL: Side.ANSWER,
    Element.REBUTTAL_DATA: Side.ANSWER,
}


def analyses_of(
    analyzer: Analyzer, text: CodedText, force: bool
) -> list[tuple[CodedText, Analysis]]:
    """Of the text, and then of its reversal if it has one."""
    forms = [text, text.reversed()] if text.reversed_ending else [text]
    return [(form, analyzer.analyze(form.text, settings=SETTINGS, force=force)) for form in forms]


def body_sides(text: CodedText, analysis: Analysis) -> Iterator[tuple[Side, Side | None]]:
    """The true side of each sentence of the body, and the one that argls gave it."""
    ours = [(span.start, span.end, span.element) for span in analysis.spans]
    for paragraph in read_prose(text.text, Syntax.PLAIN).paragraphs:
        for first, last in paragraph.wording.sentences():
            start, end = paragraph.word_start(first), paragraph.word_end(last - 1)
            if (span := text.span_over(start, end)) and span.code[0] in "CDKQRS":
                given = covering(ours, start, end)
                yield _SIDES[ELEMENTS[span.code[0]]], _SIDES.get(given) if given else None


def verdicts(text: CodedText, spans: Sequence[Span]) -> Iterator[bool]:
    """Whether each span's element is right. A thesis may be any statement of the position."""
    true = [(s.start, s.end, ELEMENTS[s.code[0]]) for s in text.spans if s.code[0] != "O"]
    for span in spans:
        if span.thesis and (under := text.span_over(span.start, span.end)):
            yield under.states_position
        else:
            yield covering(true, span.start, span.end) is span.element


@dataclass
class SideScores:
    sides: Tally[Side | None] = field(default_factory=Tally)
    confidences: list[tuple[float, bool]] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, text: CodedText, analysis: Analysis) -> None:
        """Only a text that takes a position counts."""
        if text.kind != "argues":
            return
        self.counts.update(texts=1, untagged=not analysis.spans)
        for wanted, given in body_sides(text, analysis):
            self.sides.add(wanted, given)
        if thesis := analysis.thesis:
            under = text.span_over(thesis.start, thesis.end)
            self.counts.update(thesis=bool(under and under.states_position))
        confidences = (span.confidence for span in analysis.spans)
        self.confidences += zip(confidences, verdicts(text, analysis.spans), strict=True)

    def add_reversal(self, *forms: tuple[CodedText, Analysis]) -> None:
        before, after = ([given for _, given in body_sides(*form)] for form in forms)
        for one, other in zip(before, after, strict=True):
            changed = (one is Side.OPPONENT) != (other is Side.OPPONENT)
            self.counts.update(reversed=1, changed=changed)

    def figures(self) -> dict[str, float]:
        counts, sides = self.counts, self.sides
        sure = [right for chance, right in self.confidences if chance >= SETTINGS.threshold]
        figures = {
            "texts that take a position": counts["texts"],
            "left untagged": ratio(counts["untagged"], counts["texts"]),
            "thesis right": ratio(counts["thesis"], counts["texts"]),
            "other side: sentences": sides.wanted[Side.OPPONENT],
            "other side: precision": sides.precision(Side.OPPONENT),
            "other side: recall": sides.recall(Side.OPPONENT),
            "other side: F1": sides.f1(Side.OPPONENT),
            "answer: F1": sides.f1(Side.ANSWER),
            "labels with a question mark": 1 - ratio(len(sure), len(self.confidences)),
            "right among the rest": ratio(sum(sure), len(sure)),
            "calibration error": calibration_error(self.confidences),
        }
        if counts["reversed"]:
            figures["change side when reversed"] = counts["changed"] / counts["reversed"]
        return figures
