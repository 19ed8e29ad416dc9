"""Started by hand: the fallbacks, the ways to exit, and the messages when it cannot start."""

import json

import pytest
from hardware import Hardware
from machine import HEIGHT, WIDTH, Machine, until
from players import TAKEN, THRONG, ByHand, Playlist

KEYBOARD = "/sys/bus/serio/drivers/atkbd"


@pytest.mark.parametrize(
    ("fault", "outcome", "keys"),
    [
        ("no-atomic", "legacy commits, buffers with usage flags: accepted", ["q"]),
        pytest.param(
            *("no-flags", "atomic commits, buffers with no flags: accepted", ["ctrl", "c"]),
            marks=pytest.mark.long,
        ),
        pytest.param(
            *("atomic-refused", "legacy commits, buffers with usage flags: accepted", ["esc"]),
            marks=pytest.mark.long,
        ),
    ],
)
def test_it_falls_back_switches_and_quits(
    machine: Machine,
    by_hand: ByHand,
    hardware: Hardware,
    fault: str,
    outcome: str,
    keys: list[str],
) -> None:
    hardware.fault(fault)
    by_hand.start()
    machine.shows_motion("red")
    assert outcome in by_hand.log()

    machine.sh("chvt 9")
    machine.shows_text_console(9)
    machine.sh(f"chvt {by_hand.CONSOLE}")
    machine.shows_motion("red")

    hardware.unplug()
    hardware.loses_signal()
    hardware.plug()
    machine.shows_motion("red")

    machine.press(*keys)
    assert by_hand.exit_status() == 0
    by_hand.gave_console_back()


@pytest.mark.parametrize(("name", "status"), [("SEGV", 139), ("KILL", 137)])
@pytest.mark.long
def test_a_crash_restores_the_console(
    machine: Machine, by_hand: ByHand, name: str, status: int
) -> None:
    by_hand.start()
    machine.shows_motion("red")
    assert by_hand.console() == TAKEN
    by_hand.send_signal(name)
    assert by_hand.exit_status() == status
    by_hand.gave_console_back()


@pytest.mark.long
def test_refused_flips_are_waited_out_briefly_and_then_a_failure(
    machine: Machine, by_hand: ByHand, hardware: Hardware
) -> None:
    by_hand.start()
    machine.shows_motion("red")
    # As when a driver loses the display before it sends the uevent.
    hardware.fault("flips-refused", "silent-display")
    by_hand.says("no display is connected")
    hardware.fault()
    machine.shows_motion("red")

    hardware.fault("flips-refused")
    assert by_hand.exit_status() == 1
    assert "cannot show a frame on Virtual-1: Invalid argument" in by_hand.log()
    by_hand.gave_console_back()


@pytest.mark.long
def test_an_unsure_connector_four_buffers_and_a_bad_link(
    machine: Machine, by_hand: ByHand, hardware: Hardware
) -> None:
    hardware.fault("unknown-status")
    by_hand.start()
    machine.shows_motion("red")

    hardware.fault("four-buffers")
    by_hand.says("driver: new framebuffer", 4)
    for _ in range(3):
        machine.shows_motion("red")
    assert by_hand.log().count("driver: new framebuffer") == 4

    hardware.fault("bad-link")
    hardware.announce()
    by_hand.says("driver: link trained")
    machine.shows_motion("red")
    assert by_hand.log().count("the link to the display failed") == 1


@pytest.mark.long
def test_the_console_is_muted_only_while_a_keyboard_is_open(
    machine: Machine, by_hand: ByHand
) -> None:
    by_hand.start()
    machine.shows_motion("red")
    assert "muted" in by_hand.console()
    machine.sh(f"echo serio0 >{KEYBOARD}/unbind")
    try:
        until("the console to hear again", lambda: "muted" not in by_hand.console())
    finally:
        machine.sh(f"echo serio0 >{KEYBOARD}/bind")
    until("the console to be muted", lambda: "muted" in by_hand.console())


def test_missing_groups_are_named(machine: Machine, by_hand: ByHand) -> None:
    by_hand.start(user="setpriv --reuid throng --regid throng --groups video,render")
    machine.shows_motion("red")
    assert by_hand.log().count("usermod -aG input") == 1
    assert "muted" not in by_hand.console()

    status, output = machine.call("shell", f"setpriv --reuid throng --clear-groups {THRONG}")
    assert status == 1
    assert "no permission to open /dev/dri/card0; run `sudo usermod -aG video" in output


@pytest.mark.long
def test_a_missing_mode_gives_way_to_the_best(machine: Machine, by_hand: ByHand) -> None:
    by_hand.start("--mode 123x45")
    assert machine.shows_motion("red").size == (WIDTH, HEIGHT)
    assert "has no mode 123x45" in by_hand.log()
    assert "640x480@60" in by_hand.log()


@pytest.mark.long
def test_having_no_display_is_explained(
    machine: Machine, by_hand: ByHand, hardware: Hardware
) -> None:
    def refusal(command: str) -> str:
        status, output = machine.call("shell", command)
        assert status == 1, output
        return str(output)

    assert "one of: Virtual-1 (connected), Virtual-2" in refusal(f"{THRONG} --connector DP-9")
    assert "load its KMS driver" in refusal(
        f"unshare --mount sh -c 'mount -t tmpfs none /dev/dri && {THRONG}'"
    )

    hardware.fault("silent-display")
    by_hand.start("--connector Virtual-1")
    by_hand.says("no display is connected to Virtual-1")
    assert "video=Virtual-1:" in by_hand.log()
    hardware.fault()
    machine.shows_motion("red")
    assert by_hand.log().count("warning: waiting") == 1


@pytest.mark.long
def test_of_two_cards_it_takes_the_better_or_the_one_named(
    machine: Machine, hardware: Hardware, by_hand: ByHand
) -> None:
    hardware.add_second_card()
    hardware.fault("no-modifiers")
    by_hand.start("--mode 640x480")
    machine.shows_motion("red")
    assert "(virtio_gpu)" in by_hand.log()

    hardware.unplug()
    machine.shows("red", card="bochs")
    assert "buffers with modifiers: refused" in by_hand.log()
    hardware.remove_second_card()
    by_hand.says("/dev/dri/card1 has gone away")
    hardware.plug()
    machine.shows_motion("red")
    by_hand.finish()

    hardware.reset()
    hardware.add_second_card()
    by_hand.start("--card /dev/dri/card1 --mode 640x480@60")
    assert machine.shows_motion("red", card="bochs").size == (640, 480)
    assert "buffers with modifiers" in by_hand.log()


@pytest.mark.long
def test_a_clock_with_no_battery_is_doubted_until_the_network_sets_it(
    machine: Machine, playlist: Playlist, by_hand: ByHand
) -> None:
    def doctor() -> list[str]:
        findings = json.loads(machine.call("shell", f"{THRONG} doctor --json 2>/dev/null")[1])
        return [each["status"] for each in findings if each["check"] == "clock"]

    today = machine.sh("date '+%b %d'")
    playlist.save(f'hours = {{ daily = "00:00-24:00"; closed = ["{today}"]; }};')
    rtc, timesync = "/sys/class/rtc/rtc0/since_epoch", "/run/systemd/timesync"
    machine.sh(f"mkdir -p {timesync}; echo 42 >/run/rtc; mount --bind /run/rtc {rtc}")
    try:
        by_hand.start()
        machine.shows_motion("red")
        assert "the clock has not been set" in by_hand.log()
        assert doctor() == ["warning"]

        machine.sh(f"touch {timesync}/synchronized")
        by_hand.says("closed; ")
        assert doctor() == ["ok"]
    finally:
        machine.sh(f"umount {rtc}; rm -r {timesync}")
