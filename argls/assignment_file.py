"""Writes the `argls.toml` that a teacher starts an assignment from."""

import tomllib
from pathlib import Path

from argls.errors import InputError
from argls.prose.files import read_text, write_file
from argls.settings import FILE_NAME, nearest_settings_file

_START = """\
# What you fill in here becomes a row of the checklist, for every essay in or below this folder.
# A 0 or an empty "" asks for nothing.
[assignment]

# The question that the essays answer, such as "Should school start later?"
prompt = ""

# How many reasons, and how many different cited sources.
reasons = 0
sources = 0

# The length of the essay, without its title and its list of references.
min_words = 0
max_words = 0

# An essay that argues is asked for the other side. Take away the # below to ask every essay for
# it, or write false to ask none.
# other_side = true

# Comments that you often make. Each is offered as a quick fix.
comments = [
    "How does this show your point? Spell out the link.",
    "Where does this come from? Name your source.",
    "Can you give an example?",
]
"""


def start_assignment(folder: Path) -> Path:
    """The folder's file, with an assignment in it. One that has an assignment is left as it is.

    A new file hides any in the folders above, and so starts as a copy of the one that applied.
    """
    if not folder.is_dir():
        raise InputError(f"{folder}: is no folder")
    path, applying = folder / FILE_NAME, nearest_settings_file(folder.absolute())
    try:
        before = read_text(applying) if applying else ""
        table = tomllib.loads(before)
    except (InputError, ValueError, RecursionError) as error:
        raise InputError(f"{applying} must be mended first: {error}") from error
    inner = table.get("argls")
    if "assignment" in table or (isinstance(inner, dict) and "assignment" in inner):
        if not path.exists():
            write_file(path, before.encode())
        return path
    newline = "\r\n" if "\r\n" in before else "\n"
    opening = before.rstrip() + 2 * newline if before.strip() else ""
    write_file(path, (opening + _START.replace("\n", newline)).encode())
    return path
