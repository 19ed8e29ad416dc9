"""Every variant of every shader, as files."""

import os
import re
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("THRONG", ROOT / "build" / "throng")).resolve().parent

# The defines of variants that only a large card is given.
LARGE_ONLY = "GATHER|MANY.REGISTERS"

# One program: a .comp, or a .vert and its .frag.
Files = tuple[Path, ...]


def in_folder(folder: Path) -> list[Files]:
    drawing = [(path, path.with_suffix(".frag")) for path in folder.glob("*.vert")]
    return sorted([*((path,) for path in folder.glob("*.comp")), *drawing])


def for_small_gpus(folder: Path) -> list[Files]:
    """Without those that are for large cards. test_limits.py sees that a Pi uses no other."""
    return [files for files in in_folder(folder) if not re.search(LARGE_ONLY, files[0].stem)]


def export(folder: Path) -> None:
    subprocess.run([BUILD / "tests" / "gpu" / "export-shaders", folder], check=True)


@cache
def preprocessed(path: Path) -> str:
    """As on a driver that has every extension. GLSL's preprocessor is C's, but for two lines."""
    text = re.sub(r"^#(version|extension).*", "", path.read_text(), flags=re.MULTILINE)
    extensions = [f"-D{name}" for name in set(re.findall(r"\bGL_\w+", text))]
    return subprocess.check_output(["cpp", "-P", "-undef", *extensions], input=text, text=True)


def alike(sources: Sequence[Files]) -> list[list[Files]]:
    """In groups whose members are the same program."""
    groups: dict[tuple[str, ...], list[Files]] = {}
    for files in sources:
        groups.setdefault(tuple(map(preprocessed, files)), []).append(files)
    return list(groups.values())


def describe(text: str) -> str:
    """Enough of an assembled shader to tell which it is: its defines and its head comments."""
    defines = re.findall(r"^#define (.*)", text.partition("#line")[0], re.MULTILINE)
    heads = re.findall(r"^#line \d+0001\n(.*)", text, re.MULTILINE)
    return f"{heads[1:2]} with {defines}"
