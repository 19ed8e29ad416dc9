"""What `meson install` installs: the unit, its helpers and the man pages."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import ROOT, THRONG, run

BUILD = Path(THRONG).parent
PLAYLIST = Path("stage/etc/throng/playlist.cfg")
PREFIX = Path("stage/usr/local")

# `./run test quick` does not install the tools that these need.
pytestmark = [pytest.mark.slow, pytest.mark.native]


def output(*command: str | Path, **environment: str) -> str:
    result = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env={**os.environ, **environment},
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def test_installing_again_keeps_the_edited_playlist() -> None:
    def install() -> None:
        output("meson", "install", "-C", BUILD, "--no-rebuild", DESTDIR=f"{os.getcwd()}/stage")

    install()
    assert run("check", str(PLAYLIST)).stderr == ""
    unit = (PREFIX / "lib/systemd/system/throng.service").read_text()
    reboot = (PREFIX / "share/throng/reboot.conf").read_text()
    programs = re.findall(r"^Exec\w+=[-+]*(/usr\S+)", unit + reboot, re.MULTILINE)
    assert [os.access(f"stage{program}", os.X_OK) for program in programs] == [True] * 3

    PLAYLIST.write_text("edited")
    install()
    assert PLAYLIST.read_text() == "edited"


def test_the_unit_is_confined() -> None:
    unit = BUILD / "systemd" / "throng.service"
    assert "OK" in output("systemd-analyze", "security", "--offline=true", "--threshold=30", unit)


def test_the_man_page_has_every_command_and_option() -> None:
    page = (BUILD / "man" / "throng.1").read_text().replace("\\-", "-")
    for command in re.findall(r"^  (\w+) +[A-Z]", run("--help").stdout, re.MULTILINE):
        assert f".SH {command.upper()}\n" in page
        for option in re.findall(r"^  (--[a-z-]+)", run(command, "--help").stdout, re.MULTILINE):
            assert option in page


@pytest.mark.long
def test_the_package_for_this_system_is_clean() -> None:
    """tests/vm does this for Debian 13."""
    generated = shutil.ignore_patterns(".*", "build", "build-*", "obj-*")
    shutil.copytree(ROOT, "throng", ignore=generated)
    output("env", "--chdir=throng", "dpkg-buildpackage", "--no-sign")
    output("lintian", "--fail-on", "error,warning", *Path().glob("*.changes"))


class Helper:
    """Runs one of the unit's scripts, with stand-ins for everything that would act."""

    def __init__(self, name: str) -> None:
        self.script = ROOT / "systemd" / name
        Path("bin").mkdir()
        for program in ("systemctl", "sleep", "install", "udevadm", "nvidia-modprobe"):
            path = Path("bin", program)
            path.write_text(f'#!/bin/sh\necho "{program} $*" >>calls\necho "${{ANSWER:-}}"\n')
            path.chmod(0o755)

    def calls(self, uptime: int, *arguments: str, **environment: str) -> str:
        Path("uptime").write_text(f"{uptime}.25 0.00\n")
        Path("calls").write_text("")
        environment |= {"THRONG_RECORDS": ".", "THRONG_UPTIME": "uptime"}
        output(self.script, *arguments, PATH=f"bin:{os.environ['PATH']}", **environment)
        return Path("calls").read_text()


def test_a_crash_loop_is_slowed_until_it_ends() -> None:
    helper = Helper("before-start")

    def waits(uptime: int, restarts: int) -> bool:
        return "sleep 60" in helper.calls(uptime, ANSWER=str(restarts))

    assert [waits(3 * count, count) for count in range(33)] == [False] * 31 + [True] * 2
    assert not waits(1000, 33), "after a healthy while"
    Path("throng-starts").write_text("99 1000\n")
    assert not waits(1001, 0), "when started by hand"


def test_nvidias_control_device_is_made_before_the_start() -> None:
    assert "nvidia-modprobe -c 255\n" in Helper("before-start").calls(10, ANSWER="0")


@pytest.mark.parametrize(
    "stops, reboots_at",
    [
        ("700 exit-code:1, 740 watchdog:ABRT, 750 core-dump:SEGV", 750),
        ("700 exit-code:1, 1610 timeout:KILL, 2520 timeout:KILL", 2520),
        ("10 exit-code:1, 20 exit-code:1, 30 exit-code:1, 610 exit-code:1", 610),
        ("700 timeout:TERM, 1610 timeout:TERM, 2520 timeout:TERM, 3430 timeout:TERM", None),
        ("700 success:0, 710 success:TERM, 720 signal:KILL, 730 exit-code:2", None),
        ("700 exit-code:1, 710 exit-code:1, 90000 exit-code:1", None),
    ],
    ids=["failures", "stays hung", "just booted", "slow starts", "by hand", "rare"],
)
def test_only_repeated_failures_reboot(stops: str, reboots_at: int | None) -> None:
    helper = Helper("reboot-on-failure")
    arguments = (ROOT / "systemd" / "reboot.conf.in").read_text().split()[-2:]
    for uptime, result, status in re.findall(r"(\d+) ([a-z-]+):(\w+)", stops):
        calls = helper.calls(int(uptime), *arguments, SERVICE_RESULT=result, EXIT_STATUS=status)
        assert ("reboot" in calls) == (int(uptime) == reboots_at)
