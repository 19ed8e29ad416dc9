"""How to put a program under a Raspberry Pi's limits, and a show that tries them all."""

import json
import os
from collections.abc import Sequence
from itertools import cycle

from harness import playlist, run
from variants import BUILD

TOOLS = BUILD / "tests" / "portability"
# The extensions that Throng can use and a Pi has. Timers need a recent Mesa and kernel.
FORMATS = ["GL_NV_image_formats", "GL_EXT_color_buffer_float", "GL_EXT_color_buffer_half_float"]
EXTENSIONS = [*FORMATS, "GL_EXT_disjoint_timer_query"]
LLVMPIPE = {
    "__EGL_VENDOR_LIBRARY_FILENAMES": "/usr/share/glvnd/egl_vendor.d/50_mesa.json",
    "LIBGL_ALWAYS_SOFTWARE": "true",
}
TRANSITIONS = ["crossfade", "dissolve", "black", "morph"]


def limits(extensions: Sequence[str] = ()) -> dict[str, str]:
    """The environment variables. limits/pi.h describes the others."""
    preload = str(TOOLS / "pi-limits.so")
    return {**os.environ, **LLVMPIPE, "LD_PRELOAD": preload, "PI_EXTENSIONS": " ".join(extensions)}


def presets() -> dict[str, str]:
    """Each built-in preset's system."""
    listed = json.loads(run("list", "presets", "--json").stdout)
    return {preset["name"]: preset["system"] for preset in listed}


def one_of_each_system() -> list[str]:
    return sorted({system: name for name, system in reversed(presets().items())}.values())


def tour(names: Sequence[str], more: str = "") -> str:
    """A playlist that shows each for a second, and spends half of that in a transition."""
    entries = ", ".join(
        f'{{ preset = "{name}"; transition = "{transition}"; }}'
        for name, transition in zip(names, cycle(TRANSITIONS))
    )
    return playlist(f"{more} playback = {{ duration = 1; fade = 0.5; }}; playlist = ( {entries} );")
