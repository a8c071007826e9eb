"""The rows that an assignment adds to the checklist."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from argls.argument.advice import Check, CheckCode, CheckState, Place
from argls.argument.checks import plural
from argls.argument.citations import count_sources
from argls.argument.elements import Element
from argls.argument.structure import Structure, adding, chance_of
from argls.argument.thresholds import Thresholds
from argls.argument.weighing import reasons_of

Topic = Callable[[str], frozenset[str]]
"""The words that say what a text is about."""

_FARTHEST_MARKUP = 400  # characters after a paragraph's last word


def required_checks(
    structure: Structure, rows: Mapping[CheckCode, Check], thresholds: Thresholds, topic: Topic
) -> Iterator[Check]:
    """`rows` are those that every essay has."""
    assignment = structure.assignment
    if assignment.prompt:
        yield _prompt(structure, rows[CheckCode.THESIS], topic)
    if assignment.reasons:
        yield _reasons(structure, rows[CheckCode.REASONS], thresholds)
    if assignment.other_side:
        row = rows[CheckCode.OTHER_SIDE]
        statement = f"The assignment asks for the other side. {row.statement}"
        yield replace(row, code=CheckCode.REQUIRED_OTHER_SIDE, statement=statement)
    if assignment.sources:
        yield _sources(structure)
    if assignment.min_words or assignment.max_words:
        yield _words(structure)


def _prompt(structure: Structure, thesis: Check, topic: Topic) -> Check:
    """Only a reader can tell that a thesis does not answer it, so it is never missing."""
    prompt, state = structure.assignment.prompt, CheckState.UNSURE
    statement = f"The prompt is: \u201c{prompt}\u201d"
    if thesis.state is CheckState.FOUND and thesis.place:
        asked = topic(prompt)
        shared = asked & topic(structure.analysis.text[slice(*thesis.place)])
        if len(shared) >= max(min(2, len(asked)), 1):
            state, statement = CheckState.FOUND, f"{statement} Your thesis takes up its words."
    elif thesis.state is CheckState.LATER:
        state = CheckState.LATER
    question = "Does your thesis answer it?"
    return Check(CheckCode.PROMPT, state, statement, question, thesis.spans, thesis.place)


def _reasons(structure: Structure, row: Check, thresholds: Thresholds) -> Check:
    asked, is_reason = structure.assignment.reasons, adding(chance_of(Element.CLAIM))
    reasons = [] if row.state is CheckState.MISSING else reasons_of(structure)
    chances = (structure.peak(is_reason, span.start, span.end) for span in reasons)
    sure = sum(chance >= thresholds["reasons found"] for chance in chances)
    # A paragraph may have a reason that got another label.
    counted = {span.paragraphs[0] for span in reasons}
    overlooked = sum(
        1 - structure.peak(is_reason, *structure.paragraph(index)) < thresholds["reasons missing"]
        for index in range(1, len(structure.sentences))
        if index not in counted
    )
    statement = (
        f"The assignment asks for {plural(asked, 'reason')}, and argls found {len(reasons)}."
    )
    ids = tuple(span.id for span in reasons)
    check = Check(CheckCode.REQUIRED_REASONS, CheckState.FOUND, statement, spans=ids)
    if sure >= asked:
        return replace(check, question="Is each of them different from the others?")
    if len(reasons) + overlooked >= asked:
        question = "Does each of your reasons have a sentence that states it?"
        return replace(check, state=CheckState.UNSURE, question=question)
    question = "What else makes you believe your thesis?"
    step = structure.before_the_conclusion("Write a reason", question)
    return replace(check, state=_short(structure), question=question, steps=(step,))


def _sources(structure: Structure) -> Check:
    asked = structure.assignment.sources
    cited = count_sources(structure.analysis.text, _with_markup(structure))
    statement = (
        f"The assignment asks for {plural(asked, 'cited source')}, and argls counted {cited}."
    )
    if cited >= asked:
        question = "Could your reader find each of them?"
        return Check(CheckCode.REQUIRED_SOURCES, CheckState.FOUND, statement, question)
    if structure.has_footnotes:
        statement += " It does not count your footnotes."
        question = "Do they name the other sources?" if cited else "Do they name your sources?"
        return Check(CheckCode.REQUIRED_SOURCES, CheckState.UNSURE, statement, question)
    question = "Where do your facts come from, and does your text say so?"
    return Check(CheckCode.REQUIRED_SOURCES, _short(structure), statement, question)


def _words(structure: Structure) -> Check:
    least, most = structure.assignment.min_words, structure.assignment.max_words
    asked = f"{least} to {most}" if least and most else f"at most {most}"
    asked = asked if most else f"at least {least}"
    statement = f"The assignment asks for {asked} words, and argls counted {structure.words}."
    state, question = CheckState.FOUND, "Does every paragraph earn its place?"
    if structure.words < least:
        state, question = _short(structure), "Which of your points needs more explaining?"
    elif 0 < most < structure.words:
        state, question = _short(structure), "Which sentences could go without loss?"
    return Check(CheckCode.REQUIRED_WORDS, state, statement, question)


def _short(structure: Structure) -> CheckState:
    """The state of a requirement that the text does not meet."""
    if not structure.finished:
        return CheckState.LATER
    return CheckState.UNSURE if structure.analysis.unread else CheckState.MISSING


def _with_markup(structure: Structure) -> Iterator[Place]:
    """The sentences, each with the citations that follow its last word."""
    text = structure.analysis.text
    for sentences in structure.sentences:
        first, last = sentences[0][0], sentences[-1][1]
        before = text[max(first - _FARTHEST_MARKUP, 0) : first].replace("\r", "\n")
        after = text[last : last + _FARTHEST_MARKUP].replace("\r", "\n")
        opening = first - len(before.rpartition("\n")[2])
        closing = last + len(after.partition("\n")[0])
        edges = [opening]
        for start, _ in sentences[1:]:
            # "(Lee et al. 2019)" is one citation, wherever sentences were cut.
            piece = text[max(edges[-1], start - _FARTHEST_MARKUP) : start]
            if piece.rfind("(") <= piece.rfind(")") and not piece.rstrip().endswith("et al."):
                edges.append(start)
        yield from pairwise([*edges, closing])
