"""Render every built-in preset into docs/gallery, and the cover. Usage: gallery.py THRONG

The pictures show each preset with the agents that a large GPU gives it, so run this on one.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parents[1] / "docs"
THUMBNAIL = (576, 324)
COVER = ("mycelium", "dusk", "shoal", "voronoi")
COVER_TILE = (720, 405)
SHEET = ("--size", "1920x1080", "--tile", str(COVER_TILE[0]), "--json")
QUALITY = 80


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


if __name__ == "__main__":
    write_pictures(sys.argv[1])
