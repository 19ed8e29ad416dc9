"""Actions and the crossfader, in a live player."""

import pytest
from harness import Play, difference, light, playlist

pytestmark = pytest.mark.slow

TWO_COLOURS = """playback = { fade = 0.2; };
    presets = { red = { from = "mycelium"; palette = ["#400000", "#ff0000"]; };
                blue = { from = "mycelium"; palette = ["#000040", "#0000ff"]; }; };
    playlist = ( "red", "blue" );"""


def test_freeze_reseed_blackout_and_brightness_show_in_the_picture(play: Play) -> None:
    player = play("--preset", "mycelium")
    player.ctl("freeze")
    player.frames_pass(2)
    frozen = player.snapshot()
    player.frames_pass(10)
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


def test_every_toggle_takes_on_and_off(play: Play) -> None:
    player = play("--preset", "shoal")

    def states() -> dict[str, bool]:
        now = player.ask_status()
        shown = now["overlay"]
        return dict(hold=now["held"], freeze=now["frozen"], blackout=now["blackout"], overlay=shown)

    for toggle in states():
        for *words, state in ("on",), ("fire", "ON"), ("fire", "off"), ("off",):
            player.ctl(*words, toggle, state)
            assert states() == {name: name == toggle and state != "off" for name in states()}
    assert "only on or off" in player.ctl("blackout", "no", status=2).stderr
    assert "neither on nor off" in player.ctl("fire", "next", "on", status=2).stderr
    assert not any(states().values())
