"""MIDI and evdev devices that come and go. In the test playlist, every knob is the brightness."""

from collections.abc import Iterator

import pytest
from machine import Machine, until
from players import ByHand, Service

DARK, BRIGHT = "B0 10 00", "B0 10 7F"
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
    assert "Midi Through" not in service.log()


@pytest.mark.usefixtures("tidy_midi")
def test_midi_goes_on_after_its_queue_overruns(machine: Machine, service: Service) -> None:
    before = service.log().count("listening to Virtual Raw MIDI")
    plug_midi(machine)
    service.says("listening to Virtual Raw MIDI", before + 1)
    service.send_signal("STOP")
    machine.call("midi", "B0 11 40", 5000)
    service.send_signal("CONT")
    service.says("some were lost")
    midi_dims_and_brightens(machine)


def test_a_dial_works_when_plugged_and_replugged(machine: Machine, service: Service) -> None:
    for _ in range(2):
        node = machine.call("plug", "dial", ["REL_DIAL", "BTN_0"])
        until("the dial to open", lambda: node in service.input_nodes())
        assert "dial" in service.devices("evdev").splitlines()
        dial_dims_and_brightens(machine)
        machine.call("unplug", "dial")
        until("the dial to close", lambda: node not in " ".join(service.input_nodes()))


def test_only_bound_devices_are_grabbed(machine: Machine, service: Service) -> None:
    mouse = machine.call("plug", "mouse", ["REL_X", "REL_Y", "BTN_LEFT"])
    machine.sh("udevadm settle")
    dial = machine.call("plug", "grabbed dial", ["REL_DIAL"])
    service.says("listening to grabbed dial")
    assert machine.call("is_grabbed", dial)
    assert mouse not in service.input_nodes()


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


def test_offscreen_leaves_the_keyboard_and_console_alone(machine: Machine, by_hand: ByHand) -> None:
    dial = machine.call("plug", "dial", ["REL_DIAL"])
    machine.sh("udevadm settle")
    by_hand.start("--output offscreen --size 64x40")
    by_hand.says("Playing red")
    assert by_hand.input_nodes() == [dial]
    assert not machine.call("is_grabbed", dial)
    assert by_hand.console() == []
