"""Failures that a user can act on. Each message is one line that names the cause."""

from collections.abc import Callable

Warn = Callable[[str], None]
"""Tells the user of a trouble that does not end the work."""

MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)
"""What reading JSON raises, if it has another shape than it should."""


class ArglsError(Exception):
    """The base of every error that argls raises on purpose."""

    code = "failed"
    """What kind it is, for an editor."""


class InputError(ArglsError):
    """A file, a text or a corpus cannot be used."""

    code = "input"


class ModelError(ArglsError):
    """A model is missing, damaged or of another format."""

    code = "model"


class StoreError(ArglsError):
    """A profile's corrections cannot be read or changed. They are left as they are."""

    code = "store"


class MissingExtraError(ArglsError):
    """An optional part of the install is needed. An editor may offer to fetch it."""

    code = "missing-extra"
    extra = ""
