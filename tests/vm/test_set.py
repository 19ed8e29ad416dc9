"""A short set, played on the installed service through the sequencer, uinput and a sound card.

The tests are its parts, in order.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

import pytest
from machine import Machine, until
from players import THRONG, Playlist, Service

KORG, MATE = "nanoKONTROL2", "Griffin PowerMate"
# The nanoKONTROL2's controls. Each row counts up from the number given.
CROSSFADER, KNOB, PLAY_PAD, CUE_PAD, BLACKOUT = 7, 16, 32, 64, 42
LOOPBACK = "/sys/bus/platform/drivers/snd_aloop"
FLOOD_RATE = 10_000
FLOODED_FRAMES = 5


class Stage:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.service = Service(machine)

    def status(self) -> Any:
        return json.loads(self.machine.sh(f"{THRONG} ctl status --json"))

    def waits(self, what: str, holds: Callable[[Any], Any]) -> None:
        until(what, lambda: bool(holds(self.status())))

    def reaches(self, target: str, value: float) -> None:
        self.waits(f"{target} = {value}", lambda now: abs(now["params"][target] - value) < 0.02)

    def profiles(self) -> dict[str, str | None]:
        return {device["name"]: device["profile"] for device in self.status()["devices"]}

    def plug(self, name: str, controls: list[str] | None = None) -> None:
        """A MIDI controller, unless it has evdev controls."""
        if controls:
            self.machine.call("plug", name, controls)
        else:
            self.machine.call("plug_controller", name, [f"{name} MIDI 1"])
        until(f"{name} to be heard", lambda: name in self.profiles())

    def unplug(self, name: str) -> None:
        self.machine.call("unplug", name)
        until(f"{name} to be missed", lambda: name not in self.profiles())

    def slide(self, control: int, *values: int, name: str = KORG) -> None:
        message = " ".join(f"B0 {control:02X} {value:02X}" for value in values)
        self.machine.call("controller", name, "send", message)

    def push(self, button: int) -> None:
        self.slide(button, 127, 0)

    def type(self, *keys: str) -> None:
        for key in keys:
            self.machine.call("emit", "keyboard", key, [1, 0])

    def lit(self) -> set[int]:
        lamps = self.machine.call("controller", KORG, "lamps")
        return {int(name.removeprefix("cc ")) for name, value in lamps.items() if value}

    def lights(self, *buttons: int) -> None:
        until(f"only lamps {buttons} to be lit", lambda: self.lit() == set(buttons))


@pytest.fixture(scope="module")
def stage(machine: Machine) -> Iterator[Stage]:
    # Card 0 is kept for snd-virmidi.
    machine.sh(
        "modprobe snd-aloop index=5 pcm_substreams=1; udevadm settle; systemctl stop throng; "
        f"cp /opt/rig/set.cfg {Playlist.PATH}; systemctl start throng"
    )
    stage = Stage(machine)
    try:
        machine.shows("red")
        stage.plug(KORG)
        yield stage
    finally:
        print(stage.service.log())
        machine.call("unplug_all")
        machine.call("shell", "systemctl stop drum")
        machine.sh("systemctl stop throng; rm -f /var/lib/throng/learned.cfg")
        machine.call("shell", "modprobe --remove snd-aloop")
        Playlist(machine).save()


def test_a_known_controller_plays_macros_pads_and_both_decks(stage: Stage) -> None:
    assert stage.profiles()[KORG] == "nanokontrol2"
    stage.lights(PLAY_PAD, CUE_PAD + 1)
    # The first knob is short of its macro, and does nothing. The second leaps across its own.
    stage.slide(KNOB, 0, 20)
    stage.slide(KNOB + 1, 0, 127)
    stage.reaches("macro.scale", 1)
    assert stage.status()["params"]["macro.energy"] == 0.5
    stage.slide(KNOB + 1, 64)

    stage.push(PLAY_PAD + 1)
    stage.machine.shows("green")
    stage.waits("the fade to end", lambda now: now["preset"] == "green" and not now["incoming"])
    stage.push(CUE_PAD)
    stage.lights(PLAY_PAD + 1, CUE_PAD)
    assert stage.status()["decks"] == {"a": "green", "b": "red"}
    stage.slide(CROSSFADER, 0, 30, 64)
    stage.machine.shows("red", "green")
    stage.slide(CROSSFADER, 127)
    stage.machine.shows("red")


def test_the_show_and_the_lamps_outlast_a_replug(stage: Stage) -> None:
    stage.push(BLACKOUT)
    stage.machine.shows()
    stage.unplug(KORG)
    stage.plug(KORG)
    until("the lamp", lambda: BLACKOUT in stage.lit())
    stage.push(BLACKOUT)
    stage.machine.shows_motion("red")


def test_a_dial_and_a_touch_screen_join_in(stage: Stage) -> None:
    machine = stage.machine
    for turn, energy in ((47, 1), (-94, 0)):
        stage.plug(MATE, ["REL_DIAL", "BTN_0", "MSC_PULSELED"])
        until("its light", lambda: bool(machine.call("received", MATE, "MSC_PULSELED")))
        machine.call("emit", MATE, "REL_DIAL", [turn])
        stage.reaches("macro.energy", energy)
        glow = 255 if energy else 8
        until("it to follow", lambda: glow in machine.call("received", MATE, "MSC_PULSELED"))
        stage.unplug(MATE)
    machine.sh(f"{THRONG} ctl set macro.energy 0.5")

    stage.plug("glass", ["ABS_X", "ABS_Y", "BTN_TOUCH"])
    assert stage.profiles()["glass"] == "touch_screen"
    machine.call("emit", "glass", "ABS_X", [25])
    machine.call("emit", "glass", "BTN_TOUCH", [1])
    stage.reaches("pointer_x", 0.25)
    stage.reaches("pointer_force", 1)
    stage.unplug("glass")
    stage.reaches("pointer_force", 0)


def test_a_keyboard_works_the_menu_and_teaches_a_control(stage: Stage) -> None:
    machine = stage.machine
    keys = ["KEY_TAB", "KEY_DOWN", "KEY_RIGHT", "KEY_L"]
    stage.plug("keyboard", [*keys, "KEY_A", "KEY_LEFTCTRL", "KEY_LEFTALT", "KEY_F1"])
    stage.type("KEY_TAB", "KEY_DOWN", "KEY_DOWN", *["KEY_RIGHT"] * 5)
    stage.reaches("macro.order", 0.55)
    assert stage.status()["menu"] == "macro.order"
    # Only the menu's lettering has any blue.
    until("the menu", lambda: max(machine.screen().pixels[2::3]) > 128)

    # Nothing is bound to it, so it is opened only for learning.
    machine.call("plug", "gauge", ["ABS_DISTANCE"])
    stage.type("KEY_L")
    until("the gauge to open", lambda: "gauge" in stage.profiles())
    machine.call("emit", "gauge", "ABS_DISTANCE", [80, 50, 20])
    stage.waits("learning to end", lambda now: now["learning"] is None)
    machine.call("emit", "gauge", "ABS_DISTANCE", [100, 10])
    stage.reaches("macro.order", 0.1)
    stage.type("KEY_TAB")
    stage.waits("the menu to close", lambda now: now["menu"] is None)
    machine.call("emit", "gauge", "ABS_DISTANCE", [50])
    stage.unplug("keyboard")


@pytest.mark.long
def test_a_learned_knob_is_remembered(stage: Stage) -> None:
    machine = stage.machine
    stage.plug("home-made")
    machine.sh(f"{THRONG} ctl learn master.brightness")
    stage.slide(74, 100, 110, 127, name="home-made")
    until("it to be saved", lambda: "74" in machine.sh("cat /var/lib/throng/learned.cfg || true"))
    machine.sh("systemctl restart throng")
    machine.shows("red")
    stage.slide(74, 127, 0, name="home-made")
    machine.shows()
    stage.slide(74, 127, name="home-made")
    machine.shows("red")


@pytest.mark.long
def test_the_tempo_follows_a_midi_clock(stage: Stage) -> None:
    stage.plug("drum machine")
    stage.machine.call("controller", "drum machine", "send", "FA")
    stage.machine.call("controller", "drum machine", "clock", 50, 1900)
    stage.waits(
        "50 bpm", lambda now: now["tempo"]["source"] == "midi" and abs(now["tempo"]["bpm"] - 50) < 2
    )
    stage.unplug("drum machine")
    stage.waits("its own beat", lambda now: now["tempo"]["source"] != "midi")


@pytest.mark.long
def test_a_drum_is_heard_again_after_the_card_is_replugged(stage: Stage) -> None:
    machine = stage.machine
    for replugged in (False, True):
        if replugged:
            machine.sh(f"echo snd_aloop.0 >{LOOPBACK}/unbind")
            stage.waits("the card to be missed", lambda now: not now["audio"]["present"])
            machine.shows_motion("red")
            machine.sh(f"echo snd_aloop.0 >{LOOPBACK}/bind")
        stage.waits("the card", lambda now: now["audio"]["present"])
        onsets = stage.status()["audio"]["onsets"]
        machine.sh(
            "systemd-run --collect --unit drum sh -c 'python3 /opt/rig/drum.py | "
            "aplay --device plughw:Loopback,0 --file-type raw --format S16_LE --rate 48000'"
        )
        machine.shows()
        assert stage.status()["audio"]["onsets"] > onsets
        machine.sh("systemctl stop drum")
    machine.shows("red")


@pytest.mark.long
def test_the_show_goes_on_through_a_flood(stage: Stage) -> None:
    machine = stage.machine
    stage.slide(KNOB + 7, 60, 70)
    stage.waits("its latency", lambda now: now["latency_ms"] and now["latency_ms"]["last"] > 0)

    wiggle = " ".join(f"B0 {KNOB + 7:02X} {value:02X}" for value in [*range(54, 74)] * 5)
    machine.call("controller", KORG, "start_flood", wiggle, FLOOD_RATE)
    goal = stage.status()["frames"] + FLOODED_FRAMES
    stage.waits("frames during the flood", lambda now: now["frames"] >= goal)
    assert machine.call("controller", KORG, "stop_flood") > 0
    # An overrun may take the first press with it.
    until("a pad to work", lambda: presses_blue(stage))
    machine.shows("blue")


def presses_blue(stage: Stage) -> bool:
    stage.push(PLAY_PAD + 2)
    now = stage.status()
    return "blue" in (now["preset"], now["incoming"])
