import json

import pytest

from argls import Element, Settings
from argls.errors import InputError
from argls.learning.sharing import import_profile
from argls.tagger.labels import Label
from argls.training.corpora.persuade import read_essays
from argls.training.tagger.examples import UNKNOWN, example_of
from tests.essays import BODY, EVIDENCE, REASON

pytestmark = pytest.mark.usefixtures("scripted")
SHARES = {"first_sentence": 1, "middle": 0, "last_sentence": 0}
HABIT = {"from": "claim", "to": "evidence", "corrections": 9, "shares": SHARES}


@pytest.fixture
def corrected(teacher):
    teacher.write("a.txt", BODY)
    teacher.tag("a.txt", EVIDENCE, Element.REBUTTAL)
    teacher.tag("a.txt", REASON, None)
    return teacher


def test_list_and_stats_say_what_became_what_and_what_is_stale(corrected, argls, tmp_path):
    corrected.write("a.txt", BODY.replace(EVIDENCE, "something else entirely happened"))
    (tmp_path / "argls.toml").write_text('names = { data = "grounds" }')
    listed = argls("corrections", "list").stdout
    assert (
        f'grounds -> rebuttal (stale): "{EVIDENCE}"' in listed
        and f'claim -> nothing: "{REASON}."' in listed
    )
    assert argls("corrections", "stats").stdout.splitlines()[1].split() == [
        "grounds",
        "->",
        "rebuttal",
        "1",
        "1",
    ]


def test_an_export_can_be_imported_once_and_is_a_partly_labelled_corpus(corrected, argls, tmp_path):
    assert argls("corrections", "export", "--out", "all.jsonl").returncode == 0
    assert "file exists" in argls("corrections", "export", "--out", "all.jsonl").stderr
    for news in ("2 new", "0 new"):
        assert news in argls("corrections", "import", "all.jsonl", "--profile", "second").stdout
    assert corrected.read("a.txt", settings=Settings(profile="second")) == corrected.read("a.txt")

    (essay,) = read_essays(tmp_path / "all.jsonl")
    labels = [label for sentence in example_of(essay).sentences() for label in sentence.labels]
    known = [label for label in labels if label != UNKNOWN]
    assert known == [Label.OTHER] * len(REASON.split()) + [Label.REBUTTAL] * len(EVIDENCE.split())


def test_a_bad_export_is_refused_whole(corrected, argls, tmp_path):
    good = argls("corrections", "export").stdout
    (tmp_path / "bad.jsonl").write_text(good + good.replace('"rebuttal"', '"warrant"'))
    result = argls("corrections", "import", "bad.jsonl", "--profile", "second")
    assert result.returncode == 1 and "line 2" in result.stderr
    assert not corrected.analyzer.profile("second").folder.exists()


@pytest.mark.parametrize(
    "change",
    [
        {"format": 3},
        {"markers": {"a whole sentence of some student's essay": "claim"}},
        {"markers": ["x"]},
        {"habits": [HABIT | {"to": "claim"}]},
        {"habits": [HABIT | {"corrections": "\x1b[2J"}]},
        {"habits": [HABIT | {"shares": {"middle": 1}}]},
        {"habits": [HABIT | {"shares": HABIT["shares"] | {"middle": float("nan")}}]},
        {"habits": [HABIT | {"fitted": {"lineage": "x", "weights": [1]}}]},
        {"format": 1, "model": "x", "habits": {"claim": {"evidence": [float("nan")] * 129}}},
        {"format": 1, "model": "x", "habits": {"../x": {"evidence": [1] * 129}}},
    ],
)
def test_a_bad_profile_is_refused_and_writes_nothing(teacher, tmp_path, own_home, change):
    good = {"format": 2, "markers": {}, "habits": [HABIT]}
    teacher.write("bad.json", json.dumps(good | change))
    with pytest.raises(InputError, match="is no argls profile"):
        import_profile(teacher.profile, tmp_path / "bad.json")
    assert not own_home.exists()
    teacher.write("good.json", json.dumps(good))
    assert len(import_profile(teacher.profile, tmp_path / "good.json")[1]) == 1


def test_a_profile_is_a_name_and_no_folder_can_choose_it(corrected, argls, tmp_path):
    assert argls("analyze", "a.txt", "--profile", "../up").returncode == 2
    (tmp_path / "argls.toml").write_text('profile = "mine"')
    result = argls("analyze", "a.txt")
    assert "rebuttal ✓" in result.stdout and "argls.profile can be set only" in result.stderr


def test_markers_are_added_listed_suggested_and_removed(teacher, argls):
    for number, topic in enumerate(("Dogs", "Tests", "Buses")):
        teacher.write(f"{number}.txt", f"{topic} should stay. Naysayers grumble {topic} are bad.")
        teacher.tag(f"{number}.txt", f"Naysayers grumble {topic} are bad.", Element.COUNTER_CLAIM)
    assert argls("markers", "suggest").stdout == "counter_claim  naysayers grumble  (in 3 essays)\n"
    argls("markers", "add", "Naysayers  grumble,", "counter_claim")
    assert argls("markers").stdout == "counter_claim  naysayers grumble\n"
    assert argls("markers", "remove", "naysayers grumble").returncode == 0
    assert "no personal marker" in argls("markers", "remove", "naysayers grumble").stderr


def test_a_colleagues_corrections_of_the_same_essay_join_ones_own(corrected, argls, tmp_path):
    theirs = argls("corrections", "export").stdout.replace("a.txt", "their-copy.txt")
    (tmp_path / "theirs.jsonl").write_text(theirs)
    argls("corrections", "forget", "a.txt")
    corrected.tag("a.txt", "In daylight,", Element.CLAIM)
    assert "2 new" in argls("corrections", "import", "theirs.jsonl").stdout
    assert corrected.corrected("a.txt") == [(EVIDENCE, "rebuttal"), ("In daylight,", "claim")]
