"""The live loop, offscreen. What needs a kernel's devices is in tests/vm."""

import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import THRONG, playlist

PATIENCE = 120
CHEAP = ["--size", "96x54", "--set", "agents=500", "--set", "warmup=0"]


def command(*arguments: str) -> list[str]:
    return [THRONG, "play", *CHEAP, *arguments]


def play(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command(*arguments), capture_output=True, text=True, timeout=PATIENCE)


@contextmanager
def service(*arguments: str) -> Iterator[tuple[subprocess.Popen[bytes], Iterator[str]]]:
    """The player as systemd runs it, and the notifications that it sends."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("")  # Linux picks an abstract name
        manager.settimeout(PATIENCE)
        environment = {
            **os.environ,
            "NOTIFY_SOCKET": "@" + manager.getsockname()[1:].decode(),
            "WATCHDOG_USEC": "400000",
            "STATE_DIRECTORY": str(Path("state").resolve()),
        }
        arguments = ("--output", "offscreen", *arguments)
        with subprocess.Popen(command(*arguments), env=environment) as process:
            try:
                yield process, iter(lambda: manager.recv(4096).decode(), "STOPPING=1")
            finally:
                process.kill()


def test_show_time_and_frames_never_run_ahead_of_the_clock() -> None:
    began = time.monotonic()
    result = play("--output=offscreen", "--preset=mycelium", "--mode=96x54@10", "--seconds=2")
    took = time.monotonic() - began
    assert result.returncode == 0, result.stderr
    assert "offscreen, 96x54 at 10.00 Hz" in result.stderr
    summary = re.search(r"showed (\d+) frames in ([\d.]+) s", result.stderr)
    assert summary
    frames, seconds = int(summary[1]), float(summary[2])
    assert 2 <= seconds <= took + 0.2
    assert 1 <= frames <= 21


def test_systemd_hears_of_readiness_presets_and_health() -> None:
    show = playlist(
        """presets = { one = { from = "mycelium"; }; two = { from = "mycelium"; }; };
        playback = { duration = 4; fade = 2; };
        playlist = ( "one", "two" );"""
    )
    wanted = {"READY=1", "WATCHDOG=1", "STATUS=Fading from one to two", "STATUS=Playing two"}
    heard: list[str] = []
    with service(show, "--seconds=60") as (_, notifications):
        for notification in notifications:
            heard.append(notification)
            if wanted <= set(heard):
                break
    assert wanted <= set(heard)
    assert heard.count("READY=1") == 1
    assert heard[0] == "STATUS=Playing one"
    assert heard.index("READY=1") < heard.index("WATCHDOG=1")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly(number: signal.Signals) -> None:
    with service("--preset=mycelium", "--seconds=600") as (process, notifications):
        assert "READY=1" in notifications
        process.send_signal(number)
        assert process.wait(PATIENCE) == 0
        assert "READY=1" not in list(notifications)  # which ends only at STOPPING=1


def first_status(*arguments: str) -> str:
    """It is then stopped cleanly, so a playlist that it showed becomes the last good one."""
    with service(*arguments) as (process, notifications):
        status = next(notifications)
        process.terminate()
        list(notifications)
        assert process.wait(PATIENCE) == 0
        return status


def test_a_bad_playlist_at_boot_gives_way_to_the_last_good_one_or_the_built_in() -> None:
    bad = 'playlist = ( "mycelum" );'
    cause = 'because: show.cfg:1: unknown preset "mycelum"; did you mean "mycelium"?'
    good = 'presets = { ours = { from = "shoal"; }; }; playlist = ( "ours" );'
    assert first_status(playlist(good)) == "STATUS=Playing ours"
    assert first_status(playlist(bad)) == (
        f"STATUS=Playing ours. Using the last good playlist, {cause}"
    )
    assert play("--output=offscreen", "show.cfg").returncode == 2


@pytest.mark.slow
@pytest.mark.parametrize("copy", [None, "playlist = ( "])
def test_the_built_in_show_stands_in_until_the_playlist_is_mended(copy: str | None) -> None:
    if copy:
        Path("state").mkdir()
        Path("state/last-good.cfg").write_text(copy)
    with service("missing.cfg") as (_, notifications):
        assert "Using the built-in show, because: missing.cfg: cannot" in next(notifications)
        playlist('playlist = ( "koi" );', "missing.cfg")
        assert "STATUS=Playing koi" in notifications


def test_an_unchanged_playlist_is_not_written_again() -> None:
    first_status(playlist('playlist = ( "shoal" );'))
    before = Path("state/last-good.cfg").stat()
    first_status("show.cfg")
    after = Path("state/last-good.cfg").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_it_plays_where_nothing_can_be_saved() -> None:
    Path("state").touch()
    assert first_status(playlist('playlist = ( "shoal" );')) == "STATUS=Playing shoal"


def test_a_file_name_cannot_speak_to_systemd() -> None:
    status = first_status(playlist("?", "a\nMAINPID=1\n.cfg"))
    assert "Using the built-in show" in status and "\n" not in status


def test_the_watchdog_is_fed_while_closed() -> None:
    day = time.strftime("%a", time.localtime(time.time() + 3 * 86400))
    show = playlist(f'hours = {{ {day} = "10:00-11:00"; }}; playlist = ( "shoal" );')
    with service(show) as (_, notifications):
        assert next(notifications).startswith("STATUS=Closed; ")
        assert "READY=1" in notifications
        for _ in range(3):
            assert "WATCHDOG=1" in notifications


@pytest.mark.slow
@pytest.mark.unsanitized
def test_more_agents_than_the_gpu_holds_are_reduced_or_refused() -> None:
    arguments = ["--preset=mycelium", "--set=agents=1000000000", "--seconds=0.01"]
    result = play("--output=offscreen", *arguments)
    expected = {0: "running with that many", 1: "use fewer agents"}
    assert expected[result.returncode] in result.stderr


def test_a_card_that_is_not_one_is_explained(tmp_path: Path) -> None:
    card = tmp_path / "card"
    result = play("--card", str(card))
    assert result.returncode == 1
    assert "No such file or directory; name another" in result.stderr

    card.touch()
    result = play("--card", str(card))
    assert result.returncode == 1
    assert "it has no connectors; name another" in result.stderr
