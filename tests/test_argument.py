import random

import pytest

from argls.argument.analysis import Analysis
from argls.argument.conventions import Convention, in_convention
from argls.argument.elements import GRAMMAR, Element
from argls.argument.relations import link
from argls.markers.stems import content_stems
from tests.essays import marked


def analysis_of(source):
    text, spans = marked(source)
    relations = link(spans, lambda span: content_stems(text[span.start : span.end].split()))
    return Analysis(text, tuple(spans), relations)


def links(analysis):
    text = [analysis.text_of(span) for span in analysis.spans]
    return [f"{text[r.source]} {r.type}s {text[r.target]}" for r in analysis.relations]


FULL = (
    "[lead: L] [thesis: T]\n[claim: C] [data: D]\n"
    "[counter_claim: X] [counter_data: Y] [rebuttal: R] [rebuttal_data: S]\n[conclusion: E]"
)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            FULL,
            [
                "C supports T",
                "D supports C",
                "X attacks T",
                "Y supports X",
                "R attacks X",
                "S supports R",
            ],
        ),
        (
            "[lead: L]\n[claim: C] [data: D] [counter_claim: X]\n[thesis: T]",
            ["C supports T", "D supports C", "X attacks C"],
        ),
        ("[claim: A] [data: D]\n[data: E] so [claim: B]", ["D supports A", "E supports B"]),
        ("[thesis: T]\n[data: D]", ["D supports T"]),
        ("[rebuttal: R] [counter_data: Y]\n[data: D]", []),
        (
            "[thesis: Ban cars] [claim: noise] [claim: fumes]\n[data: Noise wakes us]\n[data: We cycle]",
            [
                "noise supports Ban cars",
                "fumes supports Ban cars",
                "Noise wakes us supports noise",
                "We cycle supports Ban cars",
            ],
        ),
    ],
)
def test_links(source, expected):
    assert links(analysis_of(source)) == expected


def test_links_keep_to_the_grammar_and_make_no_cycle():
    chance = random.Random(2)
    for _ in range(300):
        names = [*chance.choices(list(Element), k=12), *["thesis"] * chance.randint(0, 1)]
        chance.shuffle(names)
        source = "".join(
            f"[{name}: w{chance.randint(0, 3)}]{chance.choice(' _')}" for name in names
        )
        source = source.replace("]_", "]\n")
        for convention in Convention:
            analysis = in_convention(analysis_of(source), convention)
            for span in analysis.spans:
                for _ in range(5):
                    if relation := analysis.link_from(span):
                        target = analysis.spans[relation.target]
                        assert GRAMMAR[span.element] == (relation.type, target.element)
                        span = target
                assert analysis.link_from(span) is None


def test_the_strict_convention_shows_reasons_as_data_and_hides_the_frame():
    strict = in_convention(analysis_of(FULL), Convention.STRICT)
    assert [span.element for span in strict.spans[:3]] == ["claim", "data", "data"]
    assert links(strict)[:3] == ["C supports T", "D supports T", "X attacks T"]
    assert len(strict.spans) == 7
