"""Times plain greedy decoding for as many tokens as the human graphs take in each form.

Time depends on the number of tokens alone, so this needs no adapter trained for each form.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import torch

from argls.generator.base import base_folder, load_base, vocabulary_of
from argls.generator.scheme import Form
from argls.training.generator.examples import fitted, pairs_of, texts_of
from argls.training.generator.recipe import Recipe


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--base", default="google/flan-t5-small")
    parser.add_argument("--texts", type=int, default=20)
    arguments = parser.parse_args()
    folder = base_folder(arguments.base, print)
    marks, model = vocabulary_of(folder), load_base(folder).eval()
    texts = texts_of(arguments.corpus, "test", by_paragraph=False)[: arguments.texts]
    scheme = fitted(replace(Recipe("").scheme("text"), abridged=True), texts, marks)
    tokens, seconds = Counter[Form](), dict.fromkeys(Form, 0.0)
    for text in texts:
        for form in Form:
            for pair in pairs_of(text, replace(scheme, form=form), marks):
                size, began = len(pair.target), time.process_time()
                model.generate(
                    torch.tensor([pair.prompt]), min_new_tokens=size, max_new_tokens=size
                )
                seconds[form] += time.process_time() - began
                tokens[form] += size
    for form in Form:
        saved = 1 - seconds[form] / seconds[Form.FULL]
        print(f"{form:<12}{tokens[form] / len(texts):6.0f} tokens, {saved:4.0%} of the time saved")


if __name__ == "__main__":
    main()
