"""The same faults over and over. Run with -s to see how long the picture took to come back."""

import statistics
import time
from collections.abc import Callable

import pytest
from hardware import Hardware
from machine import Machine, until
from players import TAKEN, Service

pytestmark = pytest.mark.long


def repeat(
    machine: Machine, name: str, times: int, fail: Callable[[], object], mend: Callable[[], object]
) -> None:
    """Each time runs from the end of `mend` to the first dump of the screen with the picture."""
    seconds = []
    for _ in range(times):
        fail()
        mend()
        start = time.monotonic()
        machine.shows("red")
        seconds.append(time.monotonic() - start)
        machine.shows_motion("red")
    median = statistics.median(seconds)
    print(f"\n{name}: {times}, median {median:.2f} s, worst {max(seconds):.2f} s", flush=True)


def test_one_process_outlasts_the_hardware(
    machine: Machine, service: Service, hardware: Hardware
) -> None:
    pid = service.pid()

    def descriptors() -> int:
        """The fewest of several looks, since some are open only for a moment."""
        return min(len(machine.sh(f"ls /proc/{pid}/fd").split()) for _ in range(5))

    def unplug(announce: bool = True) -> None:
        hardware.unplug(announce=announce)
        hardware.loses_signal()

    def leave() -> None:
        machine.sh("chvt 9")
        machine.shows()

    def lose_master() -> None:
        leave()
        machine.call("take_master")
        machine.sh("chvt 1")
        service.mentions("is using the display")

    def remove_card() -> None:
        hardware.remove_card()
        service.mentions("no graphics card")
        machine.shows()

    def swap() -> None:
        hardware.plug(2)
        hardware.unplug(1)
        machine.shows("red", card="virtio:1")
        hardware.unplug(2)
        service.mentions("no display is connected")

    before = descriptors()
    repeat(machine, "cable", 50, unplug, hardware.plug)
    repeat(machine, "no uevent", 3, lambda: unplug(False), lambda: hardware.plug(announce=False))
    repeat(machine, "console", 3, leave, lambda: machine.sh("chvt 1"))
    repeat(machine, "master", 3, lose_master, lambda: machine.call("drop_master"))
    repeat(machine, "another size", 3, swap, hardware.plug)
    repeat(machine, "card", 3, remove_card, hardware.restore_card)
    assert service.pid() == pid
    assert descriptors() == before


def test_every_kill_is_recovered_from(machine: Machine, service: Service) -> None:
    def kill() -> None:
        """The console's guard too, which leaves the next player the most to put right."""
        pid = service.show("MainPID")
        machine.sh("systemctl kill --signal KILL throng")
        until("it to end", lambda: service.show("MainPID") != pid)
        machine.shows()

    repeat(machine, "kill", 20, kill, lambda: None)
    assert machine.call("console", 1) == TAKEN
    machine.sh("systemctl stop throng")
    assert machine.call("console", 1) == []
