"""One file a feature, each a small function of a snapshot."""
