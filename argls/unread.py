"""What a reader had to skip, although it may hold prose."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Unread:
    what: str
    """Such as "page 3". It may quote the document, such as the name of a file."""
    cause: str
    """Such as "it is a picture"."""

    @property
    def message(self) -> str:
        return f"argls did not read {self.what}: {self.cause}."
