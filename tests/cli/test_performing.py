"""Actions, the crossfader and saved presets, in a live player."""

import json
import os
import re
from pathlib import Path

import pytest
from harness import Play, Player, difference, light, playlist, refusal, run

pytestmark = pytest.mark.slow

TWO_COLOURS = """playback = { fade = 0.2; };
    presets = { red = { from = "mycelium"; palette = ["#400000", "#ff0000"]; };
                blue = { from = "mycelium"; palette = ["#000040", "#0000ff"]; }; };
    playlist = ( "red", "blue" );"""


def frames_pass(player: Player, count: int) -> None:
    now = player.status()["frames"]
    player.until(lambda status: status["frames"] > now + count)


def test_freeze_reseed_blackout_and_brightness_show_in_the_picture(play: Play) -> None:
    player = play("--preset", "mycelium")
    player.ctl("freeze")
    frames_pass(player, 2)
    frozen = player.snapshot()
    frames_pass(player, 10)
    assert difference(frozen, player.snapshot()) == 0

    player.ctl("set", "master.brightness", "0.25")
    player.wait(lambda: 0.2 < light(player.snapshot()) / light(frozen) < 0.3)
    player.ctl("blackout")
    player.wait(lambda: player.snapshot().max() == 0)
    player.ctl("reset")
    player.ctl("reseed")
    player.wait(lambda: light(player.snapshot()) > 0.5 * light(frozen))
    assert difference(frozen, player.snapshot()) > 1


def test_the_crossfader_mixes_two_decks_and_comes_back(play: Play) -> None:
    player = play(playlist(TWO_COLOURS))

    def lit() -> tuple[bool, bool]:
        red, _, blue = player.snapshot().mean(axis=(0, 1))
        return red > 20, blue > 20

    for position, colours in [("0.5", (True, True)), ("1", (False, True)), ("0", (True, False))]:
        player.ctl("set", "master.crossfade", position)
        player.wait(lambda: lit() == colours)
        assert player.status()["decks"] == {"a": "red", "b": "blue"}


def test_the_live_state_is_saved_and_loads_back_the_same(play: Play) -> None:
    player = play(playlist(TWO_COLOURS))
    player.ctl("set", "sensor_angle", "33.3")
    player.ctl("set", "macro.energy", "0.8")
    player.ctl("freeze")
    frames_pass(player, 2)
    before = player.status()["params"]
    saved = Path(json.loads(player.ctl("save", "Mine", "--json").stdout)["file"])
    assert saved == Path(os.environ["STATE_DIRECTORY"], "presets", "mine.cfg")

    resolved = run("check", playlist('playlist = ( "mine" );', "other.cfg")).stdout
    assert resolved == run("check", str(saved)).stdout
    assert re.search(r'palette = \["#400000", "#ff0000"\]', resolved)
    assert "mine" in [item["name"] for item in json.loads(run("list", "presets", "--json").stdout)]

    player.ctl("reset")
    player.ctl("goto", "mine")
    player.until(lambda status: status["preset"] == "mine")
    own = {name: value for name, value in before.items() if "." not in name}
    player.until(lambda status: own.items() <= status["params"].items())


def test_a_bad_name_saves_nothing(play: Play) -> None:
    player = play("--preset", "shoal")
    assert "cannot be a name" in player.ctl("save", "../escape", status=2).stderr
    assert "cannot be a name" in player.ctl("save", "x" * 300, status=2).stderr
    assert "built-in" in player.ctl("save", "dusk", status=2).stderr
    folder = Path(os.environ["STATE_DIRECTORY"])
    assert not list(folder.rglob("*.cfg"))
    player.ctl("fire", "save")
    player.wait(lambda: list(folder.glob("presets/shoal-2*.cfg")))


def test_a_damaged_saved_preset_harms_only_what_uses_it() -> None:
    folder = Path(os.environ["STATE_DIRECTORY"], "presets")
    folder.mkdir(parents=True)
    (folder / "broken.cfg").write_text("\npresets = { broken = { system = 3; }; };")
    run("check", "--preset", "shoal")
    assert "broken.cfg:2:" in refusal("check", "--preset", "broken")
