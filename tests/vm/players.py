"""The two ways in which Throng runs in the guest."""

import json
import shlex

from machine import Machine, until

TAKEN = ["graphics", "muted", "switching"]
AS_USER = "setpriv --reuid throng --regid throng --init-groups"
THRONG = "/usr/bin/throng"
DISPLAY = "display = {"


class Playlist:
    PATH = "/etc/throng/playlist.cfg"

    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def save(self, extra: str = "") -> None:
        """The test playlist with `extra` at its end, saved as a careful editor does."""
        # A group may come only once, so a `display` in `extra` takes over the playlist's.
        reader = "grep -v ^display" if DISPLAY in extra else "cat"
        extra = extra.replace(DISPLAY, f"{DISPLAY} flash_limiter = false;")
        self.machine.sh(
            f"{{ {reader} /opt/rig/playlist.cfg; echo {shlex.quote(extra)}; }} >{self.PATH}.new; "
            f"mv {self.PATH}.new {self.PATH}"
        )


class Player:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def log(self) -> str:
        raise NotImplementedError

    def says(self, text: str, times: int = 1) -> None:
        until(f"the log to say {text!r}", lambda: self.log().count(text) >= times)

    def pids(self, name: str) -> list[int]:
        paths = self.machine.sh(f"grep -slx {name} /proc/[0-9]*/comm || true").split()
        return [int(path.split("/")[2]) for path in paths]

    def pid(self) -> int:
        (only,) = self.pids("throng")
        return only

    def send_signal(self, name: str) -> None:
        """To its whole process group, as a shell's `kill %1` does."""
        self.machine.sh(f"kill -{name} -{self.pid()}")

    def input_nodes(self) -> list[str]:
        """The evdev nodes that it has open. One that was unplugged ends in "(deleted)"."""
        links = self.machine.call("shell", f"readlink /proc/{self.pid()}/fd/*")[1]
        return [link for link in links.splitlines() if link.startswith("/dev/input/")]


class Service(Player):
    """The installed unit."""

    def show(self, name: str) -> str:
        return self.machine.sh(f"systemctl show --value --property {name} throng")

    def log(self) -> str:
        return self.machine.sh(
            f"journalctl --output cat _SYSTEMD_INVOCATION_ID={self.show('InvocationID')}"
        )

    def reports(self, status: str) -> None:
        until(f"the status {status!r}", lambda: self.show("StatusText").startswith(status))

    def devices(self, kind: str) -> str:
        """The names that `ctl status` gives for the controllers of this kind, one a line."""
        status = json.loads(self.machine.sh(f"{THRONG} ctl status --json"))
        return "\n".join(item["name"] for item in status["devices"] if item["kind"] == kind)

    def mentions(self, text: str) -> None:
        until(f"the status to mention {text!r}", lambda: text in self.show("StatusText"))

    def feeds_watchdog(self) -> None:
        fed = self.show("WatchdogTimestampMonotonic")
        until("the watchdog to be fed", lambda: self.show("WatchdogTimestampMonotonic") != fed)


class ByHand(Player):
    """Started from a shell that outlives it, on a console that systemd does not look after."""

    CONSOLE = 8

    def start(self, arguments: str = "", user: str = AS_USER, command: str = "play") -> None:
        script = (
            f"XDG_CACHE_HOME=/var/cache/throng LD_PRELOAD=/opt/rig/faults.so "
            f"{user} {THRONG} {command} --verbose --preset red {arguments}; "
            "echo $? >/run/status; exec sleep infinity"
        )
        self.machine.sh(
            f"rm -f /run/status; setsid --ctty sh -mc {shlex.quote(script)} "
            f"<>/dev/tty{self.CONSOLE} >/run/log.txt 2>&1 & echo $! >/run/shell"
        )

    def log(self) -> str:
        return self.machine.sh("cat /run/log.txt")

    def exit_status(self) -> int:
        return int(until("it to exit", lambda: self.machine.sh("cat /run/status 2>&- || true")))

    def console(self) -> list[str]:
        return list(self.machine.call("console", self.CONSOLE))

    def gave_console_back(self) -> None:
        until("an ordinary console", lambda: not self.console())
        self.machine.shows_text_console(self.CONSOLE)

    def finish(self) -> None:
        for pid in self.pids("throng"):
            self.machine.call("shell", f"kill -KILL {pid}")
        until("it to end", lambda: not self.pids("throng") and not self.pids("console-guard"))
        self.machine.sh("[ ! -e /run/shell ] || kill -KILL $(cat /run/shell); rm -f /run/shell")
