"""Records what a release reads and writes, for test_released.py to hold later versions to.

    THRONG=RELEASED_BINARY python3 tests/cli/record_release.py RELEASED_TREE OUTPUT_FOLDER

The output has the release's playlists and its manual's examples, the state folder that its player
writes, and in checked/ what its `check` prints for each of those.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from harness import Player, playlist, run
from PIL import Image

# Stands for the folder that the files were in, since the release writes absolute paths.
FOLDER = "@FOLDER@"
SAVED_FROM = ("fed", "koi", "dusk", "tree", "voronoi")
SHOW = """# The foyer, à l'étage
display = { screens = ( { connector = "DP-1"; }, { connector = "DP-2"; overlap = 0.1; } ); };
presets = { fed = { from = "mycelium"; food = "logo.png"; palette = ["#000000", "#ff8800"]; }; };
playback = { fade = 0.2; };
playlist = ( "fed", "koi", "dusk", "tree", { preset = "voronoi"; duration = 90; fade = 1; } );
"""
# No control can move here, so the player is given these, and made to write them out again.
BINDINGS = """controls = (
  { midi = { cc = 1; channel = 2; }; device = "Pad \\"A\\""; target = "macro.glow"; },
  { midi = { cc = 2; }; target = "slime.speed"; encoding = "twos_complement"; steps = 50; },
  { midi = { cc14 = 3; }; target = "master.brightness"; },
  { midi = { nrpn = 300; }; target = "picture.hue"; range = [90, -90]; },
  { midi = { note = 36; }; target = "preset.koi"; },
  { midi = { pitch_bend = true; }; target = "master.speed"; },
  { midi = { aftertouch = true; }; target = "macro.energy"; },
  { midi = { program = true; }; target = "entry"; },
  { evdev = "KEY_A"; device = "Clavier é"; target = "tap"; },
  { evdev = "REL_DIAL"; target = "macro.scale"; },
  { evdev = "ABS_HAT0X"; target = "previous"; invert = true; },
  { evdev = "KEY_B"; target = "burst"; }
);
"""
# The words of `ctl align` for each screen.
ALIGNING = {"1": "start coarse right right down done", "2": "start coarse down down done"}


def copy_playlists(tree: Path) -> None:
    Path("playlists").mkdir()
    for path in tree.glob("playlists/*.cfg"):
        shutil.copy(path, "playlists")
    for page in [tree / "README.md", *tree.glob("docs/**/*.md")]:
        examples = re.findall(r"```cfg\n(.*?)```", page.read_text("utf-8"), re.S)
        for number, text in enumerate(examples, 1):
            playlist(text, f"playlists/manual-{page.stem.lower()}-{number}.cfg")
    Image.linear_gradient("L").resize((8, 8)).save("playlists/logo.png")


def write_state() -> None:
    Path("state").mkdir()
    playlist(BINDINGS, "state/learned.cfg")
    service = {"STATE_DIRECTORY": str(Path("state").resolve()), "NOTIFY_SOCKET": "@nobody-listens"}
    show = playlist(SHOW, "playlists/foyer.cfg")
    for screen, words in ALIGNING.items():
        with Player(show, "--screen", screen, environment=service) as player:
            for word in words.split():
                player.ctl("align", word)
    with Player(show, environment=service) as player:
        player.ctl("forget", "burst")
        player.ctl("set", "macro.glow", "0.8")
        for name in SAVED_FROM:
            player.ctl("goto", name)
            player.until(lambda status: (status["preset"], status["state"]) == (name, "playing"))
            player.ctl("set", "picture.contrast", "1.25")
            player.frames_pass(30)
            player.ctl("save", f"my_{name}")
    Path("state/calibration.json").unlink(missing_ok=True)
    names = ", ".join(f'"my_{name}"' for name in SAVED_FROM)
    playlist(f"playlist = ( {names} );\n", "playlists/saved.cfg")
    playlist('@include "../state/learned.cfg"\nplaylist = ( "koi" );\n', "playlists/learned.cfg")


def write_checked() -> None:
    os.environ["STATE_DIRECTORY"] = str(Path("state").resolve())
    Path("checked").mkdir()
    for path in [*Path("playlists").glob("*.cfg"), Path("state/last-good.cfg")]:
        playlist(run("check", str(path)).stdout, f"checked/{path.name}")


def main() -> None:
    tree, output = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        copy_playlists(tree)
        write_state()
        write_checked()
        for path in Path().rglob("*.cfg"):
            playlist(path.read_text("utf-8").replace(folder, FOLDER), str(path))
        for name in ("playlists", "state", "checked"):
            shutil.copytree(name, output / name)


if __name__ == "__main__":
    main()
