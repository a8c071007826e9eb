"""Says whose each file of a class is: by the platform's id, or else by its path."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import NamedTuple

from argls.annotations.signatures import boilerplate_of, resemblance
from argls.classes.names import Title, nfc, shared_start, title_of
from argls.classes.platforms import Named, named_by_platform

RELATED = 0.1
"""The least resemblance of two drafts of one essay."""
CLOSELY_RELATED = 0.3
"""The same, where the files' names leave it open. About half of each is then in the other."""
_GROUP = re.compile(
    r"(?:late|extra)(?:[\s_-]+\w+)?"
    r"|(?:period|section|class|group|block|hour|year|set|p)[\s_-]*(?:\d+[a-z]?|[a-z]\b)"
    r"|\d+\w* (?:period|hour|block)|(?:essay|(?:re)?submission|submitted file|download)s?",
    re.IGNORECASE,
)
_AGAIN = re.compile(r"\s*\(\d+\)$")
_MOST_TITLES, _MOST_COPIES = 3, 4


class Contents(NamedTuple):
    digest: bytes
    fingerprint: bytes
    signature: bytes
    words: int


class File(NamedTuple):
    name: PurePath
    contents: Contents | None = None
    """None if it cannot be read."""
    archive_steps: int = 0
    """How many first steps of its name stand for an archive inside the class's folder."""


@dataclass(frozen=True)
class Author:
    """Whose one file is, and which of that student's files."""

    key: str
    name: str
    title: Title
    person: str = ""
    attempt: str = ""
    upload: int = 0
    certain: bool = False
    """A platform or a folder of their own names the student, and not the file's name."""

    @property
    def anonymous(self) -> bool:
        """Nothing says whose it is, as with `Untitled document`."""
        return self.key.startswith("?")


def authors_of(
    files: Sequence[File], receipts: Mapping[PurePath, tuple[str, str]] | None = None
) -> list[Author]:
    platform = named_by_platform([file.name for file in files], receipts or {})
    paths = _unpacked(files, platform)
    folders = {
        index: path.parts[: len(path.parts) - len(files[index].name.parts) + len(named.folder)]
        for index, (path, named) in enumerate(zip(paths, platform, strict=True))
        if named
    }
    wrapper = len(shared_start(list(folders.values())))
    authors = {
        index: Author(
            "/".join((*folders[index][wrapper:], named.id)),
            named.name,
            title_of(PurePath(named.file).stem),
            named.person,
            named.attempt,
            named.upload,
            certain=True,
        )
        for index, named in enumerate(platform)
        if named
    }
    rest = [index for index in range(len(files)) if index not in authors]
    by_path = _by_path([files[index]._replace(name=paths[index]) for index in rest])
    authors |= zip(rest, by_path, strict=True)
    return [authors[index] for index in range(len(files))]


def without_copy_number(name: str) -> str:
    """A browser calls a second download `submissions (1).zip`."""
    return _AGAIN.sub("", nfc(name).removesuffix(".zip"))


def _unpacked(files: Sequence[File], platform: Sequence[Named | None]) -> list[PurePath]:
    """The names, with an archive or a second download laid over the folder that has its files."""
    paths = [PurePath(nfc(str(file.name))) for file in files]
    bundles = defaultdict(list)
    for index, (path, file) in enumerate(zip(paths, files, strict=True)):
        again = len(path.parts) > 1 and bool(_AGAIN.search(path.parts[0]))
        if steps := file.archive_steps or int(again):
            bundles[path.parts[:steps]].append(index)
    twins = defaultdict(list)
    for index, file in enumerate(files):
        if file.contents:
            twins[paths[index].name, file.contents.fingerprint].append(index)
    for bundle, inside in bundles.items():
        homes = Counter[tuple[str, ...]]()
        for index in inside:
            inner, contents = paths[index].parts[len(bundle) :], files[index].contents
            for twin in twins[inner[-1], contents.fingerprint] if contents else ():
                home = paths[twin].parts[: -len(inner)]
                # Two students' own archives may both hold the same `essay.docx`.
                generic = len(inner) == 1 and title_of(paths[index].stem).generic
                telling = platform[index] or not generic
                if paths[twin].parts[-len(inner) :] == inner and home != bundle and telling:
                    download = without_copy_number(bundle[-1])
                    again = bool(home) and without_copy_number(home[-1]) == download
                    homes[home] += 2 if platform[index] or again else 1
        for home, evidence in homes.most_common(1):
            for index in inside if evidence > 1 else ():
                paths[index] = PurePath(*home, *paths[index].parts[len(bundle) :])
    return paths


def _by_path(files: Sequence[File]) -> list[Author]:
    titles, folders = [], []
    for file in files:
        # `ann/draft 2/essay.docx` is Ann's second draft.
        steps = [(step, title_of(step)) for step in file.name.parts[:-1]]
        title = title_of(file.name.stem)
        ranks = [named.rank for _, named in steps if not named.words]
        titles.append(title._replace(rank=ranks[-1]) if ranks else title)
        steps = [(step, named) for step, named in steps if named.words]
        # `ann/Essay/` is Ann's folder too.
        steps = steps[:-1] if steps[1:] and steps[-1][1].generic else steps
        folders.append(tuple(step for step, _ in steps))
    shared = len(shared_start(folders))
    if shared and len(set(folders)) == 1 and all(title.generic for title in titles):
        shared -= 1
    folders = [folder[shared:] for folder in folders]
    own = _own_folders(files, folders, titles)
    # Google Classroom writes "Name - Title".
    halves = [file.name.stem.partition(" - ") for file in files]
    openings, endings = ({title_of(h[side]).key for h in halves if h[1]} for side in (0, 2))
    untitled = {title.key for title, half in zip(titles, halves, strict=True) if not half[1]}
    titled = len(openings) >= len(endings) and 2 * len(openings) > len(untitled)
    leaves = Counter(folder[-1] for folder in own)
    authors = []
    for file, folder, title, half in zip(files, folders, titles, halves, strict=True):
        if folder in own:
            # Teams has `First Last/Assignment`.
            is_assignment = leaves[folder[-1]] > max(1, len(own) / 2) and folder[1:]
            name = folder[-2] if is_assignment else folder[-1]
            authors.append(Author("/".join(folder) + "/", name, title, certain=True))
        elif title.generic:
            authors.append(Author("?" + "/".join((*folder, file.name.name)), file.name.stem, title))
        else:
            opening = title_of(half[0])
            student = opening if titled and not opening.generic else title
            authors.append(Author("/".join((*folder, student.key)), student.words, title))
    return _told_apart(files, folders, authors)


def _own_folders(
    files: Sequence[File], folders: Sequence[tuple[str, ...]], titles: Sequence[Title]
) -> set[tuple[str, ...]]:
    """Those that hold one student's files, and not a group's."""
    telling: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for folder, title in zip(folders, titles, strict=True):
        telling[folder] |= set() if title.generic else {title.key}
    loose = len(telling.pop((), ()))
    sizes = {f: len(names) for f, names in telling.items() if not _GROUP.fullmatch(f[-1])}
    # In `p1/essay.docx`, p1 is a pupil.
    unnamed = {folder for folder, names in telling.items() if not names}
    small = sum(size <= 1 for size in sizes.values())
    usual = small >= max(len(sizes) - small, loose)
    own = unnamed | {folder for folder, size in sizes.items() if usual and size <= _MOST_TITLES}
    # In `period 1`, two files called `Untitled document` are two students'.
    doubtful = unnamed - (sizes.keys() if usual and len(telling) > 1 else set())
    essays = defaultdict(list)
    for file, folder, title in zip(files, folders, titles, strict=True):
        if folder in doubtful and not title.attachment:
            essays[folder].append(file)
    return own - {folder for folder, held in essays.items() if _are_rivals(held, CLOSELY_RELATED)}


def _told_apart(
    files: Sequence[File], folders: Sequence[tuple[str, ...]], authors: Sequence[Author]
) -> list[Author]:
    """Two like names are two students, unless they can be drafts or copies of one essay."""
    groups, apart = defaultdict(list), list(authors)
    for index, author in enumerate(authors):
        if not author.certain and not author.title.attachment:
            groups[author.key, author.title.key].append(index)
    boilerplate = boilerplate_of(
        (author.key, file.contents.signature)
        for author, file in zip(authors, files, strict=True)
        if file.contents
    )
    for (student, title), group in groups.items():
        # `Uniforms.docx` and `Uniforms (1).docx` may be named after the assignment.
        stages = {authors[index].title.rank[0] for index in group}
        numbered = student.rpartition("/")[2] == title and len(stages) == 1
        crowd = numbered and len(group) > max(_MOST_COPIES, len(files) / 2)
        least = CLOSELY_RELATED if numbered else RELATED
        if crowd or _are_rivals([files[index] for index in group], least, boilerplate):
            for index in group:
                name = files[index].name
                key = "?" + "/".join((*folders[index], name.name))
                apart[index] = replace(authors[index], key=key, name=name.stem)
    return apart


def _are_rivals(files: Sequence[File], least: float, boilerplate: Set[int] = frozenset()) -> bool:
    """Whether they are not all drafts of one essay, each of which resembles another."""
    names = {str(file.name) for file in files}
    if len({name.casefold() for name in names}) < len(names):
        return True
    rest = {file.contents.signature for file in files if file.contents}
    reached = [rest.pop()] if rest else []
    while reached:
        draft = reached.pop()
        reached += (near := {s for s in rest if resemblance(draft, s, boilerplate) >= least})
        rest -= near
    return len(names) > 1 and bool(rest)
