"""The service, while displays and cards come and go. One process must see each test through."""

from collections.abc import Iterator

import pytest
from hardware import Hardware
from machine import HEIGHT, SECOND_SIZE, WIDTH, Machine
from players import TAKEN, Service

NO_DISPLAY = "no display is connected"
NO_CARD = "no graphics card"
BUSY = "is using the display"


@pytest.fixture
def same_process(service: Service) -> Iterator[None]:
    before = service.show("InvocationID")
    yield
    assert service.show("InvocationID") == before


def test_it_waits_for_a_card_a_splash_screen_and_a_display(
    machine: Machine, service: Service, hardware: Hardware
) -> None:
    machine.sh("systemctl stop throng")
    hardware.remove_card()
    machine.sh("systemctl start throng")
    pid = service.pid()
    service.mentions(NO_CARD)
    service.feeds_watchdog()

    service.send_signal("STOP")
    hardware.restore_card()
    hardware.unplug()
    machine.call("take_master")
    machine.sh("udevadm settle")
    service.send_signal("CONT")
    service.mentions(BUSY)
    machine.call("drop_master")
    service.mentions(NO_DISPLAY)

    hardware.plug()
    machine.shows_motion("red")
    assert service.pid() == pid
    assert machine.call("console", 1) == TAKEN
    assert [service.log().count(wait) for wait in (NO_CARD, BUSY, NO_DISPLAY)] == [1, 1, 1]


@pytest.mark.usefixtures("same_process")
@pytest.mark.parametrize("announce", [True, False])
def test_a_cable_is_pulled_and_put_back(
    machine: Machine, service: Service, hardware: Hardware, announce: bool
) -> None:
    contexts = service.log().count("drawn by")
    hardware.unplug(announce=announce)
    service.mentions(NO_DISPLAY)
    hardware.loses_signal()
    hardware.plug(announce=announce)
    machine.shows_motion("red")
    service.reports("Playing red")
    assert service.log().count("drawn by") == contexts


@pytest.mark.long
@pytest.mark.usefixtures("same_process")
def test_a_larger_display_on_another_connector(
    machine: Machine, service: Service, hardware: Hardware
) -> None:
    hardware.plug(2)
    machine.shows_motion("red")
    assert not hardware.has_signal(2)

    hardware.unplug(1)
    assert machine.shows("red", card="virtio:1").size == SECOND_SIZE
    hardware.plug(1)
    assert machine.shows_motion("red").size == (WIDTH, HEIGHT)
    assert not hardware.has_signal(2)


@pytest.mark.usefixtures("same_process")
def test_the_card_vanishes_and_returns(
    machine: Machine, service: Service, hardware: Hardware
) -> None:
    hardware.remove_card()
    service.mentions(NO_CARD)
    machine.shows()
    hardware.restore_card()
    machine.shows_motion("red")
    assert machine.call("console", 1) == TAKEN


@pytest.mark.long
@pytest.mark.usefixtures("same_process")
def test_what_happens_behind_another_console_is_caught_up_with(
    machine: Machine, service: Service, hardware: Hardware
) -> None:
    machine.sh("chvt 9")
    service.reports("Paused")
    machine.call("take_master")
    machine.sh("chvt 1")
    service.mentions(BUSY)
    machine.call("drop_master")
    machine.shows_motion("red")

    machine.sh("chvt 9")
    service.reports("Paused")
    gone = service.log().count("has gone away")
    hardware.remove_card()
    service.says("has gone away", gone + 1)
    hardware.restore_card()
    machine.shows_text_console(9)
    machine.sh("chvt 1")
    machine.shows_motion("red")
