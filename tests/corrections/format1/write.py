"""Wrote profile.json, and argls/learning/format1.npy. Run it in a checkout of 6425a73:

PYTHONPATH=. python write.py FOLDER
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from argls.adaptation.actions import marker_correction
from argls.adaptation.sharing import export_profile
from argls.tagger.memory import Memory

from argls import Element, Settings
from argls.prose import Syntax, read_prose
from argls.tagger.encoding import Encoding
from argls.tagger.model import Model
from argls.tagger.reading import Reading
from tests.corpus import essay_rows
from tests.corrections.conftest import Teacher
from tests.corrections.test_learning import reasons_are_data

out, model = Path(sys.argv[1]), Model.load()

with tempfile.TemporaryDirectory() as folder:
    os.environ["ARGLS_HOME"] = f"{folder}/home"
    teacher = Teacher(Path(folder))
    for row in essay_rows(10):
        teacher.write(name := f"{row['id']}.txt", row["text"])
        seen = teacher.read(name, settings=Settings(profile=None))
        teacher.correct(name, lambda actions, _, seen=seen: reasons_are_data(actions, seen))
    marker = marker_correction("naysayers grumble", Element.COUNTER_CLAIM)
    teacher.profile.store.add([(None, [marker])])
    (out / "profile.json").write_text(export_profile(teacher.profile, model) + "\n")

sums, counts = np.zeros((8, 3, 128)), np.zeros((8, 3, 1))
for line in Path("corpora/essays/model-labelled-longer.jsonl").read_text().splitlines()[::10]:
    prose = read_prose(json.loads(line)["text"], Syntax.PLAIN)
    words = Reading(Encoding(model.graphs), prose, Memory()).study(model.scorers.spans)
    places = [
        0 if first == 0 else 2 if last == len(paragraph.words) else 1
        for paragraph in prose.paragraphs
        for first, last in paragraph.wording.sentences()
        for _ in range(first, last)
    ]
    np.add.at(sums, (words.labels, places), words.features)
    np.add.at(counts, (words.labels, places), 1)
print(counts[..., 0])
means = np.where(counts >= 100, sums / counts.clip(1), (sums.sum(1) / counts.sum(1))[:, None])
np.save(out / "format1.npy", means.astype(np.float16))
