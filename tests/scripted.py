"""A tagger that says what marked-up texts tell it to, so that tests hold with any weights.

A script is a file of marks such as `[thesis: Ban cars.] [data?: They stink.]`, where `?` makes a
span unsure. Wherever a text has the words of a mark, they get its label. A text with none of them
is no argument. The scripts are those in tests/scripts, and those that a test adds to the folder
that `ARGLS_TEST_SCRIPTS` names. Beside the elements there are these marks:

    [off_topic: ...]   data that has nothing to do with the thesis
    [turned: ...]      a conclusion that takes the other side
    [claim/data: ...]  a claim to a provisional reading, and data to a settled one
    [claim+restates: ...], [rebuttal+off_topic: ...], [claim+turned: ...]   any element, with that trait
    [thesis+explains: ...]   the text explains, and has no other side

While that folder has a file named `hold`, no settled reading ends.

tests/site/sitecustomize.py puts this tagger into every argls process that has it on its path.
"""

import os
import re
import time
from functools import cache
from pathlib import Path

from argls.argument.analysis import Clause, Marker, Quiet, Span
from argls.argument.elements import Element
from argls.argument.tagging import Tagging
from argls.folders import shipped_model
from argls.markers.lexicon import Lexicon
from argls.markers.stems import bare
from argls.prose.words import read_wording

SURE, UNSURE = 0.97, 0.55
_MARK = re.compile(r"\[([\w/+]+)(\??): ([^\]]*)\]")
_ALIASES = {"thesis": Element.CLAIM, "off_topic": Element.DATA, "turned": Element.CONCLUSION}
# A mark is known by its ends, so that words may be typed into its middle.
_ENDS, _SLACK = 3, 12


def unmarked(script):
    return _MARK.sub(r"\3", script)


class ScriptedTagger:
    identity = "scripted"

    def __init__(self):
        self._lexicon = Lexicon.read(shipped_model("tagger") / "markers.tsv")

    def tag(self, request):
        request.check_cancelled()
        while not request.focus and Path(os.environ.get("ARGLS_TEST_SCRIPTS", ""), "hold").exists():
            time.sleep(0.005)
            request.check_cancelled()
        prose, spans, clauses = request.prose, [], []
        has_thesis, explains = request.thesis is not None, False
        for first, last, names, confidence in _found(prose):
            name, *traits = names.split("/")[0 if request.focus else -1].split("+")
            explains |= "explains" in traits
            thesis = name == "thesis" and not has_thesis
            has_thesis |= thesis
            element, offsets = _ALIASES.get(name) or Element(name), prose.offsets(first, last)
            paragraphs = prose.paragraphs_of(first, last)
            spans.append(Span(len(spans), *offsets, element, thesis, confidence, False, paragraphs))
            clauses.append(_clause(offsets, name, traits, element, thesis, confidence))
        if not spans and not request.force:
            return Tagging(quiet=Quiet.NOT_AN_ARGUMENT)
        chance = max([float(bool(request.thesis)), *(clause.thesis for clause in clauses)])
        return Tagging(tuple(spans), self.markers(prose), tuple(clauses), chance, float(explains))

    def markers(self, prose):
        return tuple(self._markers(prose))

    def _markers(self, prose):
        for paragraph, base in zip(prose.paragraphs, prose.first_words, strict=False):
            for start, end in paragraph.wording.sentences():
                for match in self._lexicon.find(paragraph.words[start:end]):
                    at = prose.offsets(base + start + match.first, base + start + match.last)
                    yield Marker(*at, match.entry.phrase, match.entry.element, match.entry.signals)


def _clause(offsets, name, traits, element, thesis, confidence):
    """What is sure is surer than any threshold, so that tuning those breaks no test."""
    chance = 0.999 if confidence == SURE else confidence
    elements = dict.fromkeys(Element, 0.0001)
    return Clause(
        *offsets,
        elements if thesis else elements | {element: chance},
        thesis=chance * thesis,
        restates=chance * (name in ("thesis", "conclusion") or "restates" in traits),
        turns=chance * (name == "turned" or "turned" in traits),
        off_topic=chance * (name == "off_topic" or "off_topic" in traits),
    )


def _found(prose):
    added = os.environ.get("ARGLS_TEST_SCRIPTS")
    folders = [*([Path(added)] if added else []), Path(__file__).parent / "scripts"]
    marks = _marks(tuple(p.read_text("utf-8") for f in folders for p in sorted(f.glob("*.txt"))))
    for paragraph, base in zip(prose.paragraphs, prose.first_words, strict=False):
        words, first = tuple(map(bare, paragraph.words)), 0
        while first < len(words):
            fitting = (
                (abs(last - first - len(own)), last, name, confidence)
                for own, name, confidence in marks.get(words[first], ())
                if words[first:][: len(own[:_ENDS])] == own[:_ENDS]
                for last in range(first + 1, min(first + len(own) + _SLACK, len(words)) + 1)
                if words[first:last][-_ENDS:] == own[-_ENDS:]
            )
            if best := min(fitting, key=lambda fit: fit[0], default=None):
                yield base + first, base + best[1], *best[2:]
            first = best[1] if best else first + 1


@cache
def _marks(scripts):
    marks = {}
    for name, doubt, text in (found for script in scripts for found in _MARK.findall(script)):
        words = tuple(map(bare, read_wording(text).words))
        marks.setdefault(words[0], []).append((words, name, UNSURE if doubt else SURE))
    return marks
