"""Runs the binary that $THRONG names, and reads what it writes."""

import os
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
THRONG = str(Path(os.environ.get("THRONG", ROOT / "build" / "throng")).resolve())
PATIENCE = 300
# Software rendering is slow, so pictures are small and young.
CHEAP = ("--set", "agents=3000", "--set", "warmup=0.25")
SIZE = ("--size", "96x54")

Pixels = NDArray[np.float64]


def run(*arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(
        [THRONG, *arguments], capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    assert result.returncode == status, result.stderr
    return result


def refusal(*arguments: str, status: int = 2) -> str:
    """The messages of a run that must fail and print no result."""
    result = run(*arguments, status=status)
    assert result.stdout == ""
    return result.stderr


def playlist(text: str, name: str = "show.cfg") -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def render(output: str, *arguments: str) -> Path:
    run("render", *SIZE, *CHEAP, "--output", output, *arguments)
    return Path(output)


def pixels(path: Path) -> Pixels:
    """Rows of sRGB, from 0 to 255."""
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), dtype=np.float64)


def picture(*arguments: str) -> Pixels:
    return pixels(render("picture.png", *arguments))


def frames(*arguments: str) -> list[Pixels]:
    for old in Path("frames").glob("*.png"):
        old.unlink()
    render("frames/%05d.png", *arguments)
    return [pixels(path) for path in sorted(Path("frames").glob("*.png"))]


def difference(a: Pixels, b: Pixels) -> float:
    return float(np.abs(a - b).mean())


def light(image: Pixels) -> float:
    """Mean relative luminance, in linear light."""
    coded = image / 255
    linear = np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)
    return float((linear @ np.array([0.2126, 0.7152, 0.0722])).mean())
