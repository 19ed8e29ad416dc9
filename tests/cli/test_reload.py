"""Changing the playlist of a running show."""

import os
import signal
from collections.abc import Callable
from pathlib import Path

import pytest
from harness import Play, Player, light, playlist
from PIL import Image

pytestmark = pytest.mark.slow


def show_of(name: str) -> str:
    return f'presets = {{ {name} = {{ from = "shoal"; }}; }};\nplaylist = ( "{name}" );\n'


def settled_on(player: Player, name: str) -> None:
    player.until(lambda status: (status["preset"], status["state"]) == (name, "playing"))


def in_place(text: str) -> None:
    Path("show.cfg").write_text(text)


def by_renaming(text: str) -> None:
    os.replace(playlist(text, ".show.cfg.tmp"), "show.cfg")


def with_a_backup(text: str) -> None:
    os.replace("show.cfg", "show.cfg~")
    in_place(text)


def keeping_the_date(text: str) -> None:
    before = os.stat("show.cfg")
    in_place(text)
    os.utime("show.cfg", ns=(before.st_atime_ns, before.st_mtime_ns))


def by_turning_a_link(text: str) -> None:
    os.symlink(playlist(text, "target.cfg"), "link")
    os.replace("link", "show.cfg")


def through_that_link(text: str) -> None:
    os.replace(playlist(text, "new.cfg"), "target.cfg")


def test_every_way_of_saving_is_noticed(play: Play) -> None:
    ways: list[Callable[[str], None]] = [
        in_place,
        by_renaming,
        with_a_backup,
        keeping_the_date,
        by_turning_a_link,
        through_that_link,
    ]
    player = play(playlist(show_of("start")))
    for number, save in enumerate(ways):
        save(show_of(f"edit{number}"))
        player.wait(lambda: player.log().count("has been read again") > number)
    settled_on(player, f"edit{len(ways) - 1}")


def test_the_change_fades_in_even_where_the_playlist_cuts(play: Play) -> None:
    cuts = "playback = { fade = 0; };"
    player = play(playlist(cuts + show_of("before")), "--verbose")
    in_place(cuts + show_of("after"))
    settled_on(player, "after")
    assert "Fading from before to after" in player.log()


def test_goto_reaches_any_preset_while_the_playlist_has_a_mistake(play: Play) -> None:
    playlist('presets = { spare = { from = "shoal"; }; };', "more.cfg")
    player = play(playlist('@include "more.cfg"\nplayback = { fade = 0; }; playlist = ( shoal );'))
    playlist("presets = {", "more.cfg")
    before = player.until(lambda status: status["playlist_error"])
    for name in ("spare", "mycelium"):
        player.ctl("goto", name)
        after = player.until(lambda status: status["preset"] == name)
        assert all(after[key] == before[key] for key in ("playlist", "playlist_error"))
    player.ctl("goto", "absent", status=2)


def test_a_bad_edit_keeps_the_show_and_a_mended_one_applies(play: Play) -> None:
    player = play(playlist(show_of("before")))
    in_place('\nplaylist = ( "shole" );')
    status = player.until(lambda status: status["playlist_error"])
    assert status["playlist_error"].startswith('show.cfg:2: unknown preset "shole"')
    assert "show.cfg:2:" in player.ctl("reload", status=2).stderr
    os.unlink("show.cfg")
    player.until(lambda status: "cannot be read" in status["playlist_error"])
    later = player.until(lambda later: later["frames"] > status["frames"] + 10)
    assert later["preset"] == "before"

    in_place(show_of("after"))
    settled_on(player, "after")
    assert player.status()["playlist_error"] is None


def test_sighup_and_ctl_reload_read_an_unchanged_file(play: Play) -> None:
    player = play(playlist(show_of("same")))
    player.ctl("reload")
    assert player.log().count("has been read again") == 1
    player.process.send_signal(signal.SIGHUP)
    player.wait(lambda: player.log().count("has been read again") == 2)
    settled_on(player, "same")


def test_includes_and_images_are_watched(play: Play) -> None:
    Image.new("L", (8, 8)).save("food.png")
    part = 'presets = { fed = { from = "mycelium"; food = "food.png"; speed = %d; }; };'
    playlist(part % 50, "part.cfg")
    player = play(playlist('@include "part.cfg"\nplaylist = ( "fed" );'))
    playlist(part % 70, "part.cfg")
    player.until(lambda status: status["params"]["speed"] == 70)
    Image.new("L", (9, 9)).save("food.png")
    player.wait(lambda: player.log().count("has been read again") == 2)


def test_it_stays_on_its_preset_and_stays_held(play: Play) -> None:
    text = """playback = { fade = 0; };
        presets = { a = { from = "shoal"; }; b = { from = "shoal"; glow = %s; }; };
        playlist = ( %s "a", "b" );"""
    player = play(playlist(text % (0.25, "")))
    player.ctl("hold")
    player.ctl("goto", "b")
    player.until(lambda status: status["preset"] == "b")
    in_place(text % (0.5, '"koi", '))
    status = player.until(lambda status: status["params"]["glow"] == 0.5)
    assert (status["preset"], status["held"]) == ("b", True)


def test_a_new_rotation_brings_the_picture_back(play: Play) -> None:
    player = play(playlist(show_of("before")))
    in_place("display = { rotate = 90; };" + show_of("after"))
    settled_on(player, "after")
    assert light(player.snapshot()) > 0.002


def test_a_storm_of_bad_reloads_does_not_fill_the_log(play: Play) -> None:
    player = play(playlist(show_of("before")))
    in_place("?")
    for _ in range(60):
        player.ctl("reload", status=2)
    assert 1 <= player.log().count("has a mistake") < 50


def test_a_comment_changes_nothing_not_even_a_preset_that_the_playlist_lacks(play: Play) -> None:
    text = "playback = { fade = 0; }; playlist = ( shoal, mycelium, koi );"
    player = play(playlist(text))
    player.ctl("goto", "sinew")
    settled_on(player, "sinew")
    for words in (("fire", "cue.3"), ("set", "sensor_angle", "33"), ("freeze",)):
        player.ctl(*words)
    player.ctl("set", "master.crossfade", "0.25")
    before = player.until(lambda status: status["incoming"] == "koi")
    in_place(text + "# A comment")
    player.wait(lambda: "has been read again" in player.log())
    after = player.status()
    after = player.until(lambda status: status["frames"] > after["frames"] + 30)
    for key in ("preset", "incoming", "decks", "frozen", "params"):
        assert after[key] == before[key]
