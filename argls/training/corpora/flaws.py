"""Gives a labelled essay one plain flaw, by cutting a part out or splicing one in.

Words that come from an essay on another topic get a `!` after their code, and a conclusion that
takes the other side gets `~`.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile

from argls.training.corpora.sides import CodedSpan, CodedText


class Flaw(StrEnum):
    NO_THESIS = "thesis removed"
    BARE_CLAIM = "one claim's evidence removed"
    NO_EVIDENCE = "all evidence removed"
    NO_ANSWER = "answer removed"
    NO_OTHER_SIDE = "other side removed"
    FOREIGN_EVIDENCE = "evidence from another topic"
    FOREIGN_COUNTER_CLAIM = "counter claim from another topic"
    OPPOSITE_CONCLUSION = "conclusion says the opposite"
    OTHER_CAMP = "conclusion from the other camp"


@dataclass(frozen=True)
class Case:
    text: CodedText
    flaw: Flaw | None = None


_Piece = tuple[str, str]
"""Words, and their code."""
_Edit = Mapping[int, Sequence[_Piece]]
"""What takes the place of some spans. Each piece after the first starts a paragraph."""
_Maker = Callable[[CodedText, Sequence[CodedText]], _Edit | None]
_SHORTEST_SPLICE, _LONGEST_SPLICE = 60, 500


def cases_of(
    texts: Sequence[CodedText], edits: int, limit: int | None = None
) -> Iterator[list[Case]]:
    """Each essay whole, and then with the flaws that have been given least often so far.

    The order is mixed, and always the same. Every text may lend words, whatever the `limit`.
    """
    mixer, given = random.Random(0), Counter[Flaw]()
    for text in mixer.sample(texts, len(texts))[:limit]:
        donors = mixer.sample(texts, len(texts))
        fit = text.kind == "argues" and _where(text, "T") and _closing(text)
        possible = {f: edit for f, make in _MAKERS.items() if fit and (edit := make(text, donors))}
        chosen = sorted(possible, key=given.__getitem__)[:edits]
        given.update(chosen)
        yield [Case(text), *(Case(_edited(text, possible[flaw]), flaw) for flaw in chosen)]


def paragraph_around(text: CodedText, index: int) -> range:
    """The spans that share a paragraph with this one."""

    def joined(before: int) -> bool:
        return "\n" not in text.text[text.spans[before].end : text.spans[before + 1].start]

    first = last = index
    while first and joined(first - 1):
        first -= 1
    while last + 1 < len(text.spans) and joined(last):
        last += 1
    return range(first, last + 1)


def _edited(source: CodedText, edit: _Edit) -> CodedText:
    text, spans, done, gap = "", [], 0, ""
    for index, (start, end, code) in enumerate(source.spans):
        # Where a span goes, the wider of the gaps around it stays.
        gap, done = max(gap, source.text[done:start], key=lambda g: (g.count("\n"), len(g))), end
        for words, own in edit.get(index, [(source.text[start:end], code)]):
            text += (gap or _paragraph_break(source)) if text else gap.lstrip()
            spans.append(CodedSpan(len(text), len(text + words), own))
            text, gap = text + words, ""
    return replace(source, text=text + source.text[done:], spans=tuple(spans))


def _paragraph_break(text: CodedText) -> str:
    return "\n\n" if "\n\n" in text.text else "\n"


def _where(text: CodedText, letters: str) -> list[int]:
    return [index for index, span in enumerate(text.spans) if span.code[0] in letters]


def _words(text: CodedText, index: int) -> str:
    return text.text[text.spans[index].start : text.spans[index].end]


def _closing(text: CodedText) -> list[int]:
    ending = takewhile(lambda i: text.spans[i].code[0] in "ZO", reversed(range(len(text.spans))))
    return sorted(index for index in ending if text.spans[index].code[0] == "Z")


def _without(indices: Sequence[int]) -> _Edit:
    return dict.fromkeys(indices, ())


def _foreign(text: CodedText, donors: Sequence[CodedText], code: str) -> str | None:
    # Of texts that name no topic, as of one corpus on one prompt, none may lend to another.
    others = (donor for donor in donors if donor.topic != text.topic)
    found = (_words(d, i) for d in others for i, span in enumerate(d.spans) if span.code == code)
    return next((w for w in found if _SHORTEST_SPLICE <= len(w) <= _LONGEST_SPLICE), None)


def _no_thesis(text: CodedText, _: Sequence[CodedText]) -> _Edit | None:
    """Each restatement goes too."""
    stating = [i for i, span in enumerate(text.spans) if span.states_position]
    return _without(stating) if len(text.spans) - len(stating) >= 4 else None


def _bare_claim(text: CodedText, _: Sequence[CodedText]) -> _Edit | None:
    for index in _where(text, "C"):
        paragraph = paragraph_around(text, index)
        codes = [text.spans[i].code for i in paragraph]
        following = text.spans[paragraph.stop : paragraph.stop + 1]
        alone = all(span.code[0] != "D" for span in following)
        if paragraph.start and codes[0] == "C" and set(codes[1:]) == {"D"} and alone:
            return _without(paragraph[1:])
    return None


def _no_evidence(text: CodedText, donors: Sequence[CodedText]) -> _Edit | None:
    return _without(_where(text, "DS")) if _bare_claim(text, donors) else None


def _no_answer(text: CodedText, _: Sequence[CodedText]) -> _Edit | None:
    """A counter claim must stand in the body, where the thesis does not answer it."""
    past_thesis = paragraph_around(text, _where(text, "T")[0]).stop
    answered = _where(text, "R") and any(index >= past_thesis for index in _where(text, "K"))
    return _without(_where(text, "RS")) if answered else None


def _no_other_side(text: CodedText, _: Sequence[CodedText]) -> _Edit | None:
    return _without(_where(text, "KQRS")) if _where(text, "KQ") and _where(text, "C") else None


def _foreign_evidence(text: CodedText, donors: Sequence[CodedText]) -> _Edit | None:
    backing = [i for i in _where(text, "D") if i and text.spans[i - 1].code == "C"]
    words = _foreign(text, donors, "D")
    return {backing[len(backing) // 2]: [(words, "D!")]} if backing and words else None


def _foreign_counter_claim(text: CodedText, donors: Sequence[CodedText]) -> _Edit | None:
    """It takes the place of any true one, as a paragraph before the conclusion."""
    first, words = _closing(text)[0], _foreign(text, donors, "K")
    if not words or paragraph_around(text, first).start != first or not _where(text, "C"):
        return None
    kept = _words(text, first), text.spans[first].code
    return {**_without(_where(text, "KQRS")), first: [(words, "K!"), kept]}


def _turned(text: CodedText, words: str) -> _Edit:
    first, *rest = _closing(text)
    return {**_without(rest), first: [(words, "Z~")]}


def _opposite_conclusion(text: CodedText, _: Sequence[CodedText]) -> _Edit | None:
    words = f"In conclusion, {text.opposite[:1].lower()}{text.opposite[1:]}"
    return _turned(text, words) if text.opposite else None


def _other_camp(text: CodedText, donors: Sequence[CodedText]) -> _Edit | None:
    for donor in donors:
        if donor.topic == text.topic and donor.camp == -text.camp != 0:
            closing = _closing(donor)
            if any(donor.spans[index].states_position for index in closing):
                return _turned(text, " ".join(_words(donor, index) for index in closing))
    return None


_MAKERS: dict[Flaw, _Maker] = {
    Flaw.NO_THESIS: _no_thesis,
    Flaw.BARE_CLAIM: _bare_claim,
    Flaw.NO_ANSWER: _no_answer,
    Flaw.NO_OTHER_SIDE: _no_other_side,
    Flaw.FOREIGN_EVIDENCE: _foreign_evidence,
    Flaw.OPPOSITE_CONCLUSION: _opposite_conclusion,
    Flaw.FOREIGN_COUNTER_CLAIM: _foreign_counter_claim,
    Flaw.NO_EVIDENCE: _no_evidence,
    Flaw.OTHER_CAMP: _other_camp,
}
