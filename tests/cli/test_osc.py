"""OSC, through oscsend and plain datagrams, on loopback ports of the tests' own players."""

import math
import os
import socket
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import PATIENCE, Play, Player, Status, playlist

HOST = "127.0.0.1"
SHOW = """
presets = {
  one = { system = "slime"; sensor_angle = 30; };
  two = { system = "slime"; };
  three = { system = "slime"; };
};
playback = { duration = 3600; fade = 0.1; };
playlist = ( "one", "two", "three" );
"""
ANGLE = "/throng/slime/sensor_angle"
Argument = int | float | str


def padded(text: str) -> bytes:
    return text.encode() + bytes(4 - len(text.encode()) % 4)


def message(address: str, *arguments: Argument) -> bytes:
    types, body = ",", b""
    for argument in arguments:
        kind = {int: "i", float: "f", str: "s"}[type(argument)]
        types += kind
        body += padded(argument) if isinstance(argument, str) else struct.pack(">" + kind, argument)
    return padded(address) + padded(types) + body


def bundle(*elements: bytes) -> bytes:
    sized = b"".join(struct.pack(">I", len(element)) + element for element in elements)
    return padded("#bundle") + struct.pack(">Q", 1) + sized


class Peer(socket.socket):
    """A controller: it sends to a player, and keeps the latest of all that it is told."""

    def __init__(self) -> None:
        super().__init__(socket.AF_INET, socket.SOCK_DGRAM)
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        self.bind((HOST, 0))
        self.settimeout(PATIENCE)
        self.port: int = self.getsockname()[1]
        self.told: dict[str, Argument] = {}

    def hear(self) -> str:
        packet = self.recv(8192)
        address = packet.split(b"\0")[0].decode()
        rest = packet[len(padded(address)) :]
        kind, body = chr(rest[1]), rest[4:]
        if kind == "s":
            self.told[address] = body.strip(b"\0").decode()
        else:
            self.told[address] = struct.unpack(">" + kind, body)[0]
        return address

    def hears(self, address: str, value: Argument) -> None:
        while self.told.get(address) != value:
            self.hear()


@pytest.fixture
def peer() -> Iterator[Peer]:
    with Peer() as opened:
        yield opened


def free_port() -> int:
    with Peer() as holder:
        return holder.port


def show(port: int, more: str = "") -> str:
    return playlist(f"{SHOW} osc = {{ port = {port}; {more} }};")


def listening(player: Player) -> set[str]:
    """The player's UDP sockets, as the kernel has them."""
    files = set()
    for link in Path(f"/proc/{player.process.pid}/fd").iterdir():
        files.add(os.path.basename(os.path.realpath(link)))
    tables = [path for path in (Path("/proc/net/udp"), Path("/proc/net/udp6")) if path.exists()]
    rows = [line.split() for path in tables for line in path.read_text().splitlines()[1:]]
    return {row[1] for row in rows if f"socket:[{row[9]}]" in files}


def deliver(player: Player, peer: Peer, *packets: bytes) -> Status:
    """The status once every packet has been dealt with."""
    port = int(player.until(lambda s: not s["osc"]["error"])["osc"]["address"].split(":")[1])
    for packet in (*packets, message("/throng/system")):
        peer.sendto(packet, (HOST, port))
    while peer.hear() != "/throng/system":
        pass
    return player.status()


@pytest.mark.slow
def test_oscsend_plays_values_and_actions(play: Play) -> None:
    port = free_port()
    player = play(show(port))

    def oscsend(address: str, *words: str) -> None:
        subprocess.run(["oscsend", HOST, str(port), "/throng/" + address, *words], check=True)

    oscsend("slime/sensor_angle", "f", "77")
    oscsend("slime/grain", "s", "Waves")
    oscsend("slime/frontier", "i", "2")
    oscsend("speed", "d", "1e300")
    oscsend("macro/colour", "h", "0")
    oscsend("fader/master/speed", "f", "0.25")
    oscsend("pointer", "ff", "0.25", "0.75")
    oscsend("hold", "T")
    wanted = {
        "sensor_angle": 77,
        "grain": "waves",
        "frontier": "disc",
        "speed": 1500,
        "macro.colour": 0,
        "master.speed": 0.25,
        "pointer_x": 0.25,
        "pointer_y": 0.75,
    }
    player.until(lambda s: s["held"] and wanted.items() <= s["params"].items())
    for preset, words in [
        ("two", ["next"]),
        ("one", ["goto", "s", "One"]),
        ("three", ["entry/3", "f", "1"]),
        ("two", ["preset/two"]),
        ("one", ["entry", "i", "1"]),
    ]:
        oscsend(*words)
        player.until(lambda s: s["preset"] == preset)
    assert player.status()["osc"]["ignored"] == 0


def test_switches_are_explicit_and_a_release_fires_nothing(play: Play, peer: Peer) -> None:
    player = play(show(free_port()))
    on = bundle(message("/throng/freeze", 1), bundle(message("/throng/blackout", "on")))
    status = deliver(player, peer, on, on, message("/throng/next", 0.0))
    assert (status["frozen"], status["blackout"]) == (True, True)
    status = deliver(player, peer, message("/throng/freeze", 0.0), message("/throng/blackout"))
    assert (status["frozen"], status["blackout"]) == (False, False)
    assert status["decks"] == {"a": "one", "b": "two"} and status["state"] == "playing"
    assert status["osc"]["ignored"] == 0


def test_messages_as_button_panels_send_them(play: Play, peer: Peer) -> None:
    player = play(show(free_port()))
    presses: list[list[Argument]] = [
        [1, "Let's go", 2.5],
        ["text"],
        ["1"],
        [""],
        ["page", 3, 1.0],
        [127],
        [*range(1, 40)],
    ]
    releases: list[list[Argument]] = [["0"], [" 0.0 "], [0, "label", 2.5], ["page", 3, 0.0]]
    cue = "/throng/cue/next"
    for arguments in presses:
        status = deliver(player, peer, message("/throng/cue", "2"), message(cue, *arguments))
        assert status["decks"]["b"] == "three", arguments
    for arguments in releases:
        assert deliver(player, peer, message(cue, *arguments))["decks"]["b"] == "three", arguments

    released = message("/throng/goto", "two", 0), message("/throng/entry", 2, 0)
    status = deliver(player, peer, *released)
    assert (status["preset"], status["state"]) == ("one", "playing")
    assert deliver(player, peer, message("/throng/freeze", "1", "spare"))["frozen"]
    assert not deliver(player, peer, message("/throng/freeze", "label", "0"))["frozen"]
    with Peer() as other:
        deliver(
            player,
            peer,
            message(ANGLE, "45.5\n"),
            message("/throng/fader/macro/glow", "glow", "1"),
            message("/throng/slime/frontier", "2"),
            message("/throng/pointer", "0.25", ".75"),
            message("/throng/status", str(other.port)),
        )
        for address, value in [
            (ANGLE, 45.5),
            ("/throng/macro/glow", 1),
            ("/throng/slime/frontier", 2),
            ("/throng/picture/pointer_y", 0.75),
        ]:
            other.hears(address, value)
    assert deliver(player, peer, message("/throng/goto", "Two", 1.0))["osc"]["ignored"] == 0
    player.until(lambda s: s["preset"] == "two")


def test_an_action_is_an_operators_and_a_value_is_a_touch(play: Play, peer: Peer) -> None:
    osc = f"osc = {{ port = {free_port()}; }};"
    player = play(playlist(f"{SHOW} {osc} visitors = {{ idle = 600; }};"))
    status = deliver(player, peer, message("/throng/blackout", 1), message("/throng/burst"))
    assert status["blackout"] and not status["visitor"]
    assert deliver(player, peer, message(ANGLE, 50))["visitor"]


def test_nonsense_changes_nothing_and_no_file_is_touched(play: Play, peer: Peer) -> None:
    player = play(show(free_port()))
    before = player.status()["params"]
    nonsense = [
        *(message(ANGLE, value) for value in (math.nan, math.inf, -math.inf)),
        *(message(ANGLE, text) for text in ("wide", "45 wide", "nan", "1e999", "0x10", "1,000")),
        message(ANGLE, 1.0, 2.0),
        padded(ANGLE) + padded(",T"),
        padded(ANGLE) + padded(",b"),
        message(ANGLE, 1.0)[:-1],
        message("/throng/next", math.nan),
        message("/throng/blackout", "please"),
        message("/throng/pointer", 0.1, "up"),
        message("/throng/slime/agents", 5),
        message("/throng/boids/speed", 5),
        message("/throng/entry", 1e30),
        *(message("/throng/goto", name) for name in ("dusk", "../show.cfg", "", "x" * 999)),
        *(message("/throng/" + verb) for verb in ("save", "quit", "reload", "fader/save")),
        *(message("/throng/" + verb, "made") for verb in ("save", "snapshot", "learn")),
        *(message("/throng/subscribe", port) for port in (-1, 80, 70000)),
        message("/throng/subscribe", "here"),
        message("/throng/\x1b[2J\n%s%n"),
        message("/throng/" + "a/" * 2000),
        message("/elsewhere"),
        bundle(*[message(ANGLE, 1.0)] * 400),
        b"",
        b"\xff" * 99,
    ]
    status = deliver(player, peer, *nonsense)
    assert status["osc"]["ignored"] == len(nonsense)
    assert status["params"] == before and (status["preset"], status["state"]) == ("one", "playing")
    assert not [path for path in Path(os.environ["STATE_DIRECTORY"]).rglob("*") if path.is_file()]
    assert sorted(path.name for path in Path().iterdir() if path.is_file()) == ["show.cfg"]
    assert 0 < player.log().count("ignored") < len(nonsense) / 2 and "\x1b" not in player.log()


def test_state_goes_to_the_named_place_and_to_those_who_ask(play: Play, peer: Peer) -> None:
    with Peer() as named, Peer() as other:
        port = free_port()
        player = play(show(port, f'send = "localhost:{named.port}";'))
        named.hears("/throng/deck/b", "two")
        named.hears("/throng/master/tempo", 120)
        deliver(player, peer, message(ANGLE), message("/throng/fader/macro/glow"))
        assert (peer.told[ANGLE], peer.told["/throng/fader/macro/glow"]) == (30, 0.5)

        deliver(player, peer, message("/throng/subscribe", other.port))
        other.hears(ANGLE, 30)
        player.ctl("set", "sensor_angle", "45")
        for listener in named, other:
            listener.hears("/throng/fader/slime/sensor_angle", 0.25)
        player.ctl("next")
        other.hears("/throng/preset", "two")

        assert deliver(player, peer, message("/throng/subscribe", port))["osc"]["ignored"] == 1
        deliver(player, peer, message("/throng/status"))
        peer.hears("/throng/picture/pointer_radius", 140)


def test_it_is_off_until_asked_for_waits_for_its_port_and_keeps_to_loopback(
    play: Play, peer: Peer
) -> None:
    player = play(playlist(SHOW))
    assert player.status()["osc"] is None and listening(player) == set()
    with Peer() as squatter:
        port = squatter.port
        show(port)
        player.ctl("reload")
        assert "in use" in player.status()["osc"]["error"]
    assert deliver(player, peer, message("/throng/hold"))["held"]
    assert listening(player) == {f"0100007F:{port:04X}"}
    assert player.log().count("cannot listen") == 1
    playlist(SHOW)
    player.ctl("reload")
    assert listening(player) == set()


def test_frames_go_on_under_a_flood(play: Play, peer: Peer) -> None:
    port = free_port()
    player = play(show(port))
    crowd = bundle(*[message(ANGLE, 50.0), message(ANGLE, math.nan)] * 100)
    goal = player.status()["frames"] + 20

    def flooded(status: Status) -> bool:
        for _ in range(200):
            peer.sendto(crowd, (HOST, port))
        return bool(status["frames"] > goal and status["params"]["sensor_angle"] > 49)

    assert player.until(flooded)["osc"]["ignored"] >= 100
    assert player.log().count("ignored") < 40


def test_an_address_can_name_a_layer(play: Play, peer: Peer) -> None:
    player = play(show(free_port()))
    first, second = "/throng/layer/1/slime/sensor_angle", "/throng/layer/2/slime/sensor_angle"
    status = deliver(player, peer, message(first, 77.0), message(first), message(second, 12.0))
    assert peer.told[first] == 77
    assert status["osc"]["ignored"] == 1
    assert f"ignored {second}" in player.log()
    player.until(lambda now: now["params"]["sensor_angle"] == 77)

    fader = "/throng/fader/layer/1/slime/sensor_angle"
    deliver(player, peer, message(fader, 1.0), message(fader))
    assert peer.told[fader] == 1
    player.until(lambda now: now["params"]["sensor_angle"] > 77)
