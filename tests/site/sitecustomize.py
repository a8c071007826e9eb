"""With this folder on PYTHONPATH, every argls process uses the scripted tagger."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))

import argls.analyzer
from tests.scripted import ScriptedTagger

argls.analyzer.load_tagger = lambda *_, **__: ScriptedTagger()
