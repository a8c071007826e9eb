"""The text-to-text parser, which writes out a whole argument graph in a corpus's own scheme."""
