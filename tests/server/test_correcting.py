"""A correction changes what it says, what depends on that, and nothing else."""

import pytest

from tests.essays import ANSWER, ESSAY, EVIDENCE, OBJECTION, REASON, THESIS
from tests.server.fixing import apply, fixes, reading, shown, span_at
from tests.server.views import analysis, range_of, selected

pytestmark = pytest.mark.usefixtures("profile")

# Some of its evidence has a side of its own, which no statement explains.
MIXED = """[thesis: Our town should build a skate park.]

[claim: A park would get skaters off the roads.] [data: Two were hurt on Mill Lane in May.] \
[counter_data: Neighbours of the park in Ashby complain of noise.] \
[data: Nobody has been hurt in Ashby since it opened.]

[counter_data: The plans put the cost at a year of road repairs.] \
[counter_claim: So some call it a waste of money.] [counter_data: Only forty children skate.] \
[rebuttal: But a grant would pay for most of it.] [rebuttal_data: Ashby got one last year.]

[data: The old tennis court has stood empty for a decade.] [conclusion: So let us build it now.]
"""


@pytest.fixture
def mixed(client, uri, scripted):
    client.open(uri, text := scripted(MIXED))
    return text


def at(text, words):
    return range_of(text, words, empty=True)


def changes(before, after):
    """The first word of each span whose element differs, with the new one."""
    old = {span["start"]: span["element"] for span in before["spans"]}
    return [
        (span["excerpt"].split()[0], span["element"])
        for span in after["spans"]
        if old.get(span["start"]) != span["element"]
    ]


def target_of(found, text, words):
    source = span_at(found, text, words)["id"]
    targets = [found["spans"][r["target"]] for r in found["relations"] if r["source"] == source]
    return selected(text, targets[0]["range"]) if targets else None


@pytest.mark.parametrize(
    "typed",
    [
        "First of all, students learn more when they are rested and well fed.",
        "And so, first of all, students learn more when they are rested.",
        "Now, first of all, students learn more when they are rested, as any teacher knows.",
    ],
)
def test_words_typed_at_either_end_of_a_corrected_sentence_join_it(client, essay, scripted, typed):
    scripted("[claim: and well fed.] [claim: And so,] [claim: as any teacher knows.]")
    old = "First of all, students learn more when they are rested."
    before = apply(client, essay, at(ESSAY, old), "Change to counter claim")
    client.change(essay, text := ESSAY.replace(old, typed))
    after = analysis(client, essay)
    assert selected(text, span_at(after, text, typed)["range"]) == typed
    assert [s["element"] for s in after["spans"]] == [s["element"] for s in before["spans"]]
    assert reading(after)[1] == reading(before)[1]


@pytest.mark.parametrize("convention", ["persuade", "strict"])
def test_confirm_changes_nothing_else(client, uri, mixed, profile, convention):
    plain = reading(analysis(client, uri))
    client.configure(profile=profile, convention=convention)
    before = analysis(client, uri)
    for span in before["spans"]:
        assert reading(apply(client, uri, span["range"], "Confirm")) == reading(before)
    client.configure(profile=profile)
    assert reading(analysis(client, uri)) == plain


def test_confirming_or_reviewing_what_followed_from_a_correction_changes_nothing(
    client, uri, mixed
):
    apply(client, uri, at(mixed, "So some call"), "Change to claim")
    apply(client, uri, at(mixed, "A park would"), "Change to counter claim")
    before = apply(client, uri, at(mixed, "The plans"), "Confirm")
    client.command("argls.review", uri=uri)
    assert reading(analysis(client, uri)) == reading(before)
    client.command("argls.undo", uri=uri)
    for span in (span for span in before["spans"] if not span["corrected"]):
        assert reading(apply(client, uri, span["range"], "Confirm")) == reading(before)


@pytest.mark.parametrize(
    ("words", "fix", "changed"),
    [
        ("A park", "Change to counter claim", [("A", "counter_claim"), ("Two", "counter_data")]),
        ("A park", "Change to rebuttal", [("A", "rebuttal"), ("Two", "rebuttal_data")]),
        ("A park", "Not part", []),
        ("Two were", "Change to counter data", [("Two", "counter_data")]),
        ("Neighbours", "Change to data", [("Neighbours", "data")]),
        ("Our town", "Change to counter claim", [("Our", "counter_claim")]),
        ("But a", "Change to counter claim", [("But", "counter_claim"), ("Ashby", "counter_data")]),
        ("So some", "Change to counter data", [("So", "counter_data")]),
        (
            "So some",
            "Change to claim",
            [("So", "claim"), ("Only", "data"), ("But", "claim"), ("Ashby", "data")],
        ),
        ("So some", "Not part", [("But", "claim"), ("Ashby", "data")]),
    ],
)
def test_only_what_depends_on_a_correction_follows_it(client, uri, mixed, words, fix, changed):
    before = analysis(client, uri)
    assert changes(before, apply(client, uri, at(mixed, words), fix)) == changed


def test_a_rebuttal_stays_if_a_person_says_so_or_it_has_something_to_answer(client, essay):
    apply(client, essay, at(ESSAY, "They point out"), "Change to counter claim")
    found = apply(client, essay, at(ESSAY, OBJECTION), "Change to claim")
    assert target_of(found, ESSAY, ANSWER).startswith("They point out")
    apply(client, essay, at(ESSAY, ANSWER), "Confirm")
    found = apply(client, essay, at(ESSAY, "They point out"), "Change to data")
    assert span_at(found, ESSAY, ANSWER)["element"] == "rebuttal"


def test_any_fitting_target_can_be_chosen(client, uri, scripted):
    reasons = [f"[claim: Reason {n} is that bees matter.]" for n in range(35)]
    text = scripted("\n\n".join(["[thesis: Keep bees.]", *reasons, "[data: Mine made honey.]"]))
    client.open(uri, text)
    here = at(text, "Mine made")

    def offered(**context):
        return [title for title in fixes(client, uri, here, **context) if title.startswith("Link")]

    assert (len(offered()), len(offered(triggerKind=1)), len(offered(triggerKind=2))) == (
        35,
        35,
        30,
    )
    found = apply(client, uri, here, "Link: this supports “Reason 0 is that bees matter.” (para")
    assert target_of(found, text, "Mine made").startswith("Reason 0")


@pytest.mark.parametrize(
    ("fix", "target"), [("Link: this supports “I believe", THESIS), ("Remove", None)]
)
def test_a_split_keeps_a_link_that_was_set_on_both_halves(client, essay, fix, target):
    apply(client, essay, at(ESSAY, EVIDENCE), fix)
    found = apply(client, essay, at(ESSAY, "In daylight"), "Split")
    assert [target_of(found, ESSAY, half) for half in (EVIDENCE, "In daylight")] == [target] * 2


def test_a_split_keeps_a_link_that_the_rules_would_give_to_one_half_only(client, uri, scripted):
    text = scripted(
        "[thesis: We need a garden.] [claim: Vegetables make lunch cheaper.]\n\n"
        "[data: Vegetables made lunch cheaper in Ashby. Everyone there was glad.]"
    )
    client.open(uri, text)
    found = apply(client, uri, at(text, "Everyone"), "Split")
    targets = {target_of(found, text, half) for half in ("Vegetables made", "Everyone")}
    assert targets == {"Vegetables make lunch cheaper."}
    assert "the split of" in client.command("argls.undo", uri=uri)["message"]


def test_a_half_that_becomes_a_claim_takes_the_other_halfs_link(client, essay):
    apply(client, essay, at(ESSAY, "Last January"), "Split")
    found = apply(client, essay, at(ESSAY, "Many of us walk"), "Change to claim")
    assert target_of(found, ESSAY, EVIDENCE).startswith("Many of us walk")


@pytest.mark.parametrize(
    ("fix", "said"),
    [
        ("Change to rebuttal", "the change of “{}” from claim to rebuttal"),
        ("Confirm", "the confirmation of “{}”"),
        ("Not part", "the change of “{}” from claim to nothing"),
        ("Remove", "the removal of the link from “{}”"),
    ],
)
def test_undo_says_what_it_took_back(client, essay, fix, said):
    apply(client, essay, at(ESSAY, REASON), fix)
    apply(client, essay, at(ESSAY, THESIS), "Undo")
    quote = "Another reason is that a later start would keep students…"
    assert shown(client, "Took back") == f"argls: Took back {said.format(quote)}."


def test_a_correction_that_goes_stale_is_announced_once(client, essay):
    apply(client, essay, range_of(ESSAY, EVIDENCE), "Tag the selection as rebuttal")
    rewritten = ESSAY.replace(EVIDENCE, "my neighbour had to swerve")
    for text in (ESSAY.replace("a boy", "a small boy"), rewritten, ESSAY, rewritten):
        client.change(essay, text)
        client.settles(essay)
        assert any(s["corrected"] for s in analysis(client, essay)["spans"]) is (text != rewritten)
    assert f"your correction on “{EVIDENCE}” no longer applies" in shown(client, "no longer")
    assert not [message for message in client.inbox if "no longer" in str(message)]


def test_a_new_marker_says_where_it_matches(client, essay):
    client.command("argls.addMarker", phrase="A later start", element="claim")
    name = essay.rpartition("/")[2]
    assert f"matches in paragraph 3 of {name}, paragraph 4 of {name}." in shown(client, "marker")
    client.command("argls.addMarker", phrase="an earlier start", element="claim")
    assert "No open document has these words" in shown(client, "marker")
