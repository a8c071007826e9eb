"""Joins the tagger's view of each word with the side model's view of its sentence.

The tagger knows best where a span begins and ends. The side model knows the thesis, and whose side
a sentence is on. Both have a say in its role.
"""

from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

import numpy as np

from argls.argument.elements import EVIDENCE, Element
from argls.tagger.candidates import Floats
from argls.tagger.chunks import Indices
from argls.tagger.decoding import WordSpan, softmax
from argls.tagger.labels import STATEMENTS, Label, label_of
from argls.tagger.sides.outputs import Role
from argls.tagger.sides.reading import Sides
from argls.tagger.sides.thesis import ThesisChoice

_ROLE_OF = {
    Label.OTHER: Role.OTHER,
    Label.LEAD: Role.LEAD,
    Label.THESIS: Role.THESIS,
    Label.EVIDENCE: Role.EVIDENCE,
    Label.CONCLUSION: Role.CONCLUSION,
} | dict.fromkeys(STATEMENTS, Role.STATEMENT)
_ROLES = np.array([_ROLE_OF[label] for label in Label])
_USUAL_SIDES = np.array([0.92, 0.04, 0.04], np.float32)
_FLOOR = 0.004
"""Neither model can rule a label out alone."""


class Chances(NamedTuple):
    """For each word."""

    labels: Floats
    sides: Floats

    @staticmethod
    def without_sides(labels: Floats) -> "Chances":
        return Chances(labels, np.tile(_USUAL_SIDES, (len(labels), 1)))

    @property
    def elements(self) -> Floats:
        chances = self.labels[:, [label_of(element, False) for element in Element]]
        chances[:, [list(Element).index(element) for element in EVIDENCE]] *= self.sides
        return chances

    def of(self, span: WordSpan) -> float:
        """The mean chance of its label and its side."""
        own = self.labels[span.first : span.last, span.label]
        if span.side is not None:
            own = own * self.sides[span.first : span.last, span.side]
        return float(own.mean())


class Views(NamedTuple):
    """What the two models think together, and what each thinks alone."""

    fused: Chances
    tagger: Chances
    side_model: Chances


@dataclass(frozen=True)
class Fusion:
    """Each weight is a power in a product of the two models' chances."""

    tagger_role: float = 0.7
    side_model_role: float = 0.3
    tagger_side: float = 0.4
    side_model_side: float = 1.0
    signpost_floor: float = 0.0
    """Added to the tagger's chance of each side: that it sees no signpost proves little."""
    side_change: float = 1.0
    """What it costs, in log odds, to cut evidence where its side changes."""
    farthest_answer: float = 3
    """In paragraphs, from the other side's last span."""
    least_statement: float = 0.8
    """How sure the side of some evidence must be for its first sentence to state that side."""
    thesis: ThesisChoice = field(default_factory=ThesisChoice)

    def for_adapted(self) -> "Fusion":
        """An adapted tagger has learned a teacher's labels, which must not be outvoted."""
        return replace(self, tagger_role=1, side_model_role=0, tagger_side=1.5, farthest_answer=inf)

    def fuse(self, logits: Floats, sides: Sides, first: int) -> tuple[Floats, Views]:
        """From the tagger's logits for the words from `first` on: logits to decode, and chances."""
        label_logits, start_logits = np.split(logits, 2, axis=1)
        labels = softmax(label_logits)
        sentences = sides.sentences_of(first + np.arange(len(logits)))
        roles = labels @ (_ROLES[:, None] == np.arange(len(Role)))
        statements = roles[:, [Role.STATEMENT]]

        theirs = sides.roles[sentences]
        # A thesis may go on to announce reasons, which the side model does not tell apart.
        theirs[:, Role.STATEMENT] += theirs[:, Role.THESIS] / 2
        joint = (roles + _FLOOR) ** self.tagger_role * (theirs + _FLOOR) ** self.side_model_role
        joint[:, Role.THESIS] *= sides.thesis is not None and abs(sentences - sides.thesis) <= 1

        split = (labels[:, STATEMENTS] + _FLOOR) / (statements + _FLOOR) + self.signpost_floor
        side = (sides.sides[sentences] + _FLOOR) ** self.side_model_side
        side *= split ** (self.tagger_side * statements)
        side /= side.sum(1, keepdims=True)

        joint = (joint / joint.sum(1, keepdims=True))[:, _ROLES].astype(np.float32)
        fused, decisive = joint.copy(), joint
        fused[:, STATEMENTS] *= side
        # Doubt about a statement's side must not make it look like no statement.
        decisive[:, STATEMENTS] *= side**3 / (side**3).sum(1, keepdims=True)
        fused[:, Label.THESIS] = sides.theses[sentences]
        decoded = np.hstack([np.log(decisive + 1e-12), start_logits], dtype=np.float32)
        # The tagger has no view of whose evidence it is.
        views = Chances(labels, np.ones_like(side)), _side_models_view(sides, sentences)
        return decoded, Views(Chances(fused, side.astype(np.float32)), *views)


def _side_models_view(sides: Sides, sentences: Indices) -> Chances:
    """`sentences` has that of each word. A thesis that is not chosen is still a claim."""
    labels, side = sides.roles[sentences][:, _ROLES], sides.sides[sentences]
    labels[:, STATEMENTS] *= side
    labels[:, Label.CLAIM] += labels[:, Label.THESIS]
    labels[:, Label.THESIS] = sides.restates[sentences]
    return Chances(labels, side)
