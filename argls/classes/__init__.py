"""Work on many files at once: results in any format, imports, and the class report."""
