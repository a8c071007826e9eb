import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePath

import pytest

from argls import Analyzer, ArglsError, Element, FindingCode, Quiet, Settings
from argls.argument.elements import OTHER_SIDE
from argls.errors import ModelError
from argls.prose import Syntax, read_prose
from argls.tagger.cache import DocumentCache
from argls.tagger.graphs import Graphs
from argls.tagger.model import SHIPPED, Model, SideModel
from argls.tagger.protocol import Request
from argls.tagger.sides.graphs import SideGraphs
from tests.essays import (
    ANSWER,
    BODY,
    ESSAY,
    EVIDENCE,
    OBJECTION,
    ONE_SIDED,
    PAPER,
    PARAGRAPHS,
    REASON,
    RECIPE,
    TEXTS,
    THESIS,
)
from tests.test_prose import LAYOUTS

ALL_FINDINGS = Settings(findings=frozenset(FindingCode))


def span_of(analysis, words):
    return analysis.span_at(analysis.text.index(words) + len(words) // 2)


def labels(analysis):
    return [(span.element, span.thesis, span.confidence) for span in analysis.spans]


def test_the_example_is_tagged_and_linked(analyzer):
    analysis = analyzer.analyze(ESSAY, "markdown")
    thesis, reason, evidence, objection, answer = (
        span_of(analysis, words) for words in (THESIS, REASON, EVIDENCE, OBJECTION, ANSWER)
    )
    assert thesis.thesis and analysis.text_of(thesis) == THESIS
    assert [s.element for s in (reason, evidence, objection, answer)] == [
        "claim",
        "data",
        "counter_claim",
        "rebuttal",
    ]
    assert [analysis.link_from(s).target for s in (reason, evidence, objection)] == [
        thesis.id,
        reason.id,
        thesis.id,
    ]
    assert analysis.spans[0].start > ESSAY.index("Sleep")
    assert analysis.spans[-1].element is Element.CONCLUSION
    assert analysis.findings == ()


def test_one_sentence_can_hold_a_counter_claim_and_its_rebuttal(analyzer):
    sentence = "Some people may say that a later start would hurt sports, but they are wrong because practice can be moved."
    analysis = analyzer.analyze("\n\n".join([*PARAGRAPHS[:3], sentence, PARAGRAPHS[4]]))
    assert span_of(analysis, "would hurt sports").element is Element.COUNTER_CLAIM
    assert span_of(analysis, "practice can be moved").element is Element.REBUTTAL


@pytest.mark.parametrize(
    "layout", ["crlf", "wrapped and indented", "no-break spaces", "curly quotes", "name block"]
)
def test_layout_changes_no_label(analyzer, layout):
    assert labels(analyzer.analyze(LAYOUTS[layout])) == labels(analyzer.analyze(BODY))


@pytest.mark.parametrize(
    ("seed", "text", "edits"), [(1, ESSAY, 8), (2, PAPER[:8_500], 2)], ids=["essay", "paper"]
)
def test_after_random_edits_the_analysis_equals_that_of_a_fresh_text(analyzer, seed, text, edits):
    chance, cache = random.Random(seed), DocumentCache()
    insertions = [
        "",
        "x",
        " However, it fails. ",
        "\n\n",
        "\n",
        "\n\n## Next\n\n",
        "*",
        "👩‍👩‍👧",
        "\ud800",
        PARAGRAPHS[2],
    ]
    for _ in range(edits):
        for _ in range(3):
            at = chance.randrange(len(text))
            text = (
                text[:at] + chance.choice(insertions) + text[at + chance.choice((0, 1, 9, 120)) :]
            )
            edited = analyzer.analyze(text, "markdown", settings=ALL_FINDINGS, cache=cache)
        assert edited.spans
        assert edited == analyzer.analyze(text, "markdown", settings=ALL_FINDINGS)


def test_after_a_keystroke_each_encoder_reads_one_chunk(analyzer, monkeypatch):
    cache, text, read = DocumentCache(), PAPER[:6000], []
    analyzer.analyze(text, "markdown", cache=cache)
    for owner, name in ((Graphs, "encode"), (SideGraphs, "read"), (SideGraphs, "compare")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, f=real: read.append(f.__name__) or f(*a))
    at = text.index(" the ", len(text) // 2)
    analyzer.analyze(text[:at] + "s" + text[at:], "markdown", cache=cache)
    assert "encode" in read and len(read) == len(set(read))


def test_a_long_paper_has_one_thesis_one_conclusion_and_links_across_sections(analyzer):
    analysis = analyzer.analyze(PAPER, "markdown")
    (thesis,) = [span for span in analysis.spans if span.thesis]
    (conclusion,) = [span for span in analysis.spans if span.element is Element.CONCLUSION]
    assert "fines" in analysis.text_of(thesis) and thesis.start < len(PAPER) / 5
    assert (
        PAPER.index("## Conclusion")
        < conclusion.start
        < conclusion.end
        < PAPER.index("## References")
    )
    assert any(
        analysis.spans[link.source].start > len(PAPER) / 2 for link in analysis.links_to(thesis)
    )
    assert not any(
        "##" in analysis.text_of(span) or "|" in analysis.text_of(span) for span in analysis.spans
    )


def test_a_thesis_that_comes_last_does_not_turn_the_sides_around(analyzer):
    analysis = analyzer.analyze_file(TEXTS / "thesis-last.txt")
    objection = analysis.text.index("Some people say")
    before = {span.element for span in analysis.spans if span.end <= objection}
    assert analysis.span_at(objection + 30).element is Element.COUNTER_CLAIM
    assert Element.CLAIM in before and before <= {Element.LEAD, Element.CLAIM, Element.DATA}


def test_a_draft_gets_no_conclusion_and_no_finding_and_keeps_its_earlier_labels(analyzer):
    for words in (REASON, EVIDENCE, OBJECTION):
        draft = analyzer.analyze(BODY[: BODY.index(".", BODY.index(words)) + 1])
        assert span_of(draft, THESIS).thesis
        assert Element.CONCLUSION not in {span.element for span in draft.spans}
        assert draft.findings == ()


def test_a_finished_essay_with_one_side_is_asked_for_the_other(analyzer):
    analysis = analyzer.analyze(ONE_SIDED)
    assert [(f.code, analysis.text_of(f)) for f in analysis.findings] == [
        ("no-counter-argument", THESIS)
    ]
    assert analyzer.analyze(ONE_SIDED, settings=Settings(findings=frozenset())).findings == ()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", Quiet.EMPTY),
        ("# Only a title\n", Quiet.EMPTY),
        (RECIPE, Quiet.NOT_AN_ARGUMENT),
        (
            'The fox crept along the wall. It was night, and the farmer had gone to bed. A hen stirred. "Who is there?" she whispered, but the fox had already slipped into the barn.',
            Quiet.NOT_AN_ARGUMENT,
        ),
        (
            "Ich finde, dass die Schule später beginnen sollte, weil müde Kinder schlechter lernen.",
            Quiet.NOT_ENGLISH,
        ),
        ("Creo que la escuela debe empezar tarde.", Quiet.NOT_ENGLISH),
        ("Я считаю, что школа должна начинаться позже.", Quiet.NOT_ENGLISH),
        ("---\nargls: false\n---\n" + BODY, Quiet.SWITCHED_OFF),
    ],
    ids=range(8),
)
def test_it_is_quiet_and_says_why(analyzer, text, reason):
    analysis = analyzer.analyze(text, "markdown")
    assert (analysis.quiet, analysis.spans, analysis.findings) == (reason, (), ())


@pytest.mark.parametrize(
    "name", ["README.md", "docs/readme", "CHANGELOG.md", "LICENSE", "Licence.txt"]
)
def test_project_files_are_excluded(analyzer, name):
    assert analyzer.analyze(THESIS, path=PurePath(name)).quiet is Quiet.EXCLUDED


@pytest.mark.parametrize("name", ["proposal.md", "analysis.md"])
def test_a_design_proposal_and_an_analysis_of_a_story_are_arguments(analyzer, name):
    assert analyzer.analyze((TEXTS / name).read_text(encoding="utf-8"), "markdown").argumentative


def test_an_essay_about_licences_is_not_excluded(analyzer):
    assert analyzer.analyze(THESIS, path=PurePath("license-to-drive.md")).spans


def test_each_override_ends_the_quiet(analyzer):
    readme = PurePath("class/README.md")
    assert analyzer.analyze(RECIPE, path=readme, force=True).argumentative
    assert analyzer.analyze(
        RECIPE, path=readme, settings=Settings(include=("class/*",))
    ).argumentative
    assert analyzer.analyze("---\nargls: true\n---\n" + RECIPE, path=readme).argumentative


@pytest.mark.parametrize(
    "text",
    ["word " * 1500, "a" * 100_000, "!?$% " * 400 + "end", "Yes. " * 600, "[SEP] [CLS] it is."],
    ids=range(5),
)
def test_odd_text_gives_spans_that_are_in_order(analyzer, text):
    edges = [
        edge for span in analyzer.analyze(text, force=True).spans for edge in (span.start, span.end)
    ]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


def test_a_text_over_the_limit_is_refused(analyzer):
    with pytest.raises(ArglsError, match="2 MB"):
        analyzer.analyze("é" * 1_000_001)


def test_a_damaged_or_newer_model_is_named(tmp_path):
    scorers = (SHIPPED / "scorers.json").read_text()
    (tmp_path / "scorers.json").write_text(scorers.replace('"format": 1', '"format": 2'))
    with pytest.raises(ArglsError, match="format 2"):
        Analyzer(tmp_path)
    (tmp_path / "scorers.json").write_text(scorers)
    (tmp_path / "encoder.onnx").write_text("cut short")
    with pytest.raises(ArglsError, match="cannot be loaded"):
        Analyzer(tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("format.json", '{"format": 99}', "format 99"),
        ("fusion.toml", "taggers_side = 1", "taggers_side"),
        ("fusion.toml", "[thesis]\nleast = 'half'", r"thesis\.least"),
    ],
)
def test_a_side_model_that_would_be_misread_is_refused(tmp_path, name, content, cause):
    folder = shutil.copytree(SHIPPED / "sides", tmp_path / "m")
    (folder / name).write_text(content)
    with pytest.raises(ModelError, match=cause):
        SideModel.load(folder, 1)


def test_fusion_is_read_as_notepad_saves_it(tmp_path):
    folder = shutil.copytree(SHIPPED / "sides", tmp_path / "m")
    (folder / "fusion.toml").write_text("tagger_side = 0.25\r\n", encoding="utf-8-sig")
    assert SideModel.load(folder, 1).fusion.tagger_side == 0.25


def test_a_models_identity_covers_every_file_and_its_lineage_only_the_weights(analyzer, tmp_path):
    shipped = analyzer.tagger.model
    for name in ("markers.tsv", "sides/fusion.toml", "sides/confidence.json"):
        folder = shutil.copytree(SHIPPED, tmp_path / name.replace("/", "-"))
        assert Model.load(folder).identity == shipped.identity
        with (folder / name).open("a") as file:
            file.write("\n")
        changed = Model.load(folder)
        assert changed.identity != shipped.identity and changed.lineage == shipped.lineage


def test_two_models_at_once_keep_their_own_results_and_learned_state(analyzer, tmp_path):
    alone = Analyzer(shutil.copytree(SHIPPED, tmp_path / "m", ignore=lambda *_: ["sides"]))
    cache, profile = DocumentCache(), analyzer.profile("default")
    apart = [one.analyze(BODY) for one in (analyzer, alone)]
    assert apart[0] != apart[1]
    assert [one.analyze(BODY, cache=cache) for one in (analyzer, alone, analyzer)] == [
        *apart,
        apart[0],
    ]
    states = [profile.state(one.tagger) for one in (analyzer, alone)]
    assert [state.tagger for state in states] == [analyzer.tagger, alone.tagger]
    assert profile.last_state(analyzer.tagger) is states[0]


WEIGHED = """People have argued about zoos for a long time. {}

Zoos protect rare animals from dying out. Their breeding programmes have saved several species, and
children who visit them learn to care about wildlife.

Zoos keep wild animals in small and miserable cages. Elephants and bears pace all day from stress,
and many of them die far younger than they would in the wild.

{}"""
FOR_ZOOS = "I believe that zoos are good and should stay open."
AGAINST_ZOOS = "I believe that zoos are cruel and should be closed."


def test_the_thesis_decides_whose_side_a_paragraph_is_on(analyzer):
    for thesis, other_side in ((FOR_ZOOS, "Elephants"), (AGAINST_ZOOS, "breeding")):
        analysis = analyzer.analyze(WEIGHED.format(thesis, f"In conclusion, {thesis}"))
        opposed = [
            w for w in ("Elephants", "breeding") if span_of(analysis, w).element in OTHER_SIDE
        ]
        assert analysis.text_of(analysis.thesis) == thesis and opposed == [other_side]


def test_a_confirmed_thesis_is_the_one_that_sides_are_judged_by(analyzer):
    text = WEIGHED.format(f"{FOR_ZOOS} {AGAINST_ZOOS}", "")
    prose, at = read_prose(text, Syntax.PLAIN), text.index("Elephants")

    def opposes(thesis):
        words = prose.words_within(text.index(thesis), text.index(thesis) + len(thesis))
        tagging = analyzer.tagger.tag(Request(prose, force=True, thesis=words))
        clause = next(clause for clause in tagging.clauses if clause.end > at)
        return sum(clause.elements[element] for element in OTHER_SIDE)

    assert opposes(FOR_ZOOS) > 0.5 > opposes(AGAINST_ZOOS)


STRAY = "My aunt bakes a lemon cake on Sundays. She whisks four eggs with sugar and melted butter."


def test_a_digression_is_far_likelier_to_be_off_the_topic_than_any_other_words(analyzer):
    text = WEIGHED.format(FOR_ZOOS, "").replace("wildlife.", f"wildlife. {STRAY}")
    chances = {True: [], False: []}
    for clause in analyzer.analyze(text).clauses:
        chances[text[clause.start : clause.end] in STRAY].append(clause.off_topic)
    assert max(chances[True]) > 5 * max(chances[False])


def test_a_conclusion_that_contradicts_the_thesis_is_found_by_default(analyzer):
    def codes(ending):
        findings = analyzer.analyze(WEIGHED.format(FOR_ZOOS, f"In conclusion, {ending}")).findings
        return {finding.code for finding in findings}

    assert FindingCode.CONCLUSION_CHANGES_SIDE in codes(AGAINST_ZOOS) - codes(FOR_ZOOS)


def test_a_text_too_long_for_the_side_model_is_tagged_with_a_warning(analyzer, monkeypatch):
    monkeypatch.setattr("argls.tagger.labelling.MOST_WORDS_FOR_SIDES", 100)
    analysis = analyzer.analyze(BODY)
    assert analysis.thesis and "only the quick reading" in analysis.warning


def test_a_reading_that_stands_still_keeps_no_other_thread_waiting(analyzer):
    with ThreadPoolExecutor(1) as other:

        def let_the_other_go_first():
            other.submit(analyzer.analyze, THESIS, force=True).result(timeout=30)

        text = "\n\n".join(PARAGRAPHS[:2])
        assert analyzer.analyze(text, force=True, check_cancelled=let_the_other_go_first).spans
