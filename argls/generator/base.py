"""Finds the T5 model under an adapter. Fetching it is the only use of the network in argls."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from argls.errors import ModelError
from argls.generator.vocabulary import Vocabulary

_FILES = ["*.json", "*.safetensors"]


def base_folder(name: str, tell: Callable[[str], None]) -> Path:
    """A folder as it is, or a model of the Hugging Face hub, which is fetched only once."""
    from huggingface_hub import snapshot_download

    if Path(name).is_dir():
        return Path(name)
    try:
        folder = Path(snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
        if any(folder.glob("*.safetensors")) and (folder / "tokenizer.json").exists():
            return folder
    except (OSError, ValueError):
        pass
    tell(f"Fetching {name} from the Hugging Face hub, this once. No text of yours is sent.")
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # The hub's client passes on whatever its HTTP library raises.
        raise ModelError(f"{name} is no folder, and cannot be fetched: {error}") from error


def vocabulary_of(folder: Path) -> Vocabulary:
    from tokenizers import Tokenizer

    try:
        return Vocabulary(Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8")))
    except OSError as error:
        raise ModelError(f"{folder}: no T5 model, since it has no tokenizer.json") from error


def load_base(folder: Path, **options: Any) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return transformers.T5ForConditionalGeneration.from_pretrained(
            folder, use_safetensors=True, **options
        )
    except (OSError, ValueError, RuntimeError) as error:
        raise ModelError(f"{folder}: cannot be loaded as T5: {error}") from error
