"""Greedy decoding within the grammar, checking many drafted tokens in each pass.

The grammar drafts the tokens that it expects, which are mostly copied from the source. The model
reads the whole draft at once. Its choices are taken up to the first that differs from the draft,
so the result is that of choosing one token at a time.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import torch
from torch import Tensor

from argls.argument.graph import Graph
from argls.generator.grammar import Choice, Grammar
from argls.generator.vocabulary import Tokens

DRAFT = 32
"""On a CPU, a pass over this many tokens takes about twice as long as a pass over one."""


class Decoded(NamedTuple):
    tokens: Tokens
    graph: Graph[str]


@torch.inference_mode()
def decode(model: Any, grammar: Grammar, draft: int = DRAFT) -> Decoded:
    prompt = grammar.marks.prompt(grammar.scheme.name, grammar.window.ids)
    encoded = model.encoder(input_ids=torch.tensor([prompt], device=model.device))[0]
    scale = model.config.d_model**-0.5 if model.config.scale_decoder_outputs else 1.0
    taken: list[int] = []
    chances: dict[int, float] = defaultdict(lambda: 1.0)
    cache = None
    while isinstance(ahead := _draft(grammar, taken, draft), list):
        fed = [taken[-1] if taken else model.config.decoder_start_token_id]
        fed += [choice.guess for choice in ahead[:-1]]
        output = model.decoder(
            input_ids=torch.tensor([fed], device=model.device),
            encoder_hidden_states=encoded,
            cache=cache,
            use_cache=True,
        )
        cache, unread = output.cache, len(fed)
        for choice, state in zip(ahead, output.last_hidden_state[0] * scale, strict=True):
            token, chance = _choose(choice, state, model.lm_head.weight, grammar.scheme.link_bonus)
            taken.append(token)
            unread -= 1
            if choice.typing is not None:
                chances[choice.typing] *= chance
            if token != choice.guess:
                break
        cache.crop(-unread)
    spans = tuple(replace(span, confidence=round(chances[span.start], 3)) for span in ahead.spans)
    return Decoded(tuple(taken), replace(ahead, spans=spans))


def _draft(grammar: Grammar, taken: Sequence[int], size: int) -> list[Choice] | Graph[str]:
    """The next choices if each guess comes true, or the graph once the walk is over."""
    walk, ahead = grammar.walk(), list[Choice]()
    try:
        choice = next(walk)
        for token in taken:
            choice = walk.send(token)
        while len(ahead) < size:
            ahead.append(choice)
            choice = walk.send(choice.guess)
    except StopIteration as over:
        graph: Graph[str] = over.value
        return ahead or graph
    return ahead


def _choose(choice: Choice, state: Tensor, table: Tensor, bonus: float) -> tuple[int, float]:
    if len(choice.allowed) == 1:
        return choice.guess, 1.0
    allowed = sorted(choice.allowed)
    logits = (table[allowed] @ state).float()
    if choice.link in allowed:
        logits[allowed.index(choice.link)] += bonus
    chance, best = logits.softmax(0).max(0)
    return allowed[int(best)], float(chance)
