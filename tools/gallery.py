"""Render every built-in preset and write docs/gallery.md. Usage: gallery.py THRONG

The pictures show each preset with the agents that a large GPU gives it, so run this on one.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parents[1] / "docs"
FIRST_SYSTEMS = ("slime", "murmuration")
THUMBNAIL = (576, 324)
COVER = ("mycelium", "dusk", "shoal", "voronoi")
COVER_TILE = (720, 405)
SHEET = ("--size", "1920x1080", "--tile", str(COVER_TILE[0]), "--json")
QUALITY = 80
COLUMNS = 2

INTRODUCTION = """\
# Gallery

Every built-in preset, 20 seconds in, or 70 for growth. To see one move: `throng --preset NAME`.

This page and its pictures are generated: `python3 tools/gallery.py build/throng`.
"""

Preset = dict[str, str]


def render(throng: str) -> dict[str, Image.Image]:
    """The tiles of a contact sheet, by their presets' names."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sheet.png"
        tiles = json.loads(subprocess.check_output([throng, "sheet", *SHEET, "--output", path]))
        with Image.open(path) as sheet:
            return {
                tile["preset"]: sheet.crop(
                    (tile["x"], tile["y"], tile["x"] + tile["width"], tile["y"] + tile["height"])
                )
                for tile in tiles
            }


def shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return image.resize(size, Image.Resampling.LANCZOS)


def write_pictures(throng: str) -> None:
    frames = render(throng)
    folder = DOCS / "gallery"
    folder.mkdir(exist_ok=True)
    for name, frame in frames.items():
        shrunk(frame, THUMBNAIL).save(folder / f"{name}.jpg", quality=QUALITY, optimize=True)
    width, height = COVER_TILE
    cover = Image.new("RGB", (2 * width, 2 * height))
    for index, name in enumerate(COVER):
        cover.paste(frames[name], (index % 2 * width, index // 2 * height))
    cover.save(DOCS / "cover.jpg", quality=QUALITY + 5, optimize=True)


def cell(preset: Preset) -> str:
    name = preset["name"]
    return f"![{name}](gallery/{name}.jpg)<br>`{name}`: {preset['description']}"


def page(presets: list[Preset]) -> str:
    lines = [INTRODUCTION]
    for system in dict.fromkeys([*FIRST_SYSTEMS, *(preset["system"] for preset in presets)]):
        cells = [cell(preset) for preset in presets if preset["system"] == system]
        lines += [f"## {system}\n", "|" + " |" * COLUMNS, "|" + "---|" * COLUMNS]
        for first in range(0, len(cells), COLUMNS):
            lines.append("| " + " | ".join(cells[first:][:COLUMNS]) + " |")
        lines.append("")
    return "\n".join(lines)


def main() -> None:
    throng = sys.argv[1]
    presets = json.loads(subprocess.check_output([throng, "list", "presets", "--json"]))
    write_pictures(throng)
    (DOCS / "gallery.md").write_text(page(presets), encoding="utf-8")


if __name__ == "__main__":
    main()
