"""The service, left to itself: edits to its playlist, closing time, and a GPU that hangs."""

from collections.abc import Iterator

import pytest
from hardware import Hardware
from machine import HEIGHT, WIDTH, Machine, until
from players import Playlist, Service

DROP_IN = "/run/systemd/system/throng.service.d/faults.conf"
HOURS = 'hours = { daily = "10:00-18:00"; };'
MISTAKE = "playbak = 1;"


@pytest.fixture(scope="module", autouse=True)
def with_faults(machine: Machine) -> Iterator[None]:
    machine.sh(
        f"mkdir -p $(dirname {DROP_IN}); "
        rf"printf '[Service]\nEnvironment=LD_PRELOAD=/opt/rig/faults.so\n' >{DROP_IN}; "
        "systemctl stop throng; systemctl daemon-reload"
    )
    yield
    machine.sh(f"systemctl stop throng; rm {DROP_IN}; systemctl daemon-reload")


@pytest.fixture
def own_clock(machine: Machine) -> Iterator[None]:
    before = machine.sh("date +%s")
    yield
    machine.sh(f"date --set @{before}")


def test_a_hung_gpu_leads_to_a_restart(
    machine: Machine, service: Service, hardware: Hardware
) -> None:
    pid, run = service.show("MainPID"), service.show("InvocationID")
    hardware.fault("hang")
    until("it to give up", lambda: service.show("MainPID") != pid)
    hardware.fault()
    until("a restart", lambda: service.show("MainPID") not in (pid, "0"))
    machine.shows_motion("red")
    # The blame falls on red, or on the preset that was warming up beside it.
    service.mentions("hung the player, so it is reduced")
    assert "has shown no frame for 5 seconds" in machine.sh(
        f"journalctl _SYSTEMD_INVOCATION_ID={run}"
    )


@pytest.mark.long
def test_another_display_on_the_same_cable(
    machine: Machine, service: Service, hardware: Hardware
) -> None:
    pid = service.pid()
    hardware.fault("vga-display")
    hardware.announce()
    machine.shows_size(640, 480)
    hardware.fault()
    hardware.announce()
    machine.shows_size(WIDTH, HEIGHT)
    assert service.pid() == pid


@pytest.mark.long
def test_saving_changes_the_display_or_keeps_the_picture(
    machine: Machine, service: Service, hardware: Hardware, playlist: Playlist
) -> None:
    pid = service.pid()
    playlist.save('display = { rgb_range = "full"; };')
    service.says("cannot choose the RGB range of Virtual-1")
    hardware.fault("has-range")
    playlist.save('display = { rgb_range = "limited"; };')
    # Once for each of the two dry runs, and once in earnest.
    service.says("driver: range 12", 3)
    playlist.save()
    service.says("driver: range 10", 3)
    machine.shows_motion("red")

    hardware.fault("has-range", "modes-refused")
    for setting, reason in (
        ('connector = "DP-9"', "there is no connector called DP-9"),
        ('mode = "123x45"', "Virtual-1 has no mode 123x45"),
        ('mode = "800x600"', "/dev/dri/card0 cannot show any 800x600 buffer"),
    ):
        playlist.save(f"display = {{ {setting}; }};")
        service.says(f"keeping the picture as it is: {reason}")
        assert machine.shows_motion("red").size == (WIDTH, HEIGHT)

    hardware.fault()
    playlist.save('display = { mode = "640x480"; };')
    machine.shows_size(640, 480)
    playlist.save()
    machine.shows_size(WIDTH, HEIGHT)
    assert service.pid() == pid


@pytest.mark.usefixtures("own_clock")
def test_the_display_is_off_outside_opening_hours(
    machine: Machine, service: Service, hardware: Hardware, playlist: Playlist
) -> None:
    machine.sh("date --set '2030-06-04 17:59:57'")
    playlist.save(HOURS)
    hardware.loses_signal()
    service.mentions("10:00")

    machine.sh("systemctl restart throng")
    pid = service.pid()
    hardware.loses_signal()
    hardware.unplug()
    hardware.plug()
    service.feeds_watchdog()
    assert not hardware.has_signal()

    machine.sh("date --set '2030-06-05 09:59:58'")
    machine.shows_motion("red")
    assert hardware.has_signal()
    assert service.pid() == pid


@pytest.mark.long
def test_a_bad_playlist_gives_way_to_the_last_good_one_or_else_the_built_in(
    machine: Machine, service: Service, playlist: Playlist
) -> None:
    machine.sh("systemctl stop throng")
    playlist.save(MISTAKE)
    machine.sh("systemctl start throng")
    machine.shows_motion("red")
    service.mentions("playbak")
    assert f"{playlist.PATH}:" in machine.sh("systemctl status --full --lines 0 throng")

    # The built-in show takes minutes to warm up under emulation, so it is left without a display.
    hardware = Hardware(machine)
    try:
        machine.sh("systemctl stop throng; rm -r /var/lib/throng/*")
        hardware.unplug()
        machine.sh("systemctl start throng")
        service.mentions("playbak")
        service.says("built-in")
        playlist.save()
        until("the mistake to be gone", lambda: "playbak" not in service.show("StatusText"))
    finally:
        hardware.reset()
    machine.shows_motion("red")
