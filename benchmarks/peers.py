"""What the server's speed is set beside."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from argls.prose import Syntax, read_prose
from argls.tagger.chunks import Chunk
from argls.tagger.graphs import Graphs
from argls.tagger.model import SHIPPED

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


def bare_encoder() -> Callable[[str], Callable[[], object]]:
    """The floor: for a paragraph, one pass of the shipped encoder with its input made ready."""
    graphs = Graphs(SHIPPED, threads=2)  # as in the server

    def ready(paragraph: str) -> Callable[[], object]:
        wording = read_prose(paragraph, Syntax.PLAIN).paragraphs[0].wording
        inputs = graphs.reader.read(Chunk(wording.words, wording.sentence_starts), ())
        feed = {field.name: getattr(inputs, field.name) for field in fields(inputs)}
        return lambda: graphs._encoder.run(None, feed)

    return ready
