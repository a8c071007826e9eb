from pathlib import PurePath

import pytest

from argls.submissions.extraction import extract

# In Courier, every letter is 0.6 of the size wide.
LINES = [
    "Our town needs a later bell. The first",
    "bus leaves before the sun is up, and so",
    "Monday is lost to yawning. We ask the",
    "board to think about it.",
]
PARAGRAPH = " ".join(LINES)


def typed(text, y, x=100, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


def paragraph(top=700):
    return "".join(typed(line, top - 12 * n) for n, line in enumerate(LINES))


def picture(width, height):
    return f"q {width} 0 0 {height} 20 20 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def read(*pages):
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier >> >> >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
    ]
    for page in pages:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources {font} /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    body = "".join(f"{n} 0 obj\n{item}\nendobj\n" for n, item in enumerate(objects, 1))
    return extract(PurePath("a.pdf"), f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode())


def numbered(order):
    return "".join(
        "".join([typed(n + 1, 700 - 12 * n, x=70), typed(line, 700 - 12 * n)][::order])
        for n, line in enumerate(LINES)
    )


LAYOUTS = {
    "line numbers, set last": [paragraph() + "".join(typed(n + 1, 700 - 12 * n, x=70) for n in range(4))],
    "line numbers, before each line": [numbered(1)],
    "line numbers, after each line": [numbered(-1)],
    "a line in larger type": [
        typed(LINES[0], 700) + typed(LINES[1][:-7], 685, size=12)
        + typed("and so " + LINES[2][:-4], 673) + typed("the " + LINES[3], 661)
    ],
    "a line pushed down": [typed(LINES[0], 700) + typed(LINES[1], 688) + typed(LINES[2], 670) + typed(LINES[3], 658)],
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_paragraph_comes_out_as_it_was_written(layout):
    assert read(*LAYOUTS[layout]).text == PARAGRAPH + "\n"


def test_one_overfull_line_cuts_no_paragraph():
    overfull = "This line is far too long, and it reaches well past the margin."
    page = "".join(paragraph(700 - 70 * n) for n in range(6)) + typed(overfull, 200)
    assert read(page).text.strip().split("\n\n") == [*[PARAGRAPH] * 6, overfull]


def test_small_type_at_the_foot_is_a_footnote_only_if_it_opens_as_one():
    small = typed("A survey that we made this spring says that about", 300, size=8) + typed(
        "40 percent of us agree.", 290, size=8
    )
    page = paragraph() + paragraph(600) + small + typed("1 See the minutes.", 100, size=8)
    assert read(page).text.endswith("about 40 percent of us agree.\n")


def test_a_figure_cuts_no_sentence():
    rest = (
        typed("Figure 1: A bus.", 700, x=200)
        + typed(LINES[3], 660)
        + typed("So do our parents.", 648)
    )
    first = "".join(typed(line, 124 - 12 * n) for n, line in enumerate(LINES[:3]))
    assert read(first, rest).text.startswith(PARAGRAPH)


@pytest.mark.parametrize(
    ("page", "unread"),
    [
        (picture(560, 760), ["page 2"]),
        (picture(560, 760) + typed("Scanned with an app", 30), ["page 2"]),
        (picture(560, 400) + paragraph(600), ["part of page 2"]),
        ("1 1 2 2 re f\n" * 200, ["page 2"]),
        (picture(200, 100) + paragraph(600), []),
        (picture(560, 760) + paragraph(600), []),
        ("", []),
    ],
    ids=["scan", "stamped", "half", "outlines", "illustration", "background", "blank"],
)
def test_a_page_that_is_a_picture_is_named(page, unread):
    assert [item.what for item in read(paragraph() + paragraph(500), page).unread] == unread
