"""Times a correction through the real server, with many already in the store."""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from argls import Analysis, Element
from argls.annotations.actions import Actions
from argls.annotations.store import Draft
from argls.learning.profile import Profile
from argls.prose import Syntax, read_prose
from benchmarks.client import Client
from benchmarks.texts import essay_of

_EACH = 20


def fill_store(home: Path, corrections: int) -> None:
    """Short texts of shuffled sentences, in each of which every sentence is corrected."""
    chance, entries = Random(0), []
    sentences = [
        s.rstrip(".") + "." for p in essay_of(2000) for s in p.split(". ") if 30 < len(s) < 90
    ]
    for number in range(corrections // _EACH):
        chosen = chance.sample(sentences, _EACH)
        text = " ".join(chosen)
        prose = read_prose(text, Syntax.PLAIN)
        actions = Actions(Analysis(text), prose)
        made = [
            actions.tag(text.index(s), text.index(s) + len(s), chance.choice(list(Element)))
            for s in chosen
        ]
        (path := home / f"{number}.txt").touch()
        entries.append((Draft(path, Syntax.PLAIN, text), made))
    Profile("default").store.add(entries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corrections", type=int, nargs="?", default=10_000)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARGLS_HOME"] = home
        fill_store(Path(home), parser.parse_args().corrections)
        uri, shown, learned = (Path(home) / "essay.md").as_uri(), [], []
        with Client() as client:
            client.open(uri, "\n\n".join(essay_of(650)))
            spans = client.about(uri, "argls/analysis")["spans"]
            for span in (spans * 3)[:15]:
                time.sleep(0.3)
                client.inbox.clear()
                argument = {"uri": uri, "range": span["range"], "element": "rebuttal"}
                began = time.perf_counter()
                client.request(
                    "workspace/executeCommand",
                    {"command": "argls.correct", "arguments": [argument]},
                )
                client.about(uri, "textDocument/semanticTokens/full")
                shown.append(time.perf_counter() - began)
                # The first refresh is for the correction, and the second for what was learned.
                for _ in range(2):
                    client.heard("workspace/semanticTokens/refresh")
                learned.append(time.perf_counter() - began)
    for name, times in (("correction to fresh tokens", shown), ("correction to learned", learned)):
        median, most = 1000 * statistics.median(times), 1000 * max(times)
        print(f"{name}: median {median:.0f} ms, most {most:.0f} ms")


if __name__ == "__main__":
    main()
