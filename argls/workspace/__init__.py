"""Open documents, the order in which they are read, and long jobs. No LSP is spoken here."""
