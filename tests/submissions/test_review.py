import json
import zipfile

import docx
import pytest

from argls.prose.asides import FOOTNOTES_LEFT_OUT
from benchmarks.client import Client
from tests.essays import ESSAY, ONE_SIDED, PAPER, REASON, THESIS
from tests.server.views import range_of
from tests.submissions.conftest import FILES

pytestmark = pytest.mark.usefixtures("scripted")


@pytest.fixture
def client():
    with Client() as opened:
        yield opened


def run(client, command, **argument):
    return client.command(f"argls.{command}", **argument)


def record(argls, path):
    return json.loads(argls("analyze", path, "--format", "jsonl").stdout)


def test_an_import_follows_its_original_but_never_overwrites_an_edit(
    argls, folder, handed_in, tmp_path
):
    handed_in("essay.docx")
    (folder / "essay.txt").write_text(ONE_SIDED)
    assert (
        argls("import", folder, "--out", "md").stdout
        == "md/essay.md: written\nmd/essay.txt.md: written\n"
    )
    assert (tmp_path / "md/essay.md").read_text() == f"{ESSAY}\n{FOOTNOTES_LEFT_OUT}\n"
    (tmp_path / "md/essay.md").write_text(ESSAY + "\nMy own note.\n")
    (folder / "essay.txt").write_text(ONE_SIDED + " Thank you.")
    assert (
        argls("import", folder, "--out", "md").stdout
        == "md/essay.md: kept, since it was edited\nmd/essay.txt.md: written\n"
    )
    assert (tmp_path / "md/essay.md").read_text().endswith("My own note.\n")
    assert (tmp_path / "md/essay.txt.md").read_text().endswith("Thank you.")


def test_an_import_leaves_a_strangers_file_alone(argls, handed_in, tmp_path):
    (tmp_path / "essay.md").write_text(PAPER, "utf-8")
    assert (
        argls("import", handed_in("essay.docx"), "--out", ".").stdout == "essay.docx.md: written\n"
    )
    assert (tmp_path / "essay.md").read_text("utf-8") == PAPER


@pytest.mark.parametrize("packed", [False, True])
def test_from_a_class_through_a_review_to_what_goes_back(
    packed, client, argls, folder, handed_in, tmp_path
):
    for source, name in (
        ("essay.docx", "a.docx"),
        ("essay.docx", "b.docx"),
        ("essay.doc", "c.doc"),
    ):
        handed_in(source, name)
    if packed:
        with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
            for path in folder.iterdir():
                archive.write(path, path.name)
    root = tmp_path / "all.zip" if packed else folder
    listing = run(client, "openClass", folder=root.as_uri())
    assert [essay["name"] for essay in listing["essays"]] == ["a.docx", "b.docx"]
    assert listing["skipped"] == [
        {"student": "c", "name": "c.doc", "cause": "it is an old .doc file: save it as .docx"}
    ]
    uri, least_sure = listing["essays"][0]["uri"], listing["essays"][0]["doubts"][0]
    assert run(client, "nextToReview") == {"uri": uri, "range": least_sure["range"]}

    client.open(uri, ESSAY)
    run(client, "correct", uri=uri, range=range_of(ESSAY, REASON), element="counter_claim")
    run(client, "comment", uri=uri, range=range_of(ESSAY, THESIS), text="First try")
    run(client, "comment", uri=uri, range=range_of(ESSAY, THESIS), text="Clear <b>thesis</b>!")
    lenses = client.about(uri, "textDocument/codeLens")
    assert lenses[0]["command"]["title"] == "Comment: Clear <b>thesis</b>!"
    run(client, "review", uri=uri)
    client.heard("argls/didChangeClass", lambda essay: essay["reviewed"] and essay["comments"] == 1)
    assert run(client, "nextToReview", uri=uri)["uri"] == listing["essays"][1]["uri"]

    assert run(client, "report")["essays"] == 2
    marked, twin = (next(tmp_path.rglob(f"{name}.html")).read_text("utf-8") for name in "ab")
    assert (
        "counter claim ✓" in marked
        and "Clear &lt;b&gt;thesis" in marked
        and "has reviewed" in marked
    )
    assert not any(words in twin for words in ("claim ✓", "Clear", "has reviewed"))
    assert run(client, "handBack")["essays"] == 2
    comments = docx.Document(next(tmp_path.rglob("a.argls.docx"))).comments
    assert [c.text for c in comments if c.author == "Teacher"] == ["Clear <b>thesis</b>!"]
    assert (folder / "a.docx").read_bytes() == (FILES / "essay.docx").read_bytes()

    assert argls("corrections", "forget", root).returncode == 0
    kept = b"".join(path.read_bytes() for path in (tmp_path / "home").rglob("*") if path.is_file())
    assert b"Clear" not in kept and b"a.docx" not in kept


def test_a_change_of_the_models_mind_leaves_a_reviewed_essay_as_it_was(
    client, argls, folder, scripted
):
    for name in ("returned.md", "open.md"):
        (folder / name).write_text(ESSAY)
    uri = (folder / "returned.md").as_uri()
    client.open(uri, ESSAY)
    run(client, "review", uri=uri)
    before = record(argls, folder / "returned.md")
    scripted(f"[counter_claim: Another reason is that {REASON}.]")
    after, other = (record(argls, folder / name) for name in ("returned.md", "open.md"))
    assert after["reviewed"] and after["spans"] == before["spans"] != other["spans"]

    def reviewed(text):
        client.change(uri, text)
        return client.about(uri, "argls/analysis")["reviewed"]

    assert (
        reviewed(ESSAY.replace("asleep against", "asleep upon"))
        and not reviewed(ONE_SIDED)
        and reviewed(ESSAY)
    )
    run(client, "review", uri=uri, reviewed=False)
    assert record(argls, folder / "returned.md")["spans"] == other["spans"]


def test_a_comment_follows_a_moved_essay_but_never_reaches_a_like_one(
    client, argls, folder, tmp_path
):
    (folder / "a.md").write_text(ESSAY)
    (folder / "b.md").write_text(ESSAY.replace("Nobody had to work harder.", "It was easy."))
    client.open(uri := (folder / "a.md").as_uri(), ESSAY)
    run(client, "comment", uri=uri, range=range_of(ESSAY, THESIS), text="See me.")
    moved = folder.rename(tmp_path / "moved")
    assert [len(record(argls, moved / name)["comments"]) for name in ("a.md", "b.md")] == [1, 0]
