import json
from pathlib import Path

import pytest

from argls.argument.colours import INKS

MANIFEST = Path(__file__).parents[1] / "editor-clients/vscode/package.json"
THEME_COLOURS = {
    colour["id"]: colour["defaults"]
    for colour in json.loads(MANIFEST.read_text("utf-8"))["contributes"]["colors"]
}
# The editor and the side bar of VS Code's own themes.
PAGES = {"light": ("ffffff", "f8f8f8", "f3f3f3"), "dark": ("1f1f1f", "181818", "252526")}


def theme_colour(element, shade):
    first, *rest = element.split("_")
    return THEME_COLOURS[f"argls.{first}{''.join(map(str.title, rest))}{shade}"]


def luminance(rgb):
    shares = (value / 255 for value in rgb)
    linear = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return sum(w * s for w, s in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("element", INKS)
def test_the_extension_declares_the_palette(element):
    light, dark = (f"#{ink}" for ink in INKS[element])
    wanted = {"light": light, "dark": dark, "highContrast": dark, "highContrastLight": light}
    assert theme_colour(element, "Foreground") == wanted


@pytest.mark.parametrize("element", INKS)
@pytest.mark.parametrize("kind", PAGES)
def test_an_ink_has_a_contrast_of_4_5_on_its_own_background(element, kind):
    ink = bytes.fromhex(getattr(INKS[element], kind))
    *wash, alpha = bytes.fromhex(theme_colour(element, "Background")[kind][1:])
    for page in map(bytes.fromhex, PAGES[kind]):
        behind = [(alpha * w + (255 - alpha) * p) / 255 for w, p in zip(wash, page, strict=True)]
        darker, lighter = sorted(map(luminance, (ink, behind)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5
