"""Finds the T5 model under an adapter. Fetching it is the only use of the network in argls."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from argls.errors import ModelError
from argls.generator.vocabulary import Vocabulary

_FILES = ["*.json", "*.safetensors"]


def base_folder(name: str, on_note: Callable[[str], None]) -> Path:
    """An absolute path, or a model of the Hugging Face hub, which is fetched only once.

    A relative path is none, so that no folder among students' files can stand in for a model.
    """
    from huggingface_hub import snapshot_download

    if Path(name).is_absolute():
        if not Path(name).is_dir():
            raise ModelError(f"{name}: there is no such folder for the base model")
        return Path(name)
    with suppress(OSError, ValueError):
        folder = Path(snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
        if _is_whole(folder):
            return folder
    on_note(f"Fetching {name} from the Hugging Face hub, this once. No text of yours is sent.")
    try:
        folder = Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # The hub's client passes on whatever its HTTP library raises.
        raise ModelError(f"{name} cannot be fetched: {error}") from error
    if not _is_whole(folder):
        raise ModelError(f"{name} lacks safetensors weights or a tokenizer.json")
    return folder


def remove_partial_download(name: str) -> None:
    """The hub's client does so itself, unless its process is killed."""
    with suppress(ImportError, OSError):
        from huggingface_hub.constants import HF_HUB_CACHE

        blobs = Path(HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "blobs")
        for partial in blobs.glob("*.incomplete"):
            partial.unlink()


def vocabulary_of(folder: Path) -> Vocabulary:
    from tokenizers import Tokenizer

    try:
        return Vocabulary(Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8")))
    except OSError as error:
        raise ModelError(f"{folder}: no T5 model, since it has no tokenizer.json") from error


def load_base(folder: Path, **options: Any) -> Any:
    import transformers

    keep_peft_offline()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        # By default, transformers would fetch native code for a GPU from the hub, and run it.
        return transformers.T5ForConditionalGeneration.from_pretrained(
            folder, use_safetensors=True, use_kernels=False, **options
        )
    except (OSError, ValueError, RuntimeError) as error:
        raise ModelError(f"{folder}: cannot be loaded as T5: {error}") from error


def keep_peft_offline() -> None:
    """peft imports bitsandbytes, which on some processors then fetches native code from the hub.

    It does without, if it cannot import the package that does the fetching.
    """
    logging.getLogger("bitsandbytes").setLevel(logging.ERROR)
    kernels = sys.modules.get("kernels")
    sys.modules["kernels"] = None  # type: ignore[assignment]
    try:
        with suppress(ImportError):
            import_module("bitsandbytes")
    finally:
        del sys.modules["kernels"]
        if kernels:
            sys.modules["kernels"] = kernels


def _is_whole(folder: Path) -> bool:
    return any(folder.glob("*.safetensors")) and (folder / "tokenizer.json").exists()
