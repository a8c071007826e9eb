"""What students hand in: finding it in folders and archives, and getting its text out."""

WORKSPACE = "argls-class"
"""The folder that an editor makes inside a class's folder, for imports and reports."""
