"""Every cause of a dark screen shows in the status, the journal and `doctor`."""

import json
import os
import socket
import subprocess
from pathlib import Path

import pytest
from harness import PATIENCE, THRONG, Play, Player, playlist
from PIL import Image

pytestmark = pytest.mark.slow

SHOW = 'presets = { p = { from = "shoal"; %s }; }; playlist = ( "p" );'


def start(play: Play, text: str) -> Player:
    """On the socket where `doctor` looks."""
    path = Path(os.environ["XDG_RUNTIME_DIR"], "throng", "control")
    return play(playlist(text), default_socket=str(path))


def assert_dark(player: Player, cause: str, words: str) -> None:
    status = player.until(lambda status: status["dark"] and status["dark"]["cause"] == cause)
    assert words in status["dark"]["message"]
    assert status["message"] == "Dark: " + status["dark"]["message"]
    player.wait(lambda: "the screen is dark: " + status["dark"]["message"] in player.log())


def picture_finding() -> dict[str, str]:
    command = [THRONG, "doctor", "--json", "show.cfg"]
    findings = json.loads(subprocess.run(command, capture_output=True, timeout=PATIENCE).stdout)
    (finding,) = [finding for finding in findings if finding["check"] == "picture"]
    return dict(finding)


def test_a_blackout_is_reported_until_it_is_lifted(play: Play) -> None:
    player = start(play, SHOW % "")
    assert player.status()["dark"] is None and picture_finding()["status"] == "ok"
    player.ctl("blackout")
    assert_dark(player, "blackout", "blackout")
    finding = picture_finding()
    assert finding["status"] == "warning" and "blackout off" in finding["fix"]
    player.ctl("blackout", "off")
    player.wait(lambda: "the picture is back" in player.log())
    assert player.status()["message"] == "Playing p"


def test_each_other_cause_is_named(play: Play) -> None:
    player = start(play, SHOW % "")
    for target, cause in ("master.brightness", "master"), ("picture.brightness", "brightness"):
        player.ctl("set", target, "0")
        assert_dark(player, cause, "brightness")
        player.ctl("reset")
    Image.new("L", (4, 4)).save("mask.png")
    playlist(SHOW % "" + 'display = { mask = "mask.png"; };')
    assert_dark(player, "projection", "screen 1")
    assert player.snapshot().max() == 0


@pytest.mark.unsanitized
def test_a_preset_that_is_black_by_its_palette_is_named(play: Play) -> None:
    player = start(play, SHOW % 'palette = ["#000000", "#000000"];')
    assert_dark(player, "preset", "preset p")


def test_an_operators_blackout_outlasts_a_visit_but_not_the_night(play: Play) -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as panel:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        show = SHOW % "" + "visitors = { idle = 0.2; barred = true; };"
        show += 'osc = { port = %d; bind = "127.0.0.1"; };' % port
        player = start(play, show)
        panel.sendto(b"/throng/blackout\0\0\0\0,\0\0\0", ("127.0.0.1", port))
    since = player.until(lambda status: status["blackout"])["uptime"]
    assert player.until(lambda now: now["uptime"] > since + 0.6 and not now["visitor"])["blackout"]

    playlist(show + 'hours = "closed";')
    closed = player.until(lambda status: status["state"] == "closed")
    assert closed["blackout"] and closed["dark"]["cause"] == "closed"
    assert picture_finding()["status"] == "ok"
    playlist(show)
    assert not player.until(lambda status: status["state"] == "playing")["blackout"]
