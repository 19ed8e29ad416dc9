"""The installed unit, from boot to stop."""

import json
from itertools import pairwise

import pytest
from machine import HEIGHT, WIDTH, Machine, until
from players import AS_USER, TAKEN, THRONG, Service


def test_it_starts_at_boot_as_its_own_user_on_tty1(machine: Machine, service: Service) -> None:
    after_boot = machine.sh("cat /run/after-boot").splitlines()
    assert {"ActiveState=active", "StatusText=Playing red", "NRestarts=0"} <= set(after_boot)
    assert machine.sh(f"stat --format %U /proc/{service.pid()}") == "throng"
    assert machine.sh("systemctl show --value --property ActiveState getty@tty1") == "inactive"
    assert machine.call("console", 1) == TAKEN
    assert machine.shows_motion("red").size == (WIDTH, HEIGHT)
    assert "warning" not in machine.sh("cat /run/boot-log")


def test_listings_see_the_devices_while_it_plays(machine: Machine, service: Service) -> None:
    displays = json.loads(machine.sh(f"{THRONG} list displays --json 2>/dev/null"))
    assert [item["connector"] for item in displays if item["default"]] == ["Virtual-1"]
    inputs = json.loads(machine.sh(f"{THRONG} list inputs --json"))
    (keyboard,) = [item["address"] for item in inputs if item.get("keyboard")]
    assert keyboard in service.input_nodes()


@pytest.mark.parametrize(
    "order", ["red green", pytest.param("red green blue", marks=pytest.mark.long)]
)
def test_keys_fade_through_the_systems_and_back(
    machine: Machine, service: Service, order: str
) -> None:
    steps = list(pairwise(order.split()))
    there = [("right", old, new) for old, new in steps]
    back = [("left", new, old) for old, new in reversed(steps)]
    for key, old, new in there + back:
        machine.press(key)
        machine.shows(old, new)
        service.reports(f"Playing {new}")
        machine.shows_motion(new)
    machine.press("spc")
    service.reports("Holding red")
    machine.press("spc")
    service.reports("Playing red")


def test_another_console_gets_the_screen_and_the_keys(machine: Machine, service: Service) -> None:
    pid = service.pid()
    machine.press("ctrl", "alt", "f9")
    service.reports("Paused")
    machine.shows_text_console(9)
    assert service.input_nodes() == []

    machine.press("q")
    service.feeds_watchdog()

    machine.press("ctrl", "alt", "f1")
    machine.shows_motion("red")
    assert service.pid() == pid
    assert machine.call("console", 1) == TAKEN


def test_a_second_player_names_the_first(machine: Machine, service: Service) -> None:
    status, output = machine.call("shell", f"{AS_USER} {THRONG}")
    assert status == 1
    assert f"throng (pid {service.pid()}) is using the display" in output
    assert "systemctl stop throng" in output
    machine.shows_motion("red")


@pytest.mark.long
def test_it_comes_back_after_a_crash(machine: Machine, service: Service) -> None:
    pid = str(service.pid())
    service.send_signal("SEGV")
    until("a restart", lambda: service.show("MainPID") not in (pid, "0"))
    service.reports("Playing red")
    machine.shows_motion("red")
    assert machine.call("console", 1) == TAKEN


def test_stopping_restores_the_console(machine: Machine, service: Service) -> None:
    machine.sh("systemctl stop throng")
    assert service.show("Result") == "success"
    assert machine.call("console", 1) == []
    machine.shows_text_console(1)
