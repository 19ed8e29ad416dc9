"""`throng ctl` against a scripted player: what it sends, prints and writes, and how it fails."""

import json
import os
import resource
import socket
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from harness import PATIENCE, THRONG, pixels, refusal, run

CTL = ("ctl", "--socket", "s")
SERVICE_RUNS = pytest.mark.skipif(os.path.exists("/run/throng"), reason="it would find the service")


def reply(**members: Any) -> bytes:
    return json.dumps(members).encode() + b"\n"


DONE = reply(ok=True)
FILES = reply(ok=True, result={"files": []})
RGBA = np.random.default_rng(1).integers(0, 256, (40, 64, 4), dtype=np.uint8)
PICTURE = reply(ok=True, result={"width": 64, "height": 40, "bytes": RGBA.size}) + RGBA.tobytes()


@contextmanager
def listener(path: str | Path = "s") -> Iterator[socket.socket]:
    """Leaves the file behind, as a killed player does."""
    Path(path).parent.mkdir(mode=0o700, exist_ok=True)
    Path(path).unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as listening:
        listening.bind(str(path))
        listening.listen()
        yield listening


@contextmanager
def scripted(*replies: bytes, path: str | Path = "s") -> Iterator[list[str]]:
    """Gives one reply to each connection. Yields the requests that it has heard."""
    heard: list[str] = []

    def serve(listening: socket.socket) -> None:
        with suppress(OSError):
            for answer in replies:
                with listening.accept()[0] as client, client.makefile("rb") as lines:
                    heard.append(lines.readline().decode().strip())
                    client.sendall(answer)

    with listener(path) as listening:
        thread = threading.Thread(target=serve, args=[listening])
        thread.start()
        try:
            yield heard
        finally:
            listening.shutdown(socket.SHUT_RDWR)
            thread.join()


@pytest.mark.parametrize(
    "words, line",
    [
        (["next"], "next"),
        (["goto", "dusk"], "goto dusk"),
        (["set", "wind", "-1.5"], "set wind -1.5"),
        (["set", "wind", "-.5", "--verbose"], "set wind -.5"),
        (["--", "set", "food", "--é 1.png"], "set food --é 1.png"),
        (["set", "obstacles", "(\nquit\n)"], "set obstacles ( quit )"),
    ],
)
def test_the_words_become_one_line(words: list[str], line: str) -> None:
    with scripted(DONE) as heard:
        assert run(*CTL, *words).stdout == ""
    assert heard == [line]


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "needs a request"),
        (["stats"], 'did you mean "status"?'),
        (["goto"], "write `throng ctl goto NAME`"),
        (["snapshot"], "write `throng ctl snapshot FILE`"),
        (["set", "speed", "1", "2"], "too many words"),
        (["set", "speed", ""], "too few words"),
        (["set", "two words", "1"], "TARGET must be one word"),
        (["goto", "dusk\nquit"], "one line"),
        (["set", "food", "x" * 5000], "too long"),
        (["status", "--timeout", "0"], "--timeout cannot be"),
        (["status", "--socket", "x" * 108], "too long"),
    ],
)
def test_mistakes_exit_2_and_send_nothing(words: list[str], message: str) -> None:
    with scripted(DONE) as heard:
        assert message in refusal(*CTL, *words)
    assert heard == []


@pytest.mark.parametrize(
    "answer, status, message",
    [
        (reply(ok=False, status=2, error="a:1: x\na:2: \x1b[2J"), 2, "a:1: x\na:2: ?[2J\n"),
        (reply(ok=False, status=0, error="no picture"), 1, "no picture\n"),
        (b"", 1, "hung up before it had answered"),
        (b'{"ok":tr', 1, "hung up before it had answered"),
        (b"220 ready\n", 1, "is not a Throng player"),
    ],
)
def test_a_bad_answer_fails(answer: bytes, status: int, message: str) -> None:
    with scripted(answer):
        assert message in refusal(*CTL, "reload", status=status)


def test_a_crowded_player_is_asked_again() -> None:
    with scripted(reply(ok=False, status=1, error="busy", retry=True), DONE) as heard:
        assert run(*CTL, "next").stderr == ""
    assert heard == ["next", "next"]


def test_an_absent_silent_or_dead_player_is_named() -> None:
    assert "no player is listening at s" in refusal(*CTL, "status", status=1)
    with listener():
        assert "did not answer in 0.1 s" in refusal(*CTL, "next", "--timeout=0.1", status=1)
    assert "no player is listening at s" in refusal(*CTL, "status", status=1)


def test_a_lack_of_permission_names_the_fix() -> None:
    # Root is held to a file's mode only once it has lost its capabilities.
    unprivileged = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    with listener():
        os.chmod("s", 0)
        command = [*unprivileged, THRONG, *CTL, "status", "--timeout=1"]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1 and "no permission to use s; use sudo" in result.stderr


def test_a_player_is_found_past_a_dead_ones_socket() -> None:
    with listener(Path(os.environ["XDG_RUNTIME_DIR"], "throng", "control")):
        pass
    with scripted(DONE, path=Path(os.environ["TMPDIR"], f"throng-{os.geteuid()}", "control")):
        run("ctl", "status")


@SERVICE_RUNS
def test_a_socket_in_a_folder_that_others_can_write_to_is_not_trusted() -> None:
    folder = Path(os.environ["TMPDIR"], f"throng-{os.geteuid()}")
    with scripted(DONE, path=folder / "control") as heard:
        folder.chmod(0o777)
        assert "no player is running" in refusal("ctl", "status", status=1)
    assert heard == []


def test_status_is_printed_for_people_or_as_it_came() -> None:
    status = {
        "preset": "dusk",
        "incoming": None,
        "held": False,
        "fps": 59.9712,
        "params": {"speed": 0.1, "edges": "walls"},
        "uptime": 90061.5,
        "display": {"name": "DP-1", "width": 1920, "height": 1080, "refresh": 60},
        "devices": [{"kind": "midi", "name": "A\x1b[2J"}, {"kind": "evdev", "name": "é\x9b"}],
        "playlist_error": "a:1: x\na:2: y\n",
        "from_a_later_version": [1, {"a": 2}],
    }
    with scripted(*[reply(ok=True, result=status)] * 2):
        assert json.loads(run(*CTL, "status", "--json").stdout) == status
        assert run(*CTL, "status").stdout.splitlines() == [
            "preset          dusk",
            "held            no",
            "fps             60.0",
            "uptime          1 day, 1:01:01",
            "display         DP-1, 1920x1080 at 60.00 Hz",
            "devices         A\\x1b[2J (midi)",
            "                é\\x9b (evdev)",
            "playlist_error  a:1: x",
            "                a:2: y",
            'from_a_later_version [1, {"a": 2}]',
            "params",
            "  speed                 0.1",
            "  edges                 walls",
        ]


def test_a_snapshot_is_turned_upright_and_replaces_the_file_whole() -> None:
    Path("old.png").write_text("old")
    os.chmod("old.png", 0o640)
    os.symlink("old.png", "link.png")
    with scripted(FILES, PICTURE, PICTURE) as heard, open("old.png") as reader:
        run(*CTL, "snapshot", "link.png")
        piped = subprocess.check_output([THRONG, *CTL, "snapshot", "-", "--json"])
        assert reader.read() == "old"
    assert heard == ["status", "snapshot", "snapshot"]
    assert np.array_equal(pixels(Path("old.png")), RGBA[::-1, :, :3])
    assert piped == Path("old.png").read_bytes()
    assert os.path.islink("link.png") and os.stat("old.png").st_mode & 0o777 == 0o640


def test_a_failed_snapshot_leaves_the_old_file_and_nothing_else() -> None:
    Path("x.png").write_text("old")
    with scripted(FILES, PICTURE[:-1], FILES, DONE, PICTURE, FILES, PICTURE):
        assert "hung up" in refusal(*CTL, "snapshot", "x.png", status=1)
        assert "sent no picture" in refusal(*CTL, "snapshot", "x.png", status=1)
        assert "cannot write" in refusal(*CTL, "snapshot", "absent/x.png", status=1)
        cramped = subprocess.run(
            [THRONG, *CTL, "snapshot", "x.png"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            capture_output=True,
        )
        assert cramped.returncode != 0 and b"File too large" in cramped.stderr
    assert sorted(os.listdir()) == ["s", "x.png"] and Path("x.png").read_text() == "old"
