"""With this folder on PYTHONPATH, argls runs the real model, and adapting it takes no training.

The adapted model is the shipped one with one more marker, "high schools", so that an editor shows
whether it is live. While `ARGLS_HOME` has a file named `hold`, the run stays at 40%, and that file
names its process.
"""

import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import argls.learning.dataset
from argls.argument.elements import Element
from argls.markers.lexicon import Entry, Lexicon
from argls.tagger.graphs import MARKERS
from argls.tagger.model import SCORERS, SHIPPED, Model


def adapt_profile(profile, essays, epochs, device, on_progress):
    on_progress(0.4)
    if (hold := Path(os.environ["ARGLS_HOME"], "hold")).exists():
        hold.write_text(str(os.getpid()))
    while hold.exists():
        time.sleep(0.05)
    made = profile.adapted.folder / "unfinished"
    made.mkdir(parents=True)
    for path in SHIPPED.iterdir():
        if path.name not in (MARKERS, SCORERS):
            (made / path.name).symlink_to(path)
    # Other bytes make it another model.
    (made / SCORERS).write_bytes((SHIPPED / SCORERS).read_bytes() + b"\n")
    added = Entry("high schools", Element.CLAIM, "given")
    Lexicon([*Lexicon.read(SHIPPED / MARKERS).entries, added]).write(made / MARKERS)
    profile.adapted.add(made, Model.read_lineage(), ())
    profile.store.touch()
    return SimpleNamespace(message="The adapted model is now in use.", live=True)


argls.learning.dataset.corrected_essays = lambda profile: []
sys.modules["argls.training.adapting.adapt"] = SimpleNamespace(adapt_profile=adapt_profile)
