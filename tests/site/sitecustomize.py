"""With this folder on PYTHONPATH, every argls process uses the scripted tagger."""

import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))

import argls.analyzer
from tests.scripted import ScriptedTagger

argls.analyzer.load_tagger = lambda *_, **__: ScriptedTagger()

if os.environ.get("ARGLS_TEST_PARSER"):
    from argls.workspace import parsing
    from tests import scripted_parser

    parsing._fetch, parsing._parse = scripted_parser.fetch, scripted_parser.parse
