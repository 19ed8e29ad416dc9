"""MIDI and evdev devices that come and go. In the test playlist, every knob is the brightness."""

import re
from collections.abc import Iterator

import pytest
from machine import Machine, until
from players import AS_USER, THRONG, ByHand, Service

DARK, BRIGHT = "B0 10 00", "B0 10 7F"
HOLD_DARK = "90 3C 7F"
VIRMIDI = "/sys/bus/platform/drivers/snd_virmidi"


def plug_midi(machine: Machine) -> None:
    machine.sh(
        "modprobe snd-virmidi midi_devs=1; "
        f"[ -e {VIRMIDI}/snd_virmidi.0 ] || echo snd_virmidi.0 >{VIRMIDI}/bind"
    )


def unplug_midi(machine: Machine) -> None:
    machine.sh(f"echo snd_virmidi.0 >{VIRMIDI}/unbind")


def midi_dims_and_brightens(machine: Machine) -> None:
    machine.call("midi", DARK, 1)
    machine.shows()
    machine.call("midi", BRIGHT, 1)
    machine.shows("red")


def dial_dims_and_brightens(machine: Machine) -> None:
    machine.call("emit", "dial", "REL_DIAL", [-50] * 10)
    machine.shows()
    machine.call("emit", "dial", "REL_DIAL", [50] * 10)
    machine.shows("red")


def plug_controller(machine: Machine, service: Service, name: str) -> None:
    machine.call("plug_controller", name, ["port"])
    until(f"{name} to be heard", lambda: name in service.devices("midi"))


@pytest.fixture
def tidy_midi(machine: Machine) -> Iterator[None]:
    yield
    machine.call("shell", f"chmod 660 /dev/snd/seq; echo snd_virmidi.0 >{VIRMIDI}/unbind")


@pytest.mark.usefixtures("tidy_midi")
def test_a_midi_knob_works_when_plugged_and_replugged(machine: Machine, service: Service) -> None:
    machine.sh("modprobe snd-seq-dummy")
    before = service.log().count("listening to Virtual Raw MIDI")
    for times in (before + 1, before + 2):
        plug_midi(machine)
        service.says("listening to Virtual Raw MIDI", times)
        assert "Virtual Raw MIDI" in service.devices("midi")
        midi_dims_and_brightens(machine)
        unplug_midi(machine)
    assert "Midi Through" in machine.sh("aconnect --input")
    assert "listening to Midi Through" not in service.log()


@pytest.mark.long
@pytest.mark.usefixtures("tidy_midi")
def test_an_overrun_releases_held_notes_and_misses_no_plug(
    machine: Machine, service: Service
) -> None:
    plug_midi(machine)
    plug_controller(machine, service, "leaves unheard")
    until("the card to be heard", lambda: "Virtual Raw MIDI" in service.devices("midi"))
    machine.call("midi", HOLD_DARK, 1)
    machine.shows()
    service.send_signal("STOP")
    machine.call("midi", "80 3C 00", 1)
    machine.call("plug_controller", "comes unheard", ["port"])
    machine.call("unplug", "leaves unheard")
    machine.call("midi", "B0 11 40", 5000)
    service.send_signal("CONT")
    service.says("some were lost")
    machine.shows("red")
    assert sorted(service.devices("midi").splitlines()) == ["Virtual Raw MIDI 0-0", "comes unheard"]
    midi_dims_and_brightens(machine)


def test_unplugging_releases_held_notes(machine: Machine, service: Service) -> None:
    plug_controller(machine, service, "pads")
    machine.call("controller", "pads", "send", HOLD_DARK)
    machine.shows()
    machine.call("unplug", "pads")
    machine.shows("red")


@pytest.mark.long
def test_other_programs_can_send_and_connect_to_the_player(
    machine: Machine, service: Service
) -> None:
    machine.sh(f"aseqsend --port Throng {DARK}")
    machine.shows()
    machine.sh("modprobe snd-seq-dummy; aconnect 'Midi Through' Throng")
    machine.sh(f"aseqsend --port 'Midi Through' {BRIGHT}")
    machine.shows("red")
    machine.sh("aconnect --disconnect 'Midi Through' Throng")
    assert "Throng" not in machine.sh(f"{THRONG} list inputs")


@pytest.mark.long
def test_monitor_prints_lines_for_a_playlist_beside_the_player(
    machine: Machine, service: Service
) -> None:
    name = 'desk "1"\n);'
    machine.call("plug_controller", name, ["port"])
    service.says('listening to desk "1"?);')
    node = machine.call("plug", "gauge", ["ABS_DISTANCE", "BTN_9"])
    machine.sh("udevadm settle")
    machine.sh(f"{AS_USER} {THRONG} monitor >/run/lines 2>/run/notes & echo $! >/run/monitor")
    try:
        until("the monitor to listen", lambda: "move a control" in machine.sh("cat /run/notes"))
        assert not machine.call("is_grabbed", node)
        machine.call("controller", name, "send", f"{DARK} 92 24 50 E0 00 00 D0 05 A0 24 06 C0 03")
        machine.shows()
        machine.call("controller", name, "send", f"{BRIGHT} F2 08 00 FB")
        machine.call("emit", "gauge", "ABS_DISTANCE", [7])
        machine.call("emit", "gauge", "BTN_9", [1])
        # The ticks are read all at once, so only the kernel's stamps can give the tempo.
        machine.sh("kill -STOP $(cat /run/monitor)")
        machine.call("controller", name, "clock", 90, 49)
        machine.sh("sleep 2; kill -CONT $(cat /run/monitor)")
        until("a tempo", lambda: "bpm" in machine.sh("cat /run/lines"))
    finally:
        machine.sh("kill -CONT $(cat /run/monitor); kill $(cat /run/monitor)")
    machine.shows("red")
    lines = machine.sh("cat /run/lines")
    print(lines)
    for expected in (
        r'^\{ midi = \{ cc = 16; channel = 1; \}; target = "\S+"; \},  # desk "1"\?\);: 127$',
        r"note = 36; channel = 3;.*: 80$",
        r"pitch_bend = true;.*: -8192$",
        r"aftertouch = true;.*: 5$",
        r"aftertouch = 36;.*: 6$",
        r"program = 3;",
        r'evdev = "ABS_DISTANCE";.*# gauge: 7$',
        r'evdev = "BTN_9";.*# gauge: 1$',
        r"^# .*: song position 8$",
        r"^# .*: continue$",
    ):
        assert re.search(expected, lines, re.MULTILINE), expected
    (bpm,) = re.findall(r"clock at (\S+) bpm", lines)
    assert 45 < float(bpm) < 180
    machine.sh(
        "{ echo 'playlist = (\"mycelium\"); controls = ('; cat /run/lines; echo ');'; }"
        f" >/run/pasted.cfg; {THRONG} check /run/pasted.cfg"
    )


def test_a_dial_works_when_plugged_and_replugged(machine: Machine, service: Service) -> None:
    for _ in range(2):
        node = machine.call("plug", "dial", ["REL_DIAL", "BTN_0"])
        until("the dial to open", lambda: node in service.input_nodes())
        assert "dial" in service.devices("evdev").splitlines()
        dial_dims_and_brightens(machine)
        machine.call("unplug", "dial")
        until("the dial to close", lambda: node not in " ".join(service.input_nodes()))


def test_only_bound_devices_are_grabbed(machine: Machine, service: Service) -> None:
    gauge = machine.call("plug", "gauge", ["ABS_DISTANCE", "BTN_9"])
    machine.sh("udevadm settle")
    dial = machine.call("plug", "grabbed dial", ["REL_DIAL"])
    service.says("listening to grabbed dial")
    assert machine.call("is_grabbed", dial)
    assert gauge not in service.input_nodes()


def test_a_position_lost_in_a_flood_is_recovered(machine: Machine, service: Service) -> None:
    machine.call("plug", "pedals", ["ABS_RUDDER", "REL_X"])
    service.says("listening to pedals")
    service.send_signal("STOP")
    machine.call("emit", "pedals", "ABS_RUDDER", [0])
    machine.call("emit", "pedals", "REL_X", [1] * 500)
    service.send_signal("CONT")
    machine.shows()
    machine.call("emit", "pedals", "ABS_RUDDER", [100])
    machine.shows("red")


@pytest.mark.long
@pytest.mark.usefixtures("tidy_midi")
def test_devices_that_were_there_first_and_a_late_sequencer(
    machine: Machine, by_hand: ByHand
) -> None:
    plug_midi(machine)
    machine.call("plug", "dial", ["REL_DIAL"])
    machine.sh("udevadm settle; chmod 600 /dev/snd/seq")
    by_hand.start()
    machine.shows_motion("red")
    dial_dims_and_brightens(machine)

    machine.sh("sleep 5; chmod 660 /dev/snd/seq")  # long enough for two more tries
    by_hand.says("listening to Virtual Raw MIDI")
    midi_dims_and_brightens(machine)
    assert by_hand.log().count("usermod -aG audio") == 1


@pytest.mark.long
def test_offscreen_leaves_the_keyboard_and_console_alone(machine: Machine, by_hand: ByHand) -> None:
    dial = machine.call("plug", "dial", ["REL_DIAL"])
    machine.sh("udevadm settle")
    by_hand.start("--output offscreen --size 64x40")
    by_hand.says("Playing red")
    assert dial in by_hand.input_nodes()
    assert not any(machine.call("is_grabbed", node) for node in by_hand.input_nodes())
    assert "keyboard" not in by_hand.log()
    assert by_hand.console() == []
