"""Stands in for the generator in the editors' tests, so that they load neither torch nor a model.

Each sentence is a fact, and a reason for each one before it. While the folder of the scripts has a
file named `hold fetch` or `hold parse`, that job stays at 50%.
"""

import os
import re
import time
from itertools import combinations
from pathlib import Path

from argls.argument.graph import Parse, Relation, Span


def fetch(name, on_note, on_progress):
    _work("fetch", on_progress)
    return Path(name)


def parse(base, source, scheme, within, on_note, on_progress):
    _work("parse", on_progress)
    sentences = re.compile(r"\w[^.]*\.").finditer(source.text, *(within or ()))
    spans = tuple(Span(n, *sentence.span(), "fact") for n, sentence in enumerate(sentences))
    pairs = combinations(range(len(spans)), 2)
    links = tuple(sorted(Relation(source, target, "reason") for target, source in pairs))
    return Parse(source.text, spans, links, scheme=scheme, types=("fact",))


def _work(job, on_progress):
    on_progress(0.5)
    while Path(os.environ["ARGLS_TEST_SCRIPTS"], f"hold {job}").exists():
        time.sleep(0.05)
