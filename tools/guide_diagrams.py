"""Draw the diagrams in docs/guide/images. Usage: guide_diagrams.py

Each shows the example playlist that stands beside it in the guide.
"""

from collections.abc import Iterator
from pathlib import Path

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "guide" / "images"
WIDTH = 720
MARGIN = 20
INK, PAPER, GREY = "#222", "#fff", "#e4e4e4"
GOLD, BLUE, RED = "#e9c46a", "#8ecae6", "#f0a08c"


def polygon(colour: str, *points: tuple[float, float], opacity: float = 1) -> str:
    corners = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polygon points="{corners}" fill="{colour}" opacity="{opacity:g}"/>'


def box(colour: str, x: float, y: float, width: float, height: float) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{colour}"/>'


def label(text: str, x: float, y: float) -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{INK}">{text}</text>'


def dimension(text: str, left: float, right: float, y: float) -> str:
    """A line with a tick at each end, and its text below."""
    path = f"M{left:g} {y - 4:g}v8m0 -4H{right:g}m0 -4v8"
    return f'<path d="{path}" stroke="{INK}" fill="none"/>' + label(
        text, (left + right) / 2, y + 19
    )


def timeline() -> Iterator[str]:
    entries = [("willow", 120, GOLD), ("dusk", 60, BLUE), ("koi", 120, RED)]
    scale = (WIDTH - 2 * MARGIN) / sum(seconds for _, seconds, _ in entries)
    fade, top, bottom = 20 * scale, 50, 110
    left = float(MARGIN)
    for index, (name, seconds, colour) in enumerate(entries):
        right = left + seconds * scale
        following = entries[(index + 1) % len(entries)][2]
        yield box(colour, left, top, right - left, bottom - top)
        yield polygon(following, (right - fade, bottom), (right, top), (right, bottom))
        yield label(name, (left + right - fade) / 2, top + 35)
        yield dimension("fade", right - fade, right, top - 32)
        yield dimension(f"duration = {seconds}", left, right, bottom + 12)
        left = right


def screens() -> Iterator[str]:
    top, height = 40, 78
    yield label("Two monitors", 175, 26)
    yield box(GREY, MARGIN, top, 310, height)
    for left, name in ((MARGIN, "HDMI-A-1"), (188, "HDMI-A-2")):
        yield box(BLUE, left, top, 142, height)
        yield label(name, left + 71, top + 44)
    yield dimension("gap", 162, 188, top + height + 10)

    yield label("Two projectors", 545, 26)
    start, end, bottom = 520, 570, top + height
    yield polygon(GOLD, (390, top), (start, top), (end, bottom), (390, bottom))
    yield polygon(RED, (end, top), (700, top), (700, bottom), (start, bottom), opacity=0.75)
    yield label("HDMI-A-1", 455, top + 44)
    yield label("HDMI-A-2", 635, top + 44)
    yield dimension("overlap", start, end, bottom + 10)


def week() -> Iterator[str]:
    first_hour, hour_width, left, row_height = 8, 40, 64, 24

    def span(colour: str, row: int, opens: int, closes: int, text: str = "") -> str:
        x, y = left + (opens - first_hour) * hour_width, 30 + row * row_height
        width = (closes - opens) * hour_width
        return box(colour, x, y, width, row_height - 3) + label(text, x + width / 2, y + 15)

    for hour in range(10, 24, 4):
        yield label(f"{hour}:00", left + (hour - first_hour) * hour_width, 20)
    for row, day in enumerate("Mon Tue Wed Thu Fri Sat Sun".split()):
        yield label(day, left / 2, 45 + row * row_height)
        yield span(GREY, row, first_hour, 24, "closed" if day == "Mon" else "")
        if day != "Mon":
            yield span(BLUE, row, 10, 18, "mycelium, shoal")
        if day == "Fri":
            yield span(GOLD, row, 18, 22, "dusk, voronoi")


def main() -> None:
    for draw, height in ((timeline, 155), (screens, 160), (week, 210)):
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
            ' font-family="sans-serif" font-size="14" text-anchor="middle">'
        )
        lines = [head, box(PAPER, 0, 0, WIDTH, height), *draw(), "</svg>\n"]
        (IMAGES / f"{draw.__name__}.svg").write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main()
