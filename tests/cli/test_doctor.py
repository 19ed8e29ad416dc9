"""`throng doctor`, on whatever machine this is. tests/vm has a display, a service and users."""

import json
import subprocess
from pathlib import Path

import pytest
from harness import PATIENCE, THRONG, Play, playlist, run

CHECKS = {"playlist", "gpu", "display", "drm_master", "permissions", "sequencer"}
SHOW = 'playlist = ( "mycelium" );'
Finding = dict[str, str]


def doctor(path: str) -> list[Finding]:
    """Also checks what holds of every report."""
    result = subprocess.run(
        [THRONG, "doctor", "--json", path], capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    findings: list[Finding] = json.loads(result.stdout)
    assert {finding["check"] for finding in findings} - {"service", "clock"} == CHECKS
    assert result.returncode == any(finding["status"] == "failed" for finding in findings)
    for finding in findings:
        assert finding["status"] in ("ok", "warning", "failed")
        assert (finding["fix"] is None) == (finding["status"] == "ok")
    return findings


def of(findings: list[Finding], check: str) -> list[Finding]:
    return [finding for finding in findings if finding["check"] == check]


def test_a_good_playlist_and_a_working_driver_pass() -> None:
    findings = doctor(playlist(SHOW))
    assert [finding["message"] for finding in of(findings, "playlist")] == ["show.cfg has 1 entry"]
    assert of(findings, "gpu")[0]["status"] != "failed"


def test_the_clock_is_checked_for_a_playlist_that_follows_it() -> None:
    assert of(doctor(playlist(SHOW)), "clock") == []
    schedule = 'schedule = ( { days = "mon"; playback = { sync = "clock"; }; %s } );' % SHOW
    (finding,) = of(doctor(playlist(SHOW + schedule)), "clock")
    assert "synchronised" in finding["message"] and finding["status"] != "failed"


def test_every_mistake_in_the_playlist_is_a_failure() -> None:
    found = of(doctor(playlist('playlist = ( "mycelum",\n"sholl" );')), "playlist")
    assert [(finding["status"], finding["message"][:11]) for finding in found] == [
        ("failed", "show.cfg:1:"),
        ("failed", "show.cfg:2:"),
    ]


def test_a_missing_playlist_with_an_odd_name_stays_text() -> None:
    (finding,) = of(doctor('"no\x1b[2J\udcff.cfg'), "playlist")
    assert finding["status"] == "failed"
    assert '"no?[2J?.cfg' in finding["message"]


def test_a_missing_driver_names_the_packages(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent")
    (finding,) = of(doctor(playlist(SHOW)), "gpu")
    assert finding["status"] == "failed"
    assert "apt install libegl-mesa0" in finding["fix"]


@pytest.mark.skipif(Path("/dev/snd/seq").exists(), reason="this machine has a sequencer")
def test_a_missing_sequencer_fails_only_a_show_that_needs_it() -> None:
    knob = 'controls = ( { midi = { cc = 16; }; target = "slime.speed"; } );'
    unnamed = 'controls = ( { evdev = "KEY#266"; target = "next"; } );'
    for text, status in ((SHOW, "warning"), (SHOW + unnamed, "warning"), (SHOW + knob, "failed")):
        (finding,) = of(doctor(playlist(text)), "sequencer")
        assert (finding["status"], finding["fix"]) == (status, "run `sudo modprobe snd-seq`")


def test_people_read_the_same_findings() -> None:
    path = playlist(SHOW + 'display = { card = "/dev/dri/card99"; };')
    text = run("doctor", path, status=1).stdout
    assert "cannot use /dev/dri/card99" in text
    for finding in doctor(path):
        assert finding["message"] in text
        assert not finding["fix"] or f"Fix: {finding['fix']}" in text


def test_a_running_player_carries_on(play: Play) -> None:
    player = play("--preset", "mycelium")
    doctor(playlist(SHOW))
    frames = player.status()["frames"]
    player.until(lambda status: status["frames"] > frames)
