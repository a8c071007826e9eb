import json

import pytest

from tests.essays import BODY, ESSAY, ONE_SIDED, RECIPE, THESIS

pytestmark = pytest.mark.usefixtures("scripted")


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_jsonl_has_the_public_fields(argls, tmp_path):
    (tmp_path / "a.md").write_text(ONE_SIDED)
    (record,) = records(argls("analyze", "a.md", "--format", "jsonl"))
    assert [record[k] for k in ("schema", "path", "text", "scheme", "argumentative")] == [
        1,
        "a.md",
        ONE_SIDED,
        "toulmin",
        True,
    ]
    assert set(record["spans"][0]) == {
        "id",
        "start",
        "end",
        "element",
        "thesis",
        "confidence",
        "corrected",
    }
    assert set(record["relations"][0]) == {"source", "target", "type"}
    assert {"phrase": "i believe", "element": "claim"}.items() <= next(
        m for m in record["markers"] if m["start"] == ONE_SIDED.index("I believe")
    ).items()
    assert set(record["findings"][0]) == {"code", "start", "end", "message"}


def test_files_as_people_save_them_give_the_same_text(argls, tmp_path):
    text = f"Café “crème” – naïve.\r\n\r\n{THESIS}\r\n"
    encodings = ["cp1252", "utf-16", "utf-8", "utf-8-sig"]
    for encoding in encodings:
        (tmp_path / f"{encoding}.txt").write_bytes(text.encode(encoding))
    (tmp_path / "z.txt").write_bytes((BODY + " It’s late.").encode("cp1252"))
    found = records(argls("analyze", ".", "--format", "jsonl"))
    assert [record["text"] for record in found] == [text] * 4 + [BODY + " It’s late."]


def test_bad_files_get_one_line_each_and_the_rest_are_done(argls, tmp_path):
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 9)
    (tmp_path / "huge.txt").write_text("word " * 400_001)
    (tmp_path / "loop.txt").symlink_to("loop.txt")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "good.txt").write_text(BODY)
    names = ["binary.txt", "missing.txt", "huge.txt", "loop.txt", "empty.txt", "good.txt"]
    result = argls("analyze", *names, "--format", "jsonl")
    causes = ["not a text file", "no such file", "2 MB", "symbolic links"]
    for line, name, cause in zip(result.stderr.splitlines(), names[:4], causes, strict=True):
        assert name in line and cause in line
    assert [(r["path"], bool(r["spans"])) for r in records(result)] == [
        ("empty.txt", False),
        ("good.txt", True),
    ]
    assert result.returncode == 1


def test_text_has_a_legend_names_and_colours(argls):
    plain = argls("analyze", "-", stdin=ESSAY)
    assert f"thesis] {THESIS}" in plain.stdout and "counter\u00a0claim:" in plain.stdout
    assert "\x1b" not in plain.stdout and plain.returncode == 0
    assert (
        "\x1b[7;31m"
        in argls("analyze", "-", stdin=ESSAY, FORCE_COLOR="1", TERM="xterm", NO_COLOR="").stdout
    )


def test_an_essay_cannot_act_on_the_terminal(argls, tmp_path):
    (tmp_path / "\x1b[2J.txt").write_text(
        BODY.replace("algebra", "\x1b]0;x\x07 \x9b2J [bold] :smile:")
    )
    result = argls("analyze", ".", "\x1b[1mmissing")
    assert not {"\x1b", "\x07", "\x9b"} & set(result.stdout + result.stderr)
    assert "[bold] :smile:" in result.stdout


def test_a_text_that_is_no_argument_is_tagged_only_by_force(argls):
    assert "does not look like an argument" in argls("analyze", "-", stdin=RECIPE).stdout
    assert records(argls("analyze", "-", "--format", "jsonl", "--force", stdin=RECIPE))[0][
        "argumentative"
    ]


def test_out_overwrites_no_input_and_no_other_result(argls, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "essay.txt").write_text(f"{THESIS} So says {folder}.")
    assert argls("analyze", "a", "b", "--out", "a").returncode == 0
    written = {path.name: path.read_text() for path in (tmp_path / "a").iterdir()}
    assert written["essay.txt"] == f"{THESIS} So says a."
    assert (
        "says a" in written["essay.txt.argls.txt"] and "says b" in written["essay.txt-2.argls.txt"]
    )


def test_a_teachers_file_sets_how_things_are_shown_and_nothing_else(argls, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "a.txt").write_text(BODY)
    (tmp_path / "argls.toml").write_text(
        'convention = "strict"\nmodel = "mine"\n[names]\ndata = "grounds"'
    )
    result = argls("analyze", "class")
    assert " grounds" in result.stdout and " lead" not in result.stdout
    assert "argls.model is not a setting" in result.stderr


@pytest.mark.parametrize("arguments", [["analyze"], ["analyze", "-", "--format", "pdf"], ["paint"]])
def test_wrong_usage_exits_with_2(argls, arguments):
    assert argls(*arguments).returncode == 2


def test_help_puts_writers_first(argls):
    text = argls("--help").stdout
    assert text.index("analyze") < text.index("For researchers") < text.index("train")


def test_doctor_passes_and_says_what_is_wrong(argls, tmp_path, monkeypatch):
    monkeypatch.undo()  # It checks the shipped model.
    healthy = argls("doctor")
    assert healthy.returncode == 0 and "known answer" in healthy.stdout
    (tmp_path / "argls.toml").write_text("threshold = 7")
    ill = argls("doctor")
    assert ill.returncode == 1 and "argls.threshold must be" in ill.stdout


def test_piped_output_is_utf8_whatever_the_code_page(argls, tmp_path):
    (tmp_path / "a.md").write_text("I believe → that Łódź is best.", encoding="utf-8")
    done = argls("analyze", "a.md", "Łucja.md", "--force", PYTHONIOENCODING="cp1252")
    assert "→" in done.stdout and "Łucja.md" in done.stderr
