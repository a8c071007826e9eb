"""How much argls learns from a simulated teacher. It works in a home folder of its own."""

import argparse
import os
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from argls import Span
from argls.argument.elements import FRAME
from argls.learning.dataset import corrected_essays
from argls.tagger.model import Model
from argls.training.corpora.persuade import Essay, read_essays
from argls.training.corpora.trees import read_trees
from argls.training.evaluation.essays import EssayScores, Trial
from benchmarks.curves import plot
from benchmarks.teacher import (
    HABITS,
    Classroom,
    graph_elements,
    graph_wishes,
    persuade_wishes,
    shown_elements,
    span_over,
    word_offsets,
)

_CORRECTIONS = (0, 1, 3, 5, 7, 10, 15, 20)
_ESSAYS = (0, 2, 5, 10, 20)


def habits(room: Classroom, taught: Sequence[Essay], unseen: Sequence[Essay]) -> str:
    curves = {}
    plain = [room.read(essay.text, None) for essay in unseen]
    spans = [span_over(analysis, at) for analysis in plain for at in word_offsets(analysis.text)]
    for name, (is_like, element) in HABITS.items():
        for each in (1, None):
            wishes = (
                (essay.text, (span.start, span.end, element, False))
                for essay in taught
                for span in _shuffled(filter(is_like, room.read(essay.text, None).spans), essay)[
                    :each
                ]
            )
            profile, points = room.new_profile(), []
            for count in range(_CORRECTIONS[-1] + 1):
                if count:
                    text, wish = next(wishes)
                    room.correct(profile, text, [wish])
                if count == _CORRECTIONS[-1] or (each is None and count in _CORRECTIONS):
                    shown = [
                        e
                        for essay in unseen
                        for e in shown_elements(room.read(essay.text, profile))
                    ]
                    pairs = list(zip(spans, shown, strict=True))
                    like = [now is element for span, now in pairs if span and is_like(span)]
                    other = [
                        now is not (span and span.element)
                        for span, now in pairs
                        if not (span and is_like(span))
                    ]
                    points.append((count, sum(like) / len(like)))
            way = "one an essay" if each else "all in each essay"
            changed = sum(other) / len(other)
            print(f"{name} ({way}): {points[-1][1]:.1%} follow, {changed:.1%} of the rest change")
            curves[name] = points
    return plot("Like words in unseen essays that follow the habit", "corrections", curves)


def _shuffled(spans: Iterable[Span], essay: Essay) -> list[Span]:
    listed = list(spans)
    return Random(essay.id).sample(listed, len(listed))


def noise(room: Classroom, taught: Sequence[Essay], unseen: Sequence[Essay]) -> None:
    def span_f1(profile: str | None) -> float:
        scores = EssayScores()
        for essay in unseen:
            scores.add(Trial(essay, room.read(essay.text, profile), None))
        return scores.figures()["span F1"]

    before = span_f1(None)
    for seed in range(5):
        chance, profile, left = Random(seed), room.new_profile(), 50
        for essay in chance.sample(taught, len(taught)):
            if left and (
                wishes := list(persuade_wishes(essay, room.read(essay.text, None), chance))[:left]
            ):
                room.correct(profile, essay.text, wishes)
                left -= len(wishes)
        learned = room.analyzer.profile(profile).habits(Model.load())
        # With no habit, the profile's path is the plain one, so there is nothing to run again.
        after = span_f1(profile) if learned else before
        print(
            f"50 corrections ({seed}): {len(learned)} habits, span F1 {before:.3f} -> {after:.3f}"
        )


def other_writing(room: Classroom, aaec: Path, dev: bool, adapt: bool) -> str:
    train = read_trees(aaec, "train")
    taught, unseen = train[: _ESSAYS[-1]], train[-60:] if dev else read_trees(aaec, "test")
    wanted = [element for graph in unseen for element in graph_elements(graph)]
    profile = room.new_profile()

    def accuracy(step: str) -> tuple[float, float]:
        shown = [e for graph in unseen for e in shown_elements(room.read(graph.text, profile))]
        pairs = list(zip(wanted, shown, strict=True))
        exact = sum(w is s for w, s in pairs) / len(pairs)
        lenient = sum(w is (None if s in FRAME else s) for w, s in pairs) / len(pairs)
        print(f"AAEC, {step}: word accuracy {exact:.3f}, or {lenient:.3f} ignoring the frame")
        return exact, lenient

    points, corrections = [(0, accuracy("no corrections"))], 0
    for count, graph in enumerate(taught, 1):
        wishes = graph_wishes(graph, room.read(graph.text, None))
        room.correct(profile, graph.text, wishes)
        corrections += len(wishes)
        if count in _ESSAYS:
            points.append((count, accuracy(f"{corrections} corrections in {count} essays")))
    curves = {
        "labels as shown": [(n, a) for n, (a, _) in points],
        "lead and conclusion read as nothing": [(n, a) for n, (_, a) in points],
    }
    if adapt:
        from argls.training.adapting.adapt import adapt_profile
        from argls.workspace.adapting import EPOCHS

        began = time.monotonic()
        opened = room.analyzer.profile(profile)
        print(
            adapt_profile(opened, corrected_essays(opened), EPOCHS, "cpu", lambda _: None).message
        )
        accuracy(f"after adapting for {time.monotonic() - began:.0f} s")
    return plot("Word accuracy on unseen AAEC essays", "corrected essays", curves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taught", type=Path, help="PERSUADE essays for the teacher to correct")
    parser.add_argument("--unseen", type=Path, help="PERSUADE essays to measure on")
    parser.add_argument(
        "--sample", type=int, default=100, help="how many of those to measure habits on"
    )
    parser.add_argument("--aaec", type=Path, help="AAEC's release folder")
    parser.add_argument("--dev", action="store_true", help="measure on AAEC's last training essays")
    parser.add_argument(
        "--adapt", action="store_true", help="also fine-tune on the AAEC corrections"
    )
    parser.add_argument("--plots", type=Path, help="a folder for the learning curves")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARGLS_HOME"] = home
        room, plots = Classroom(), {}
        if arguments.taught and arguments.unseen:
            taught, unseen = read_essays(arguments.taught), read_essays(arguments.unseen)
            plots["habits"] = habits(room, taught, unseen[: arguments.sample])
            noise(room, taught, unseen)
        if arguments.aaec:
            plots["aaec"] = other_writing(room, arguments.aaec, arguments.dev, arguments.adapt)
    for name, picture in plots.items() if arguments.plots else ():
        (arguments.plots / f"learning-{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
