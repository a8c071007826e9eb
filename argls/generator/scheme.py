"""What an adapter knows: its schemes of labels, and the form in which it writes them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Literal

from argls.errors import InputError, ModelError
from argls.folders import shipped_model

SHIPPED = shipped_model("generator")
DESCRIPTION = "schemes.json"


class Form(StrEnum):
    FULL = "full"
    """The paper's: the whole text, with each component in brackets."""
    COMPONENTS = "components"
    """The paper's, without the text between the components."""
    BRIEF = "brief"
    """Each stretch of the text with its type, and then the links by their opening words."""


@dataclass(frozen=True)
class Scheme:
    name: str
    types: tuple[str, ...]
    links: tuple[tuple[str, str, str], ...]
    """The links that its corpus has: the source's type, the link's, and the target's."""
    parents: int
    """The most links from one component."""
    window: int
    """The most tokens to read at once."""
    form: Form = Form.BRIEF
    repeated: bool = False
    """In the paper's forms, a component is written once for each of its parents."""
    abridged: bool = False
    """In the brief form, one mark stands for the rest of a sentence."""
    by_paragraph: bool = False
    link_bonus: float = 0.0
    """Added to the logit of starting a link."""


@dataclass(frozen=True)
class Description:
    base: str
    """The T5 model that the adapter belongs to: its name on the Hugging Face hub, or a folder."""
    schemes: Mapping[str, Scheme]
    format: Literal[1] = 1

    @staticmethod
    def read(adapter: Path) -> "Description":
        import cattrs

        try:
            return cattrs.structure(json.loads((adapter / DESCRIPTION).read_bytes()), Description)
        except OSError as error:
            raise ModelError(f"{adapter}: no adapter from `argls train generator`") from error
        except (ValueError, TypeError, cattrs.BaseValidationError) as error:
            raise ModelError(f"{adapter / DESCRIPTION}: damaged, or of a newer format") from error

    def write(self, adapter: Path) -> None:
        import cattrs

        text = json.dumps(cattrs.unstructure(self), indent=1)
        (adapter / DESCRIPTION).write_text(text + "\n", encoding="utf-8")

    def scheme(self, name: str | None) -> Scheme:
        """The name may be left out where there is only one."""
        if name is None and len(self.schemes) == 1:
            return next(iter(self.schemes.values()))
        if name is None or name not in self.schemes:
            raise InputError(f"choose one of these schemes: {', '.join(self.schemes)}")
        return self.schemes[name]
