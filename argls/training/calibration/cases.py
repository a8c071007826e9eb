"""Runs the exported graphs once over held-out essays, for all the scorers to be fitted on."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from argls.prose import Prose
from argls.tagger.cache import DocumentCache
from argls.tagger.candidates import Candidates, propose
from argls.tagger.decoding import WordSpan
from argls.tagger.encoding import Encoding
from argls.tagger.graphs import Encoded, Graphs
from argls.tagger.reading import Reading
from argls.training.corpora.edits import draft_of, without_thesis
from argls.training.corpora.persuade import Essay
from argls.training.tagger.examples import human_spans


class Form(Enum):
    WHOLE = auto()
    DRAFT = auto()
    NO_THESIS = auto()


@dataclass(frozen=True)
class Case:
    form: Form
    prose: Prose
    opening: list[Encoded]
    candidates: Candidates
    human: list[WordSpan]


def cases_of(essay: Essay, graphs: Graphs, *, no_thesis: bool) -> Iterator[Case]:
    """The essay and its edits. The few that need several sections are left out."""
    cache = DocumentCache()
    forms = {Form.WHOLE: essay, Form.DRAFT: draft_of(essay)}
    if no_thesis:
        forms[Form.NO_THESIS] = without_thesis(essay)
    for form, edited in forms.items():
        if edited is None:
            continue
        prose = edited.prose()
        reading = Reading(Encoding(graphs), prose, cache)
        if len(sections := reading.sections()) == 1:
            section = sections[0][1]
            candidates = propose(section.read(graphs)[0], section.edges, section.words)
            yield Case(form, prose, reading.opening(), candidates, human_spans(edited, prose))
