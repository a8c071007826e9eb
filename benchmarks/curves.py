"""Draws learning curves as a small SVG."""

from collections.abc import Mapping, Sequence
from html import escape

_STROKES = (("#c2372b", ""), ("#1769aa", "7 3"), ("#177a48", "2 3"), ("#8a3fb8", "9 3 2 3"))
_LEFT, _TOP, _WIDTH, _HEIGHT = 50, 36, 400, 200


def plot(title: str, along: str, curves: Mapping[str, Sequence[tuple[int, float]]]) -> str:
    """Each curve is a list of counts with a share from 0 to 1."""
    counts = sorted({count for points in curves.values() for count, _ in points})

    def x(count: int) -> float:
        return _LEFT + _WIDTH * count / counts[-1]

    def y(share: float) -> float:
        return _TOP + _HEIGHT * (1 - share)

    parts = [f'<text x="{_LEFT}" y="20" font-weight="bold">{escape(title)}</text>']
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path d="M{_LEFT} {y(share)}h{_WIDTH}" stroke="#ddd"/>')
        parts.append(
            f'<text x="{_LEFT - 6}" y="{y(share) + 4}" text-anchor="end">{share:.0%}</text>'
        )
    parts += (
        f'<text x="{x(n):.0f}" y="{y(0) + 16}" text-anchor="middle">{n}</text>' for n in counts
    )
    middle = _LEFT + _WIDTH / 2
    parts.append(f'<text x="{middle}" y="{y(0) + 34}" text-anchor="middle">{escape(along)}</text>')
    for row, ((name, points), (colour, dashes)) in enumerate(
        zip(curves.items(), _STROKES, strict=False)
    ):
        line = " ".join(f"{x(count):.1f},{y(share):.1f}" for count, share in points)
        stroke = (
            f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes or "none"}"'
        )
        left, top = _LEFT + _WIDTH + 16, _TOP + 10 + 22 * row
        parts += f'<polyline points="{line}" {stroke}/>', f'<path d="M{left} {top}h28" {stroke}/>'
        parts.append(f'<text x="{left + 34}" y="{top + 4}">{escape(name)}</text>')
    frame = 'xmlns="http://www.w3.org/2000/svg" width="800" height="280" font-family="sans-serif"'
    return "\n".join(
        [
            f"<svg {frame} font-size='12'>",
            '<rect width="800" height="280" fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )
