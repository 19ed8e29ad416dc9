"""`throng ctl` and other clients against a live player."""

import json
import os
import socket
import stat
import subprocess
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from harness import PATIENCE, ROOT, THRONG, Play, Player, light, playlist, refusal, run

SHOW = """
playback = { duration = 3600; fade = 0.1; };
presets = { a = { from = "shoal"; }; b = { from = "shoal"; }; c = { from = "shoal"; }; };
playlist = ( "a", "b", "c" );
"""


def connect(player: Player) -> socket.socket:
    client = socket.socket(socket.AF_UNIX)
    client.connect(player.socket)
    client.settimeout(PATIENCE)
    return client


def count_sockets(player: Player) -> int:
    return sum(path.is_socket() for path in Path(f"/proc/{player.process.pid}/fd").iterdir())


def test_status_has_what_the_manual_lists(play: Play) -> None:
    player = play(playlist(SHOW), "--set", "exposure=0.5")
    status = player.until(lambda now: now["fps"] > 0)
    manual = (ROOT / "docs" / "reference" / "socket.md").read_text("utf-8")
    table = manual.split("| Member of `status` |")[1].split("\n\n")[0]
    names = "".join(row.split("|")[1] for row in table.splitlines()[2:])
    assert set(status) == set(names.split("`")[1::2])
    assert (status["preset"], status["system"], status["agents"]) == ("a", "boids", 3000)
    assert status["params"]["exposure"] == 0.5
    assert status["playlist"] == str(Path("show.cfg").resolve())
    assert player.ctl("status").stdout.startswith("preset          a\n")


@pytest.mark.slow
def test_the_transport(play: Play) -> None:
    player = play(playlist(SHOW))
    for words, preset, state in [
        ("next", "b", "playing"),
        ("previous", "a", "playing"),
        ("goto c", "c", "playing"),
        ("hold", "c", "held"),
        ("hold", "c", "held"),
        ("resume", "c", "playing"),
    ]:
        assert player.ctl(*words.split()).stdout == ""
        player.until(lambda now: (now["preset"], now["state"]) == (preset, state))
    assert "absent" in player.ctl("goto", "absent", status=2).stderr
    player.ctl("quit")
    assert player.process.wait(PATIENCE) == 0
    assert not os.path.exists(player.socket)


@pytest.mark.slow
def test_set_shows_in_status_and_snapshots_until_reset(play: Play) -> None:
    player = play(playlist(SHOW), "--set", "exposure=1")
    player.wait(lambda: light(player.snapshot()) > 0.02)
    bright = player.snapshot()
    assert bright.shape == (54, 96, 3)
    player.ctl("set", "exposure", "-3")
    player.until(lambda now: now["params"]["exposure"] == -3)
    player.wait(lambda: light(player.snapshot()) < light(bright) / 2)
    for words, message in [("exposur 1", "exposure"), ("exposure 99", "99"), ("exposure x", "x")]:
        assert message in player.ctl("set", *words.split(), status=2).stderr
    player.ctl("reset")
    player.until(lambda now: now["params"]["exposure"] == 1)


def test_a_target_can_name_a_layer(play: Play) -> None:
    player = play(playlist(SHOW))
    player.ctl("set", "layer.1.boids.speed", "77")
    player.until(lambda now: now["params"]["speed"] == 77)
    for target, message in [
        ("layer.2.boids.speed", "has no layer 2"),
        ("layer.1.slime.speed", "is boids, not slime"),
    ]:
        assert message in player.ctl("set", target, "50", status=2).stderr
    assert player.status()["params"]["speed"] == 77
    player.ctl("learn", "layer.1.boids.speed")
    assert player.status()["learning"] == "layer.1.boids.speed"


@pytest.mark.parametrize("place", ["RUNTIME_DIRECTORY", "XDG_RUNTIME_DIR", "TMPDIR"])
def test_both_ends_find_the_default_socket(
    play: Play, monkeypatch: pytest.MonkeyPatch, place: str
) -> None:
    folder = os.environ["TMPDIR"]
    monkeypatch.delenv("XDG_RUNTIME_DIR")
    monkeypatch.setenv(place, folder)
    below = {"XDG_RUNTIME_DIR": "throng", "TMPDIR": f"throng-{os.geteuid()}"}.get(place, "")
    player = play(playlist(SHOW), default_socket=os.path.join(folder, below, "control"))
    assert stat.S_IMODE(os.stat(player.socket).st_mode) == 0o660
    assert json.loads(run("ctl", "status", "--json").stdout)["preset"] == "a"


@pytest.mark.slow
def test_a_socket_is_taken_from_a_killed_player_but_not_a_live_one(play: Play) -> None:
    path = os.path.join(os.environ["XDG_RUNTIME_DIR"], "throng", "control")
    first = play(playlist(SHOW), default_socket=path)
    second = ("play", "show.cfg", "--output=offscreen", "--size=96x54", "--set=warmup=0")
    assert "another player is using it" in refusal(*second, "--socket", path, status=1)
    assert "another player is using it" in run(*second, "--set=agents=100", "--seconds=0").stderr
    assert "too long" in refusal(*second, "--socket", "x" * 108, status=1)
    assert first.status()["preset"] == "a"
    first.process.kill()
    first.process.wait()
    assert play("show.cfg", "--preset=b", default_socket=path).status()["preset"] == "b"


@pytest.mark.slow
def test_unruly_clients_stop_neither_the_show_nor_an_honest_client(play: Play) -> None:
    player = play(playlist(SHOW))
    before = count_sockets(player)
    over = threading.Event()

    def pester(text: bytes) -> None:
        while not over.is_set():
            with suppress(OSError), connect(player) as client:
                client.settimeout(0.2)
                while not over.is_set():
                    client.sendall(text)
            over.wait(0.01)

    with ExitStack() as crowd:
        for text in [b"status\n", b"snapshot\n", b"\n", b"x", b"\xff\0\n"]:
            thread = threading.Thread(target=pester, args=[text * 999])
            thread.start()
            crowd.callback(thread.join)
        crowd.callback(over.set)
        for text in [b"", b"sta", b"status\n"] * 100:
            with suppress(BrokenPipeError):
                crowd.enter_context(connect(player)).sendall(text)
        frames = player.status()["frames"]
        player.until(lambda now: now["frames"] > frames + 20)
        player.ctl("goto", "b")
        player.until(lambda now: now["preset"] == "b")
        assert player.snapshot().shape == (54, 96, 3)
    player.wait(lambda: count_sockets(player) <= before)


@pytest.mark.slow
def test_many_honest_clients_at_once_are_each_served(play: Play) -> None:
    player = play(playlist(SHOW))
    command = [THRONG, "ctl", "--socket", player.socket, f"--timeout={PATIENCE}", "snapshot"]
    clients = [subprocess.Popen([*command, f"{number}.png"]) for number in range(12)]
    assert [client.wait(PATIENCE) for client in clients] == [0] * 12
    assert len(list(Path().glob("*.png"))) == 12
