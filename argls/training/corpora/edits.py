"""Edits a labelled essay's text, and keeps its labels in step."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from argls.tagger.labels import Label
from argls.training.corpora.persuade import Essay, LabelledSpan


def draft_of(essay: Essay) -> Essay | None:
    """The essay cut off after a sentence, chosen by its id, that comes before its conclusion."""
    closing = next((s.start for s in essay.spans if s.label is Label.CONCLUSION), len(essay.text))
    ends = [end for paragraph in essay.prose().paragraphs for _, end in paragraph.sentences()]
    if not (ends := [end for end in ends[:-1] if end <= closing]):
        return None
    cut = Random(essay.id).choice(ends)
    spans = tuple(replace(s, end=min(s.end, cut)) for s in essay.spans if s.start < cut - 1)
    return replace(essay, text=essay.text[:cut], spans=spans)


def without(essay: Essay, labels: Collection[Label]) -> Essay:
    """The essay with the words of these labels cut out."""
    parts, spans = [], []
    done = removed = 0
    for span in essay.spans:
        if span.label in labels:
            parts.append(essay.text[done : span.start])
            removed += span.end - max(span.start, done)
            done = span.end
        else:
            spans.append(LabelledSpan(span.start - removed, span.end - removed, span.label))
    return replace(essay, text="".join(parts) + essay.text[done:], spans=tuple(spans))


def without_thesis(essay: Essay) -> Essay:
    """The conclusion goes too, since it usually says the thesis again."""
    return without(essay, (Label.THESIS, Label.CONCLUSION))
