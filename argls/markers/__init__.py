"""The lexicon of marker phrases, and its matcher."""

from argls.markers.lexicon import Entry, Lexicon, Match, seed_lexicon

__all__ = ["Entry", "Lexicon", "Match", "seed_lexicon"]
