"""Saving presets from a live player."""

import json
import os
import re
from pathlib import Path

import pytest
from harness import Play, Player, picture, playlist, refusal, run
from PIL import Image

pytestmark = pytest.mark.slow

SHOW = """playback = { fade = 0.2; };
    presets = { red = { from = "mycelium"; palette = ["#400000", "#ff0000"]; };
                blue = { from = "mycelium"; palette = ["#000040", "#0000ff"]; };
                spare = { from = "shoal"; }; };
    playlist = ( "red", "blue" );"""


def settled_on(player: Player, name: str) -> None:
    player.until(lambda status: (status["preset"], status["incoming"]) == (name, None))


def test_the_live_state_is_saved_and_loads_back_the_same(play: Play) -> None:
    player = play(playlist(SHOW))
    player.ctl("set", "sensor_angle", "33.3")
    player.ctl("set", "macro.energy", "0.8")
    player.ctl("freeze")
    player.frames_pass(2)
    before = player.status()["params"]
    saved = Path(json.loads(player.ctl("save", "Mine", "--json").stdout)["file"])
    assert saved == Path(os.environ["STATE_DIRECTORY"], "presets", "mine.cfg")

    resolved = run("check", playlist('playlist = ( "mine" );', "other.cfg")).stdout
    assert resolved == run("check", str(saved)).stdout
    assert re.search(r'palette = \["#400000", "#ff0000"\]', resolved)
    assert "mine" in [item["name"] for item in json.loads(run("list", "presets", "--json").stdout)]

    own = {name: value for name, value in before.items() if "." not in name}
    for words in ("goto", "mine"), ("reset",), ("goto", "blue"), ("goto", "mine"):
        player.ctl(*words)
        settled_on(player, words[-1] if words[0] == "goto" else "mine")
        if words[-1] == "blue":
            # The reset sent the macro gliding to its centre. Let it arrive before the next preset.
            player.until(lambda status: status["params"]["macro.energy"] == 0.5)
        else:
            shown = player.frames_pass(2)["params"]
            assert {name: shown[name] for name in own} == pytest.approx(own, rel=1e-4)


def test_a_bad_name_saves_nothing(play: Play) -> None:
    player = play(playlist(SHOW))
    assert "the playlist defines spare" in player.ctl("save", "Spare", status=2).stderr
    assert "cannot be a name" in player.ctl("save", "../escape", status=2).stderr
    assert "cannot be a name" in player.ctl("save", "x" * 300, status=2).stderr
    assert "built-in" in player.ctl("save", "dusk", status=2).stderr
    folder = Path(os.environ["STATE_DIRECTORY"])
    assert not list(folder.rglob("*.cfg"))


def test_a_damaged_saved_preset_harms_only_what_uses_it() -> None:
    folder = Path(os.environ["STATE_DIRECTORY"], "presets")
    folder.mkdir(parents=True)
    (folder / "broken.cfg").write_text("\npresets = { broken = { system = 3; }; };")
    run("check", "--preset", "shoal")
    assert "broken.cfg:2:" in refusal("check", "--preset", "broken")


def test_every_earlier_version_is_kept_and_the_latest_is_played(play: Play) -> None:
    player = play(playlist(SHOW))
    player.ctl("freeze")
    kept = []
    for angle in (11, 22, 33):
        player.ctl("set", "sensor_angle", str(angle))
        kept.append(json.loads(player.ctl("save", "Mine", "--json").stdout)["earlier"])
        player.ctl("goto", "mine")
        settled_on(player, "mine")
        assert player.frames_pass(2)["params"]["sensor_angle"] == angle
        player.ctl("goto", "red")
        settled_on(player, "red")
    assert kept[0] is None
    assert "sensor_angle = 11;" in run("check", kept[1]).stdout
    assert "sensor_angle = 22;" in run("check", kept[2]).stdout

    earlier = player.ctl("save", "mine").stdout.split()[-1]
    assert "sensor_angle = 33;" in Path(earlier).read_text() and earlier in player.log()
    assert player.ctl("save", "mine").stdout == ""
    listed = [item["name"] for item in json.loads(run("list", "presets", "--json").stdout)]
    assert [name for name in listed if name.startswith("mine")] == ["mine"]


def test_each_of_several_quick_saves_gets_a_file(play: Play) -> None:
    player = play("--preset", "shoal")
    for _ in range(5):
        player.ctl("fire", "save")
    player.wait(lambda: player.log().count("saved ") == 5)
    files = list(Path(os.environ["STATE_DIRECTORY"]).glob("presets/shoal-2*.cfg"))
    assert len(files) == 5
    run("check", playlist("playlist = (%s);" % ", ".join(f'"{file.stem}"' for file in files)))


def test_a_saved_preset_keeps_its_image_even_if_that_has_already_gone(play: Play) -> None:
    Image.radial_gradient("L").save("logo.png")
    fed = 'presets = { fed = { from = "mycelium"; food = "logo.png"; }; }; playlist = ( "fed" );'
    player = play(playlist(fed))
    os.rename("logo.png", "moved.png")
    player.ctl("save", "mine")
    assert player.stop() == 0
    original = picture("--preset", "mine", "--set", "food=moved.png")
    os.unlink("moved.png")
    assert (picture("--preset", "mine") == original).all()
    assert (picture("--preset", "mine", "--set", 'food=""') != original).any()
