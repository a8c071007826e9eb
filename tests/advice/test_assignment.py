import json
import tomllib

import pytest

from argls.argument.assignment import Assignment
from argls.settings import folder_settings
from tests.advice.essays import ANSWER, ENDING, OTHER, SOUND, without


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("It is so (Lee, 2019). It is (Lee, 2019, p. 4; Okoro & Diaz, 2020).", 2),
        ("Ann Lee (2019) says so (Lee, 2019), and Lee et al. (2021) agree.", 2),
        ("It is so (Lee et al. 2019). It is (World Health Organization, n.d.).", 2),
        ('It is so (Lee 23). It is (Lee 40-41), and ("Quiet Streets" 2).', 2),
        ("It is so [1]. It is [1, 3], and so on [4-6].", 5),
        ("It is so [@lee19; @diaz, p. 3], as @lee19 says. Write to me@example.org.", 2),
        ("See [this](https://example.org/a), <https://example.org/a> and www.example.net.", 2),
        ("According to the EPA, it is. According to the EPA it was. According to Ann Lee, no.", 2),
        ("According to Lee (2019), it is. According to Ann Lee, it was.", 1),
        ("According to a 2019 study, it is.[^a] According to one survey, it is.", 2),
        ("According to me, it went according to plan (Figure 2), then (in 2019) (May 2020).", 0),
        (
            "It is so. <!-- (Lee, 2019) -->\n\n# References\n\nDiaz, A. (2020). https://example.org",
            0,
        ),
    ],
)
def test_each_source_counts_once(writer, words, count):
    row = writer.write(f"{SOUND}\n\n{words}", assignment={"sources": 2}).row("required-sources")
    assert f"argls counted {count}." in row.message
    assert row.state == ("found" if count >= 2 else "missing")


def test_latex_citations_count(writer):
    text = r"It is so~\cite{lee,diaz}. As \citet[p.~3]{lee} says, it is. \autocite{kim} % \cite{no}"
    row = writer.write(text, syntax="latex", assignment={"sources": 3}).row("required-sources")
    assert "argls counted 3." in row.message


@pytest.mark.parametrize(
    ("script", "assignment", "unfound"),
    [
        (SOUND, {"reasons": 2, "other_side": True, "min_words": 50, "max_words": 99}, {}),
        (SOUND, {"prompt": "Should cars be let into the square?"}, {}),
        (SOUND, {"prompt": "Is homework useful?"}, {"prompt": "unsure"}),
        (SOUND, {"reasons": 3}, {"required-reasons": "missing"}),
        (SOUND, {"min_words": 500}, {"required-words": "missing"}),
        (SOUND, {"max_words": 50}, {"required-words": "missing"}),
        (without(ENDING), {"min_words": 50}, {"conclusion": "missing"}),
        (
            without(ENDING),
            {"min_words": 500, "reasons": 3},
            dict.fromkeys(["conclusion", "required-words", "required-reasons"], "later"),
        ),
        (
            without(OTHER, ANSWER),
            {"other_side": False},
            {"other-side": "not-needed", "answer": "not-needed"},
        ),
        (
            without(OTHER, ANSWER).replace("[thesis:", "[thesis+explains:"),
            {"other_side": True},
            {"other-side": "missing", "answer": "not-needed", "required-other-side": "missing"},
        ),
    ],
)
def test_each_requirement_is_a_row(writer, script, assignment, unfound):
    assert writer.write(script, assignment=assignment).unfound == unfound
    assert bool(writer.findings) == (unfound.get("other-side") == "missing")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('reasons = "3"', "whole number, without quotes, as its reasons"),
        ("sources = -1", "as its sources"),
        ("reason = 3", "keys among prompt, reasons"),
        ("min_words = 9\nmax_words = 5", "above its max_words"),
        ('prompt = "\\u001b[31m"', "plain text"),
        ('comments = "Why?"', "a list"),
    ],
)
def test_a_fault_in_an_assignment_is_named(tmp_path, content, cause):
    (tmp_path / "argls.toml").write_text(f"[argls]\nhints = false\n[assignment]\n{content}")
    warnings = []
    settings = folder_settings(tmp_path, warnings.append)
    assert (settings.assignment, settings.hints) == (Assignment(), False)
    assert len(warnings) == 1 and cause in warnings[0]


def test_a_starting_file_keeps_the_settings_and_gives_rows_once_filled(argls, scripted, tmp_path):
    (tmp_path / "argls.toml").write_text('[argls]\nnames = { data = "proof" }')
    (folder := tmp_path / "week 3").mkdir()
    (folder / "a.md").write_text(scripted(SOUND))
    assert argls("assignment", "week 3").returncode == 0
    file = folder / "argls.toml"
    assert tomllib.loads(file.read_text())["argls"] == {"names": {"data": "proof"}}
    file.write_text(filled := file.read_text().replace("reasons = 0", "reasons = 3"))
    assert argls("assignment", "week 3").returncode == 0 and file.read_text() == filled

    done = argls("analyze", folder / "a.md", "--format", "jsonl")
    *rows, required = json.loads(done.stdout)["checks"]
    assert not done.stderr and [row["state"] for row in rows] == ["found"] * 6
    assert (required["code"], required["state"]) == ("required-reasons", "missing")
    assert required["spans"] == rows[1]["spans"] == [2, 4]

    file.write_text("reasons = = 3")
    assert "must be mended first" in argls("assignment", "week 3").stderr
    assert file.read_text() == "reasons = = 3"
