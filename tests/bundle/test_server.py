import json
import os
import subprocess
import sys
import unicodedata
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import docx
import pytest
from pygls.uris import to_fs_path

from tests.bundle.conftest import address, argls, serve
from tests.essays import ESSAY, ROOT, THESIS

ORIGINALS = ROOT / "tests" / "submissions" / "files"
COMMENT = "Très bien → go on"


def place_of(words, text=ESSAY):
    before = text[: text.index(words)]
    line, start = before.count("\n"), len(before.rpartition("\n")[2])
    ends = {"start": start, "end": start + len(words)}
    return {end: {"line": line, "character": column} for end, column in ends.items()}


def open_essay(client, path):
    """Saved as Notepad saves it."""
    text = ESSAY.replace("\n", "\r\n")
    path.write_bytes(text.encode())
    client.open(address(path), text)
    return address(path)


def corrected_spans(analysis):
    return [span["element"] for span in analysis["spans"] if span["corrected"]]


def open_class(client, path):
    listing = client.command("argls.openClass", folder=address(path))
    assert listing["skipped"] == []
    return listing["essays"]


def comment_on(client, uri):
    text = Path(to_fs_path(uri)).read_bytes().decode()
    client.open(uri, text)
    word = max(text.split(), key=lambda word: len(word) if word.isalpha() else 0)
    client.command("argls.comment", uri=uri, range=place_of(word, text), text=COMMENT)


def handed_back(client):
    """Each copy, with the text of its comments."""
    outcome = client.command("argls.handBack")
    assert outcome["failed"] == 0
    copies = Path(to_fs_path(outcome["uri"])).rglob("*.docx")
    return {copy: " ".join(c.text for c in docx.Document(copy).comments) for copy in copies}


@pytest.mark.quick
def test_doctor_finds_nothing_wrong(folder):
    report = argls("doctor")
    assert "gives the known answer" in report
    assert sys.prefix in report and str(folder) in report


@pytest.mark.quick
def test_a_correction_in_the_editor_reaches_a_pipe_in_utf8(client, folder):
    uri = open_essay(client, path := folder / "José 100%.md")
    assert client.heard("argls/didAnalyze")["uri"] == uri
    assert client.about(uri, "textDocument/semanticTokens/full")["data"]
    client.command("argls.correct", uri=uri, range=place_of(THESIS), element="rebuttal")
    assert corrected_spans(client.about(uri, "argls/analysis")) == ["rebuttal"]
    assert "✓" in argls("analyze", path)


def test_an_error_names_a_file_in_utf8(folder):
    assert "Łucja 王.md" in argls("analyze", folder / "Łucja 王.md", status=1)


def test_two_servers_write_to_one_store_at_once(client, folder):
    def add_markers(server, word):
        for number in range(15):
            server.command("argls.addMarker", phrase=f"{word} {'o' * number}h", element="claim")

    with serve() as other, ThreadPoolExecutor() as threads:
        list(threads.map(add_markers, (client, other), ("first", "second")))
        assert len(other.command("argls.listMarkers")) == 30
        uri = open_essay(client, folder / "essay.md")
        client.command("argls.correct", uri=uri, range=place_of(THESIS), element="rebuttal")
        open_essay(other, folder / "essay.md")
        assert corrected_spans(other.about(uri, "argls/analysis")) == ["rebuttal"]


def test_a_class_goes_from_its_archive_to_the_copies(client, folder):
    names = {"José Núñez": "docx", "Łucja Wójcik": "odt", "Aux": "pdf", "Bo: Why?": "rtf"}
    with zipfile.ZipFile(archive := folder / "Année 10.zip", "w") as download:
        for name, kind in names.items():
            download.write(ORIGINALS / f"essay.{kind}", f"{name}.{kind}")
    essays = open_class(client, archive)
    assert len(essays) == len(names)
    comment_on(client, next(essay["uri"] for essay in essays if "José" in essay["name"]))

    report = client.command("argls.report")
    assert (report["essays"], report["failed"]) == (len(names), 0)
    assert "Łucja" in Path(to_fs_path(report["uri"])).read_text(encoding="utf-8")
    copies = handed_back(client)
    assert len(copies) == len(names)
    (commented,) = [copy for copy, comments in copies.items() if COMMENT in comments]
    assert "José" in str(commented)
    # Windows replaces no file that argls still holds open.
    assert handed_back(client) == copies


def test_a_decomposed_name_is_the_same_student(client, folder):
    def download(form):
        with zipfile.ZipFile(folder / "class.zip", "w") as archive:
            archive.writestr(unicodedata.normalize(form, "José Núñez.md"), ESSAY)
        return open_class(client, folder / "class.zip")

    (essay,) = download("NFD")
    comment_on(client, essay["uri"])
    assert [essay["comments"] for essay in download("NFC")] == [1]
    assert [COMMENT in comments for comments in handed_back(client).values()] == [True]


def test_no_path_of_a_deep_class_passes_the_limit_of_windows(client, folder):
    """Wine has no such limit, so the paths are measured."""
    deep = folder / "OneDrive - Springfield Unified School District".ljust(165 - len(str(folder)))
    (deep := deep.with_name(deep.name.replace(" ", "_"))).mkdir()
    with zipfile.ZipFile(deep / "class.zip", "w") as archive:
        for name in ("Ana Lee", *(f"{'Why schools should start later ' * 6}{n}" for n in "AB")):
            archive.writestr(f"{name}.md", ESSAY)
    assert len(open_class(client, deep / "class.zip")) == 3
    assert client.command("argls.report")["failed"] == 0
    assert len(handed_back(client)) == 3
    if sys.platform == "win32":
        assert max(len(str(path)) for path in deep.rglob("*")) < 260


@pytest.mark.skipif("ARGLS_TEST_SHARE" not in os.environ, reason="there is no network share")
def test_the_data_folder_and_the_essay_may_be_on_a_network_share(folder, monkeypatch):
    (home := Path(os.environ["ARGLS_TEST_SHARE"], "argls", "Zoë #1")).mkdir(parents=True)
    monkeypatch.setenv("ARGLS_HOME", str(home))
    (path := home / "essay.md").write_bytes(ESSAY.encode())
    with serve() as client:
        client.open(uri := path.as_uri(), ESSAY)
        client.command("argls.correct", uri=uri, range=place_of(THESIS), element="rebuttal")
    assert corrected_spans(json.loads(argls("analyze", path, "--format=jsonl"))) == ["rebuttal"]


def test_native_libraries_can_be_imported_while_the_server_waits_for_a_message(folder):
    """Such a library asks about stdin as it loads. On Windows, that waits for a read to end."""
    late = """
import os, threading
from argls.cli import main
def load():
    os.lseek(0, 0, os.SEEK_CUR)
    import pypdfium2, numpy.random, lxml.etree
    os._exit(0)
import argls.server.main as server
messages = server._messages
server._messages = lambda stream: (threading.Timer(1, load).start(), messages(stream))[1]
main()
"""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-Ic", late, "serve"], stdin=pipe, stdout=pipe
    ) as server:
        assert server.wait(120) == 0


def test_the_server_ends_with_its_editor(folder):
    with subprocess.Popen([sys.executable, "-Ic", "input()"], stdin=subprocess.PIPE) as editor:
        client = serve(processId=editor.pid)
        editor.kill()
    with client:
        assert client.process.wait(20) == 0


def test_an_extra_is_not_installed_into_the_extension(folder):
    (path := folder / "essay.md").write_bytes(ESSAY.encode())
    assert "the VS Code extension offers" in argls("parse", path, "--scheme=cdcp", status=1)


def test_an_environment_beside_the_extension_has_pip_and_sees_argls(folder):
    subprocess.run([sys.executable, "-Im", "venv", "--system-site-packages", folder], check=True)
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    subprocess.run([python, "-Ic", "import pip, ssl, ctypes, bz2, lzma"], check=True)
    with serve(python) as client:
        uri = open_essay(client, folder / "essay.md")
        assert client.about(uri, "argls/analysis")["spans"]
