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

PATIENCE = 120
CHEAP = ["--size", "96x54", "--set", "agents=500", "--set", "warmup=0"]


def command(*arguments: str) -> list[str]:
    return [os.environ["THRONG"], "play", *CHEAP, *arguments]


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


def test_systemd_hears_of_readiness_presets_and_health(tmp_path: Path) -> None:
    playlist = tmp_path / "show.cfg"
    playlist.write_text(
        """presets = { one = { from = "mycelium"; }; two = { from = "mycelium"; }; };
        playback = { duration = 4; fade = 2; };
        playlist = ( "one", "two" );"""
    )
    wanted = {"READY=1", "WATCHDOG=1", "STATUS=Fading from one to two", "STATUS=Playing two"}
    heard: list[str] = []
    with service(str(playlist), "--seconds=60") as (_, notifications):
        for notification in notifications:
            heard.append(notification)
            if wanted <= set(heard):
                break
    assert wanted <= set(heard)
    assert heard.count("READY=1") == 1
    assert heard[0] == "STATUS=Playing one"
    assert heard.index("READY=1") < heard.index("WATCHDOG=1")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_stops_it_cleanly(number: signal.Signals) -> None:
    with service("--preset=mycelium", "--seconds=600") as (process, notifications):
        assert "READY=1" in notifications
        process.send_signal(number)
        assert process.wait(PATIENCE) == 0
        assert "READY=1" not in list(notifications)  # which ends only at STOPPING=1


@pytest.mark.long
def test_memory_and_descriptors_stay_flat_over_many_fades(tmp_path: Path) -> None:
    playlist = tmp_path / "show.cfg"
    playlist.write_text(
        'playback = { duration = 0.5; fade = 0.2; }; playlist = ( "mycelium", "shoal", "dusk" );'
    )
    with service(str(playlist), "--seconds=1200") as (process, notifications):

        def usage_after(loops: int) -> tuple[int, int]:
            for _ in range(loops):
                assert "STATUS=Playing mycelium" in notifications
            proc = Path("/proc") / str(process.pid)
            return int((proc / "statm").read_text().split()[1]), len(os.listdir(proc / "fd"))

        pages_before, descriptors_before = usage_after(10)
        pages, descriptors = usage_after(100)
    assert pages < 1.05 * pages_before
    # One may be the socket of the notification just heard.
    assert descriptors <= descriptors_before + 1


def test_a_card_that_is_not_one_is_explained(tmp_path: Path) -> None:
    card = tmp_path / "card"
    result = play("--card", str(card))
    assert result.returncode == 1
    assert "No such file or directory; name another" in result.stderr

    card.touch()
    result = play("--card", str(card))
    assert result.returncode == 1
    assert "it has no connectors; name another" in result.stderr
