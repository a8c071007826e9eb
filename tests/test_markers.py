import pytest

from argls import Analyzer
from argls.argument.elements import Element
from argls.markers import Lexicon, seed_lexicon
from argls.tagger.graphs import MARKERS
from argls.tagger.model import SHIPPED


def found(sentence):
    return [match.entry.phrase for match in seed_lexicon().find(sentence.split())]


@pytest.mark.parametrize(
    ("sentence", "phrases"),
    [
        ("HOWEVER, I thought so.", ["however", "i think"]),
        ("She argues, he is arguing, we argue.", ["argued"] * 3),
        (
            "One percentage, two ratios, a man, a ladies' club.",
            ["percentages", "ratios", "a men", "a lady"],
        ),
        ("Furthermore, for the sake of peace.", ["further more", "for sake of"]),
        ("Butter is thirdhand, and beside the point.", []),
        ("First and foremost, be first.", ["first and foremost", "first"]),
        (
            "Last but not least, despite all the above.",
            ["last but not least", "despite all the above"],
        ),
    ],
)
def test_whole_words_match_in_any_case_number_and_tense_longest_first(sentence, phrases):
    assert found(sentence) == phrases


def test_the_shipped_lexicon_has_the_experts_phrases_and_measured_new_ones():
    entries = Lexicon.read(SHIPPED / MARKERS).entries
    mined = [entry for entry in entries if entry.origin == "mined"]
    assert sum(entry.origin == "expert" for entry in entries) == 58
    assert len(mined) >= 100
    assert all(
        entry.element in entry.signals and entry.shares[entry.element] > 0 for entry in mined
    )
    assert {Element.REBUTTAL, Element.COUNTER_DATA} <= {entry.element for entry in entries}


def test_a_marker_covers_its_words_and_not_their_punctuation(analyzer):
    analysis = analyzer.analyze("Cats are best. (“For\nexample,” they purr.)", force=True)
    assert [analysis.text_of(marker) for marker in analysis.markers] == ["For\nexample"]


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("The school moved its first bell.", []),
        ("First graders wait a second.", []),
        ("We cannot sleep, however hard we try.", []),
        ("The future is still in our hands.", []),
        ("First, we sleep, and second, we learn.", ["First", "second"]),
        ("First we sleep.", ["First"]),
        ("**Besides**, sleep wins.", ["Besides"]),
        ("Sleep, however, wins.", ["however"]),
    ],
)
def test_an_everyday_word_is_a_marker_only_where_it_signals(scripted, sentence, shown):
    analysis = Analyzer().analyze(scripted(f"[claim: {sentence}]"), force=True)
    assert list(map(analysis.text_of, analysis.markers)) == shown
