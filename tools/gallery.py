"""Render every built-in preset and write docs/gallery.md. Usage: gallery.py THRONG

The pictures show each preset with the agents that a large GPU gives it, so run this on one.
"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parents[1] / "docs"
FIRST_SYSTEMS = ("slime", "murmuration")
RENDER = ("--size", "1920x1080", "--seconds", "0")
# Seconds in.
START, GROWTH_START = 20, 70
THUMBNAIL = (576, 324)
COVER = ("mycelium", "dusk", "shoal", "voronoi")
COVER_TILE = (720, 405)
QUALITY = 80
COLUMNS = 2

INTRODUCTION = """\
# Gallery

Every built-in preset, 20 seconds in, or 70 for growth. To see one move: `throng --preset NAME`.

This page and its pictures are generated: `python3 tools/gallery.py build/throng`.
"""

Preset = dict[str, str]


def render(throng: str, preset: Preset) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "frame.png"
        start = GROWTH_START if preset["system"] == "growth" else START
        choice = ["--preset", preset["name"], "--start", str(start)]
        subprocess.run([throng, "render", *choice, *RENDER, "--output", path], check=True)
        with Image.open(path) as image:
            return image.convert("RGB")


def shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return image.resize(size, Image.Resampling.LANCZOS)


def write_pictures(throng: str, presets: list[Preset]) -> None:
    names = [preset["name"] for preset in presets]
    with ThreadPoolExecutor(4) as pool:
        frames = dict(zip(names, pool.map(partial(render, throng), presets)))
    folder = DOCS / "gallery"
    folder.mkdir(exist_ok=True)
    for name, frame in frames.items():
        shrunk(frame, THUMBNAIL).save(folder / f"{name}.jpg", quality=QUALITY, optimize=True)
    width, height = COVER_TILE
    cover = Image.new("RGB", (2 * width, 2 * height))
    for index, name in enumerate(COVER):
        cover.paste(shrunk(frames[name], COVER_TILE), (index % 2 * width, index // 2 * height))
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
    write_pictures(throng, presets)
    (DOCS / "gallery.md").write_text(page(presets), encoding="utf-8")


if __name__ == "__main__":
    main()
