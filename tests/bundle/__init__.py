"""Tests that an extension's own Python runs on the argls inside it. `python -m tests.bundle` starts it."""
