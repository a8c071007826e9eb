"""How Canvas, Moodle, Blackboard, Brightspace and Teams name the files of a download."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import PurePath
from typing import NamedTuple

from argls.classes.names import nfc, shared_start

_MOODLE = re.compile(
    r"(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext|[a-z]+)_?/?(?P<file>.*)"
)
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anon>anon_[A-Za-z0-9]{5})"
    r"|(?P<name>[^\W\d_][^\s_/]*(?:_[^\W\d_][^\s\d_/]*)*?)_(?:late_|LATE_)?(?P<id>\d+))"
    r"_(?:(?P<upload>\d{3,})_(?P<file>[^/]*?)(?:-\d+)?(?P<suffix>\.[^./]*)?|(?P<typed>(?:text|link)\.html))"
)
_BLACKBOARD = re.compile(
    r"(?P<id>[^/]+_[^/]+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>[^/]*)|\.txt)"
)
_BRIGHTSPACE = re.compile(
    r"(?P<user>\d+)-(?P<folder>\d+) ?- ?(?P<name>[^/]+?) ?- "
    r"(?P<time>[^/-]*\d{4}[^/-]*?)(?:/| - )(?P<file>.*)"
)
_TEAMS = re.compile(
    r"(?P<state>Submitted|Working) files/(?P<name>[^/]+)/(?P<assignment>[^/]+)/"
    r"(?:Version (?P<version>\d+)/)?(?P<file>.*)"
)


class Named(NamedTuple):
    id: str
    """Tells this student from all others. It holds the assignment too, if the name does."""
    name: str
    file: str
    """What the student called it."""
    person: str = ""
    """The same in the downloads of other assignments, on a platform that has such an id."""
    attempt: str = ""
    """Sorts by time."""
    upload: int = 0
    folder: tuple[str, ...] = ()
    """The steps before the platform's part of the path."""


def named_by_platform(
    files: Sequence[PurePath], receipts: Mapping[PurePath, tuple[str, str]]
) -> list[Named | None]:
    """`receipts` has the name and the user name that each of Blackboard's states."""
    names = [_named(file) for file in files]
    # Canvas gives no two files one number, so these only look like its names.
    uploads = Counter(
        n[0] for n in {((n.id, n.upload), n.name, n.file) for n in names if n and n.upload}
    )
    names = [None if n and uploads[n.id, n.upload] > 1 else n for n in names]
    attempts = {n.id: n for n in names if n and n.id.startswith("blackboard:")}
    stated = {n.id: receipts[f] for f, n in zip(files, names, strict=True) if n and f in receipts}
    users = _user_names({key: named.name for key, named in attempts.items()}, stated)
    for index, named in enumerate(names):
        if named and named.id in attempts:
            name, user = stated.get(named.id) or (users[named.id],) * 2
            names[index] = named._replace(name=nfc(name), person=user)
    return names


def is_unsubmitted(file: PurePath) -> bool:
    """Teams also has what students are still working on."""
    found = _TEAMS.search(file.as_posix())
    return bool(found and found["state"] == "Working")


def _named(file: PurePath) -> Named | None:
    steps = nfc(file.as_posix()).split("/")
    for at in range(len(steps)):
        if named := _named_from("/".join(steps[at:])):
            return named._replace(folder=tuple(steps[:at]))
    return None


def _named_from(path: str) -> Named | None:
    if found := _MOODLE.fullmatch(path):
        blind = found["name"] == "Participant"
        name = f"Participant {found['id']}" if blind else found["name"]
        return Named(f"moodle:{found['id']}", name, found["file"])
    if found := _BLACKBOARD.fullmatch(path):
        file = found["file"] or "text.txt"
        return Named(f"blackboard:{found['id']}", found["id"], file, attempt=found["time"])
    if found := _BRIGHTSPACE.fullmatch(path):
        key = f"brightspace:{found['user']}-{found['folder']}"
        return Named(key, found["name"], found["file"], found["user"], _sortable(found["time"]))
    if found := _TEAMS.fullmatch(path):
        key, attempt = f"teams:{found['name']}/{found['assignment']}", found["version"] or "0"
        return Named(key, found["name"], found["file"], attempt=attempt.zfill(6))
    if found := _CANVAS.fullmatch(path):
        user = found["anon"] or found["id"]
        file = found["typed"] or found["file"] + (found["suffix"] or "")
        name = found["anon"] or found["name"]
        # The 2026 of `ann_2026_0302_essay.docx` is nobody's id.
        user = f"{name}_{user}" if re.fullmatch(r"\d\d?|20\d\d(?:\d{4})?", user) else user
        return Named(f"canvas:{user}", name, file, user, upload=int(found["upload"] or 0))
    return None


def _user_names(
    prefixes: Mapping[str, str], stated: Mapping[str, tuple[str, str]]
) -> dict[str, str]:
    """Both the assignment's name and a user name may hold the `_` that stands between them."""
    assignments = [prefixes[key].removesuffix(user) for key, (_, user) in stated.items()]
    shared = shared_start([prefix.split("_")[:-1] for prefix in prefixes.values()])
    if len(prefixes) > 1:
        assignments.append("".join(f"{step}_" for step in shared))

    def user_of(prefix: str) -> str:
        users = (prefix[len(a) :] for a in assignments if a and prefix.startswith(a))
        return next(filter(None, users), prefix.partition("_")[2])

    return {key: user_of(prefix) for key, prefix in prefixes.items()}


def _sortable(time: str) -> str:
    for form in ("%b %d, %Y %I%M %p", "%d %B %Y %I%M %p", "%d %b %Y %H%M"):
        with suppress(ValueError):
            padded = re.sub(r"(?<= )(?=\d{3}\b)", "0", " ".join(time.split()))
            return datetime.strptime(padded, form).isoformat()
    return ""
