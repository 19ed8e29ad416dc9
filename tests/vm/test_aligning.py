"""`throng align` with a keyboard, a dial and a MIDI knob, and the service that uses the result."""

import json
from collections.abc import Iterator
from typing import Any

import pytest
from machine import HEIGHT, WIDTH, Machine, until
from players import THRONG, ByHand, Service

SAVED = "/var/lib/throng/alignment.cfg"

pytestmark = pytest.mark.long


def aligning(machine: Machine) -> Any:
    return json.loads(machine.sh(f"{THRONG} ctl status --json"))["aligning"]


def corner_reaches(machine: Machine, x: int, y: int) -> None:
    def place() -> object:
        state = aligning(machine)
        return state and (round(state["x"] * WIDTH), round(state["y"] * HEIGHT))

    until(f"the corner to reach {x}, {y}", lambda: place() == (x, y))


def shows_grid(machine: Machine) -> None:
    def border_is_green() -> bool:
        red, green, _ = machine.screen().image.getpixel((WIDTH // 2, HEIGHT - 1))
        return bool(green > 200 > red)

    until("the grid", border_is_green)


def corner_is_cut(machine: Machine) -> bool:
    return machine.shows("red").image.crop((0, 0, 8, 8)).getbbox() is None


@pytest.fixture
def forgetful(machine: Machine) -> Iterator[None]:
    yield
    machine.sh(f"systemctl stop throng; rm -f {SAVED}")


@pytest.mark.usefixtures("forgetful")
def test_the_running_service_is_aligned_from_its_own_controls(
    machine: Machine, service: Service
) -> None:
    assert not corner_is_cut(machine)
    machine.call("plug", "wheel", ["REL_RZ", "BTN_9"])
    machine.call("plug_controller", "knobs", ["port"])
    assert "shows the grid" in machine.sh(f"{THRONG} align </dev/null")
    shows_grid(machine)
    until("the wheel", lambda: "wheel" in service.devices("evdev"))
    until("the knobs", lambda: "knobs" in service.devices("midi"))
    machine.call("emit", "wheel", "REL_RZ", [20])
    corner_reaches(machine, 20, 0)
    machine.call("controller", "knobs", "send", "90 24 7F 90 24 00 B0 10 20 B0 10 34")
    corner_reaches(machine, 20, 20)
    machine.press("ret")
    service.reports("Playing red")
    assert corner_is_cut(machine)
    assert machine.sh(f"stat --format %U {SAVED}") == "throng"


@pytest.mark.usefixtures("forgetful")
def test_corners_that_root_saves_by_hand_are_the_services(
    machine: Machine, by_hand: ByHand
) -> None:
    by_hand.start(user="", command="align")
    shows_grid(machine)
    for key in ("f", "right", "right", "down", "down", "ret"):
        machine.press(key)
    assert by_hand.exit_status() == 0
    by_hand.gave_console_back()
    machine.sh("systemctl start throng")
    assert corner_is_cut(machine)
