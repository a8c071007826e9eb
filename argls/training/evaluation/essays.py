"""Scores a model on labelled essays, through the path that users run."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from argls.analyzer import Analyzer
from argls.argument.analysis import Analysis, FindingCode, Span
from argls.argument.elements import FRAME, Element
from argls.prose import Syntax, read_prose
from argls.settings import Settings
from argls.tagger.cache import DocumentCache
from argls.tagger.decoding import WordSpan
from argls.tagger.labels import CORPUS_NAMES, SPAN_LABELS, Label, elements_of, label_of
from argls.training.corpora.edits import draft_of
from argls.training.corpora.persuade import Essay, LabelledSpan
from argls.training.evaluation.measures import Tally, calibration_error, covering, ratio

SIX_AND_OTHER = [*(element for element in Element if element not in FRAME), None]
_ALL_FINDINGS = Settings(findings=frozenset(FindingCode), profile=None)


@dataclass(frozen=True)
class Trial:
    """An essay and a draft of it, with what argls made of each."""

    essay: Essay
    whole: Analysis
    draft: Analysis | None


def run_trial(analyzer: Analyzer, essay: Essay, edits: bool) -> Trial:
    cache = DocumentCache()
    whole = analyzer.analyze(essay.text, settings=_ALL_FINDINGS, cache=cache)
    cut = draft_of(essay) if edits else None
    draft = analyzer.analyze(cut.text, settings=_ALL_FINDINGS, cache=cache) if cut else None
    return Trial(essay, whole, draft)


class _Words:
    """The whitespace-separated words of a text, which the span measure counts."""

    def __init__(self, text: str) -> None:
        found = list(re.finditer(r"\S+", text))
        self.starts, self.ends = [w.start() for w in found], [w.end() for w in found]

    def within(self, start: int, end: int) -> tuple[int, int]:
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def spans(self, spans: Sequence[LabelledSpan]) -> list[WordSpan]:
        return [WordSpan(*self.within(span.start, span.end), span.label) for span in spans]

    def labels(self, spans: Sequence[LabelledSpan]) -> list[Label]:
        labels = [Label.OTHER] * len(self.starts)
        for first, last, label, *_ in self.spans(spans):
            labels[first:last] = [label] * (last - first)
        return labels


def _labelled(spans: Sequence[Span]) -> list[LabelledSpan]:
    return [LabelledSpan(s.start, s.end, label_of(s.element, s.thesis)) for s in spans]


def verdicts(essay: Essay, spans: Sequence[Span]) -> Iterator[bool]:
    """Whether most of each span's words have its label."""
    words = _Words(essay.text)
    return _verdicts(words.spans(_labelled(spans)), words.labels(essay.spans))


def _verdicts(given: Sequence[WordSpan], human: Sequence[Label]) -> Iterator[bool]:
    for first, last, label, *_ in given:
        yield 2 * human[first:last].count(label) > last - first


@dataclass
class EssayScores:
    spans: Tally[Label] = field(default_factory=Tally)
    sentences: Tally[Element | None] = field(default_factory=Tally)
    marker_rule: Tally[Element | None] = field(default_factory=Tally)
    confidences: list[tuple[float, bool]] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, trial: Trial) -> None:
        words = _Words(trial.essay.text)
        given, wanted = words.spans(_labelled(trial.whole.spans)), words.spans(trial.essay.spans)
        self.spans.add_spans(given, wanted)
        confidences = (span.confidence for span in trial.whole.spans)
        right = _verdicts(given, words.labels(trial.essay.spans))
        self.confidences += zip(confidences, right, strict=True)
        self.counts.update(essays=1, untagged=not trial.whole.spans)
        self._add_sentences(trial)
        if trial.draft:
            self._add_draft(trial, trial.draft, words)

    def _add_sentences(self, trial: Trial) -> None:
        spans, analysis = trial.essay.spans, trial.whole
        elements = elements_of((span.label, None) for span in spans)
        human = [
            (s.start, s.end, e) for s, e in zip(spans, elements, strict=True) if e not in FRAME
        ]
        ours = [(s.start, s.end, s.element) for s in analysis.spans if s.element not in FRAME]
        for paragraph in read_prose(analysis.text, Syntax.PLAIN).paragraphs:
            for first, last in paragraph.wording.sentences():
                start, end = paragraph.word_start(first), paragraph.word_end(last - 1)
                wanted, given = covering(human, start, end), covering(ours, start, end)
                self.sentences.add(wanted, given)
                marked = next(
                    (m.element for m in analysis.markers if start <= m.start < end), given
                )
                self.marker_rule.add(wanted, None if marked in FRAME else marked)

    def _add_draft(self, trial: Trial, draft: Analysis, words: _Words) -> None:
        paragraphs = read_prose(draft.text, Syntax.PLAIN).paragraphs
        first, last = words.within(paragraphs[-1].start if paragraphs else 0, len(draft.text))
        human, whole, cut = map(
            words.labels, (trial.essay.spans, _labelled(trial.whole.spans), _labelled(draft.spans))
        )
        self.counts.update(
            drafts=1,
            concluded=any(span.element is Element.CONCLUSION for span in draft.spans),
            accused=bool(draft.findings),
            last_words=last - first,
            right_whole=sum(human[i] == whole[i] for i in range(first, last)),
            right_cut=sum(human[i] == cut[i] for i in range(first, last)),
            earlier_words=first,
            steady=sum(whole[i] == cut[i] for i in range(first)),
        )

    def figures(self) -> dict[str, float]:
        counts = self.counts
        figures = {
            "essays": counts["essays"],
            "span F1": self.spans.macro_f1(SPAN_LABELS),
            **{f"span F1, {CORPUS_NAMES[label]}": self.spans.f1(label) for label in SPAN_LABELS},
            "sentence accuracy": self.sentences.accuracy,
            "sentence macro F1": self.sentences.macro_f1(SIX_AND_OTHER),
            **{f"sentence F1, {e or 'other'}": self.sentences.f1(e) for e in SIX_AND_OTHER},
            "sentence accuracy if markers set labels": self.marker_rule.accuracy,
            "sentence macro F1 if markers set labels": self.marker_rule.macro_f1(SIX_AND_OTHER),
            "calibration error": calibration_error(self.confidences),
            "essays left untagged": ratio(counts["untagged"], counts["essays"]),
        }
        if counts["drafts"]:
            figures |= {
                "drafts: word accuracy in the last paragraph": ratio(
                    counts["right_cut"], counts["last_words"]
                ),
                "drafts: the same words when finished": ratio(
                    counts["right_whole"], counts["last_words"]
                ),
                "drafts: earlier words that keep their label": ratio(
                    counts["steady"], counts["earlier_words"]
                ),
                "drafts: with a false conclusion": ratio(counts["concluded"], counts["drafts"]),
                "drafts: with any finding": ratio(counts["accused"], counts["drafts"]),
            }
        return figures
