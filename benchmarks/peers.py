"""What the server's speed is set beside."""

from collections.abc import Callable
from pathlib import Path

HARPER = ("node", str(Path(__file__).parent / "harper" / "shim.mjs"))
_BERT = "google-bert/bert-base-uncased"


def whole_essay_bert() -> Callable[[str], object]:
    """The paper's approach, less its heads: float32 BERT-base over the text, on all cores."""
    import torch
    from transformers import AutoTokenizer, BertModel, logging

    logging.set_verbosity_error()
    tokenizer, model = AutoTokenizer.from_pretrained(_BERT), BertModel.from_pretrained(_BERT)

    @torch.inference_mode()
    def run(text: str) -> object:
        windows = torch.tensor([tokenizer(text).input_ids]).split(512, 1)
        return [model(window) for window in windows]

    return run
