"""A player fits a Raspberry Pi's memory, as counted on the Pi's own driver and a fake device."""

import re
from pathlib import Path

import pi
import pytest
from compilers import GPUS, Compilers
from harness import Play
from variants import BUILD

PLAYER = BUILD.with_name(f"{BUILD.name}-arm64") / "throng"
BUDGET = 256e6
# A display has three buffers, and a player that is offscreen has one.
OTHER_SCREEN_BYTES = 2 * 4 * 1920 * 1080


def library_bytes(pid: int, root: Path, kind: str) -> int:
    """Sums one of smaps's figures over the player and its libraries, and not the emulator's."""
    mapping = rf"^\w+-\w+ .* (/.*)\n(?:.*\n)*?{kind}: *(\d+) kB"
    found = re.findall(mapping, Path(f"/proc/{pid}/smaps").read_text(), re.MULTILINE)
    own = (str(root.resolve()), str(PLAYER.resolve()))
    return sum(1024 * int(size) for path, size in found if path.startswith(own))


@pytest.mark.long
def test_a_show_of_every_preset_fits_from_its_first_start(
    play: Play, compilers: Compilers, tmp_path: Path
) -> None:
    """Unchanged pages of libraries are only printed, since the kernel can drop them at any time."""
    names = list(pi.presets())
    counter = compilers.build("peak_memory", "-shared", "-fPIC")
    for cache in ("empty", "full"):
        player = play(
            *(pi.tour(names), "--size=1920x1080", "--quality=pi4", "--set=warmup=0"),
            cheap=False,
            environment={"MESA_SHADER_CACHE_DIR": str(tmp_path / "cache")},
            program=(*compilers.emulator(GPUS["pi4"], counter), str(PLAYER)),
        )
        for name in (names[-1], names[0]):
            player.until(lambda status: status["preset"] == name)
        changed, resident = (
            library_bytes(player.process.pid, compilers.root, kind) for kind in ("Anonymous", "Rss")
        )
        assert player.stop() == 0 and GPUS["pi4"].renderer in player.log()
        ((buffers, heap),) = re.findall(r"peak: buffers (\d+), heap (\d+)", player.log())
        parts = {"GPU": int(buffers) + OTHER_SCREEN_BYTES, "heap": int(heap), "data": changed}
        shown = {**parts, "total": sum(parts.values()), "unchanged": resident - changed}
        print(f"MB, cache {cache}:", *(f"{part} {size / 1e6:.0f}" for part, size in shown.items()))
        assert 0 < min(parts.values()) and sum(parts.values()) < BUDGET
