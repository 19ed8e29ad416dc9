"""Runs the binary that $THRONG names, and reads what it writes."""

import functools
import itertools
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
THRONG = str(Path(os.environ.get("THRONG", ROOT / "build" / "throng")).resolve())
# In seconds. tools/arm64.py keeps its stand-in, which is far slower, in that folder.
PATIENCE = 1800 if Path(THRONG).parent.name == "emulated" else 300
# Software rendering is slow, so pictures are small and young.
CHEAP = ("--set", "agents=3000", "--set", "warmup=0.25")
SIZE = ("--size", "96x54")

Pixels = NDArray[np.float64]
Status = dict[str, Any]


def run(*arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(
        [THRONG, *arguments], capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    assert result.returncode == status, result.stderr
    return result


def refusal(*arguments: str, status: int = 2) -> str:
    """The messages of a run that must fail and print no result."""
    result = run(*arguments, status=status)
    assert result.stdout == ""
    return result.stderr


def playlist(text: str, name: str = "show.cfg") -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def render(output: str, *arguments: str) -> Path:
    run("render", *SIZE, *CHEAP, "--output", output, *arguments)
    return Path(output)


@functools.cache
def renders_in_software() -> bool:
    report = run("bench", "--json", "--preset=mycelium", *SIZE, *CHEAP).stdout
    return bool(re.search("llvmpipe|softpipe", json.loads(report)["renderer"]))


def pixels(path: Path) -> Pixels:
    """Rows of sRGB, from 0 to 255."""
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), dtype=np.float64)


def picture(*arguments: str) -> Pixels:
    return pixels(render("picture.png", *arguments))


def frames(*arguments: str) -> list[Pixels]:
    for old in Path("frames").glob("*.png"):
        old.unlink()
    render("frames/%05d.png", *arguments)
    return [pixels(path) for path in sorted(Path("frames").glob("*.png"))]


def difference(a: Pixels, b: Pixels) -> float:
    return float(np.abs(a - b).mean())


def light(image: Pixels) -> float:
    """Mean relative luminance, in linear light."""
    coded = image / 255
    linear = np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)
    return float((linear @ np.array([0.2126, 0.7152, 0.0722])).mean())


class Player:
    """`throng play` with no display. Entering waits for its first frame, and leaving stops it."""

    numbers = itertools.count()
    command = ["play", "--output", "offscreen"]

    def __init__(
        self,
        *arguments: str,
        cheap: bool = True,
        size: tuple[str, ...] = SIZE,
        default_socket: str | None = None,
        environment: dict[str, str] | None = None,
        program: tuple[str, ...] = (THRONG,),
    ) -> None:
        """With `default_socket`, it is given no --socket, and expected to listen there."""
        self.socket = default_socket or f"player{next(self.numbers)}.sock"
        self.messages = tempfile.TemporaryFile("a+b")
        self.process = subprocess.Popen(
            [*program, *self.command, *size, *(CHEAP if cheap else ())]
            + [*(() if default_socket else ("--socket", self.socket)), *arguments],
            stdin=subprocess.DEVNULL,
            stderr=self.messages,
            env={**os.environ, **(environment or {})},
        )

    def __enter__(self) -> "Player":
        try:
            self.wait(self.listens)
            self.until(lambda status: status["frames"] > 0)
        except BaseException:
            self.process.kill()
            self.process.wait()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        with self.messages:
            try:
                # A test that ends the player itself waits for it, and judges how it ended.
                if self.process.returncode is None:
                    assert self.stop() == 0, self.log()
            finally:
                self.process.kill()
                self.process.wait()

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def log(self) -> str:
        self.messages.seek(0)
        return self.messages.read().decode("utf-8")

    def listens(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(self.socket) == 0

    def ctl(self, *words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        return run("ctl", "--socket", self.socket, f"--timeout={PATIENCE}", *words, status=status)

    def status(self) -> Status:
        status: Status = json.loads(self.ctl("status", "--json").stdout)
        return status

    def ask_status(self) -> Status:
        """Straight from the socket: starting `throng ctl` for each poll costs more than a frame."""
        with socket.socket(socket.AF_UNIX) as client, client.makefile("rb") as replies:
            try:
                client.settimeout(PATIENCE)
                client.connect(self.socket)
                client.sendall(b"status\n")
                status: Status = json.loads(replies.readline())["result"]
            except (OSError, KeyError, ValueError):
                # The real client tries again when a crowded player turns it away, or says why not.
                status = self.status()
        return status

    def frames_pass(self, count: int) -> Status:
        now = self.ask_status()["frames"]
        return self.until(lambda status: status["frames"] > now + count)

    def snapshot(self) -> Pixels:
        self.ctl("snapshot", "snapshot.png")
        return pixels(Path("snapshot.png"))

    def wait(self, condition: Callable[[], object]) -> None:
        """Fails at once if the player ends first."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log()
            time.sleep(0.02)

    def until(self, condition: Callable[[Status], object]) -> Status:
        """The first status that meets the condition."""
        latest: Status = {}

        def met() -> object:
            nonlocal latest
            latest = self.ask_status()
            return condition(latest)

        self.wait(met)
        return latest


# The type of the fixture `play`, which takes what Player does.
Play = Callable[..., Player]
