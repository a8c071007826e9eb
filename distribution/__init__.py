"""Builds the VS Code extensions that carry their own Python. No part of the wheel."""
