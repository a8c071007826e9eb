"""The marks and labels of the annotated text, as tokens."""

from collections.abc import Sequence
from functools import cache

from tokenizers import Encoding, Tokenizer

from argls.errors import ModelError

Tokens = tuple[int, ...]
NO_TYPE = "none"
# A text's own marks become others of the same length. "<" would open "</s>".
_ESCAPES = str.maketrans("[]|\u00bb<", '()/"{')


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
        marks = ("\u2581[", "]", "\u2581|", "\u2581=", "\u2581\u00bb", "</s>")
        found = [token for token in map(tokenizer.token_to_id, marks) if token is not None]
        if len(found) < len(marks):
            raise ModelError("the base model lacks T5's vocabulary")
        self.open, self.close, self.bar, self.equals, self.rest, self.end = found
        self.label = cache(self._label)

    def of_words(self, words: Sequence[str]) -> Encoding:
        escaped = [word.translate(_ESCAPES) for word in words]
        return self.tokenizer.encode(escaped, is_pretokenized=True, add_special_tokens=False)

    def prompt(self, scheme: str, tokens: Tokens) -> Tokens:
        return (*self.label(f"{scheme}:"), *tokens, self.end)

    def text(self, tokens: Sequence[int]) -> str:
        pieces = (self.tokenizer.id_to_token(token) or "" for token in tokens if token != self.end)
        return " ".join("".join(pieces).replace("]", " ]").replace("\u2581", " ").split())

    def _label(self, name: str) -> Tokens:
        return tuple(self.of_words(name.replace("_", " ").split()).ids)
