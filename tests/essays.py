"""The texts that tests share. All are model-written."""

import re
from pathlib import Path

from argls.argument.analysis import Span
from argls.argument.elements import Element

ROOT = Path(__file__).parents[1]
TEXTS = ROOT / "tests" / "texts"

ESSAY = (ROOT / "examples" / "school-start.md").read_text(encoding="utf-8")
TITLE, *PARAGRAPHS = ESSAY.strip().split("\n\n")
BODY = "\n\n".join(PARAGRAPHS)
ONE_SIDED = "\n\n".join(p for p in PARAGRAPHS if not p.startswith("Some people"))
PAPER = (TEXTS / "long-paper.md").read_text(encoding="utf-8")

THESIS = "I believe that high schools should start no earlier than nine o'clock."
REASON = "a later start would keep students safer"
EVIDENCE = "a boy in my year was knocked off his bicycle"
OBJECTION = "a later start would leave no time for sports and jobs"
ANSWER = "this problem can be solved with a better timetable"

RECIPE = """Heat the oven to 200 degrees. Peel four potatoes and cut them into thin slices.

Lay the slices in a buttered dish, sprinkle each layer with salt, and pour the cream over them.
Bake for fifty minutes, until the top is brown. Let the dish stand for ten minutes before serving.
"""


def marked(source):
    """The text and spans of `[thesis: Ban cars.] [data: They stink.]`; a line is a paragraph."""
    text, spans, done = "", [], 0
    for found in re.finditer(r"\[(\w+): ([^\]]*)\]", source):
        text += source[done : found.start()]
        paragraph, thesis = text.count("\n"), found[1] == "thesis"
        element = Element.CLAIM if thesis else Element(found[1])
        place = range(paragraph, paragraph + 1)
        spans.append(
            Span(
                len(spans), len(text), len(text) + len(found[2]), element, thesis, paragraphs=place
            )
        )
        text, done = text + found[2], found.end()
    return text + source[done:], spans
