"""Wrote stored.zip. Run it in a checkout of 6425a73, which has format 1:

PYTHONPATH=. python write.py /path/to/stored.zip
"""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from benchmarks.client import Client
from tests.essays import ESSAY, EVIDENCE, ONE_SIDED, REASON, THESIS
from tests.server.views import range_of

ROOT = Path("/tmp/school")
ROOT.mkdir()
os.environ["ARGLS_HOME"] = str(ROOT / "home")
for name in ("ann", "bob"):
    (ROOT / "class" / name).mkdir(parents=True)
    (ROOT / "class" / name / "essay.txt").write_text(ESSAY)
with zipfile.ZipFile(ROOT / "submissions.zip", "w") as archive:
    archive.writestr("pupilc_103_9003_Essay.txt", ONE_SIDED)
(ROOT / "own.md").write_text(ONE_SIDED + "\n\nThank you for reading.\n")

with Client() as client:

    def say(command, uri, text, words=THESIS, **more):
        client.open(uri, text)
        client.command(f"argls.{command}", uri=uri, range=range_of(text, words), **more)

    client.command("argls.openClass", folder=(ROOT / "class").as_uri())
    ann = ROOT / "class/argls-class/essays/ann/essay.md"
    ann.write_text(text := ann.read_text().replace("asleep against", "asleep upon"))
    for comment in ("First try", "For Ann alone"):
        client.open(ann.as_uri(), text)
        where = range_of(text, THESIS)
        client.command("argls.comment", uri=ann.as_uri(), range=where, text=comment)
    say("correct", ann.as_uri(), text, REASON, element="counter_claim")
    say("review", ann.as_uri(), text)
    client.command("argls.report")

    (essay,) = client.command("argls.openClass", folder=(ROOT / "submissions.zip").as_uri())[
        "essays"
    ]
    client.open(essay["uri"], ONE_SIDED)
    where = range_of(ONE_SIDED, THESIS)
    client.command("argls.comment", uri=essay["uri"], range=where, text="From the archive")

    own = ROOT / "own.md"
    say("correct", own.as_uri(), own.read_text(), EVIDENCE, element="rebuttal")
    say("correct", "untitled:1", "Cars should go. They stink.", "They stink.", element="data")
    client.command("argls.addMarker", phrase="naysayers grumble", element="counter_claim")

for kind, name in (("corrections", "corrections.jsonl"), ("profile", "profile.json")):
    subprocess.run(
        [sys.executable, "-m", "argls", kind, "export", "--out", ROOT / name], check=True
    )
shutil.rmtree(ROOT / "home/cache")
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as stored:
    for path in sorted(filter(Path.is_file, ROOT.rglob("*"))):
        stored.write(path, path.relative_to(ROOT))
shutil.rmtree(ROOT)
