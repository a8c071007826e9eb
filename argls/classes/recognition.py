"""Says which known class a folder or an archive is, whatever it is called now.

The same students hand in many assignments, and a platform calls each download `submissions.zip`.
So neither the students nor the place is enough. It is the same class when most of its students have
a file that they had before or, in the same place, a draft of one.
"""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from argls.annotations.paths import has_no_rival, is_there
from argls.annotations.register import Member, Register
from argls.annotations.signatures import boilerplate_of, resemblance
from argls.classes.students import Author, Contents, without_copy_number

_REVISED = 0.2
"""The least resemblance of a draft to the one before. A shared passage may give less by itself."""


def recognise(
    root: bytes, files: Sequence[tuple[Author, Contents]], register: Register
) -> list[str]:
    """The classes that it is, likeliest first. A late download may have been opened by itself."""
    handed_in, classes = defaultdict(list), defaultdict[str, list[Member]](list)
    for author, contents in files:
        handed_in[author.key].append(contents)
    for member in register.members():
        classes[member.class_id].append(member)
    anonymous, places = {a.key for a, _ in files if a.anonymous}, register.places()
    boilerplate = boilerplate_of((a.key, contents.signature) for a, contents in files)
    # Each download numbers the files of one name afresh.
    nameless = {contents.digest for a, contents in files if a.anonymous}
    ranked = []
    for class_id, members in classes.items():
        common, same, related = set(), set(), set()
        for member in (member for member in members if member.student in handed_in):
            common.add(member.student)
            digests = {file.digest for file in register.files_of(member.submission)}
            if member.student in anonymous and digests & nameless:
                same.add(member.student)
            for draft in register.drafts_of(member.submission):
                for new in handed_in[member.student]:
                    if new.fingerprint == draft.fingerprint or new.digest in digests:
                        same.add(member.student)
                    elif resemblance(new.signature, draft.signature, boilerplate) >= _REVISED:
                        related.add(member.student)
        sizes = len(handed_in), len({member.student for member in members})
        own = [place for place, name in places.items() if name == class_id]
        here, gone = root in own, not any(map(is_there, own))
        if not common or (2 * len(common) < min(sizes) and not (here and same)):
            continue
        # After `class` is renamed, `class/ann` is not `moved/bob`, whatever the two hold.
        if gone and len(common) == 1:
            gone = all(has_no_rival(*map(Path, map(os.fsdecode, (p, root)))) for p in own)
        if here:
            fits = 2 * len(same | related) >= len(common)
        elif gone or any(_is_download_of(root, place) for place in own):
            fits = 2 * len(same | (related - anonymous)) >= len(common)
        else:
            # One `essay.docx` in another folder may be another student's copy.
            fits = 2 * len(same) >= len(common) and (len(same) > 1 or bool(same - anonymous))
        if fits:
            ranked.append((len(same), here, len(related), class_id))
    return [class_id for *_, class_id in sorted(ranked, reverse=True)]


def classes_near(root: bytes, register: Register) -> set[str]:
    """Those that a teacher might take it for, by its name alone."""
    return {name for place, name in register.places().items() if _is_download_of(root, place)}


def _is_download_of(one: bytes, other: bytes) -> bool:
    first, second = (Path(os.fsdecode(place)) for place in (one, other))
    names = {without_copy_number(place.name) for place in (first, second)}
    return first.parent == second.parent and len(names) == 1
