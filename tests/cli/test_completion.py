"""Shell completion: the binary's answers, and each real shell's use of them."""

import json
import os
import pty
import re
import select
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import PATIENCE, ROOT, THRONG, playlist, run

SCRIPTS = ROOT / "completion"
# What is typed before Tab, and what the line then reads.
LINES = {
    "throng rend": "throng render ",
    "throng render --pre": "throng render --preset ",
    "throng --preset myce": "throng --preset mycelium ",
    "throng --preset=myce": "throng --preset=mycelium ",
    "throng --set slime.sensor_ang": "throng --set slime.sensor_angle=",
    "throng check sho": "throng check show.cfg ",
    "throng render --output=sho": "throng render --output=show.cfg ",
    "throng ctl snaps": "throng ctl snapshot ",
}


def offers(*words: str) -> set[str]:
    return {line.split("\t")[0] for line in run("--complete", *words).stdout.splitlines()}


def test_every_command_and_option_in_the_help_is_offered() -> None:
    commands = set(re.findall(r"^  (\w+) +[A-Z]", run("--help").stdout, re.MULTILINE))
    assert offers("") == commands | {":files"}
    for command in commands:
        options = re.findall(r"^  (--[a-z-]+)", run(command, "--help").stdout, re.MULTILINE)
        assert offers(command, "-") == {*options, "--version"}


def test_presets_are_the_built_in_ones_and_the_playlists() -> None:
    names = {item["name"] for item in json.loads(run("list", "presets", "--json").stdout)}
    assert offers("--preset", "") == names
    path = playlist('presets = { own = { from = "dusk"; }; }; playlist = ( "own" );')
    assert offers("render", "--fps", "30", path, "--preset", "") == names | {"own"}
    assert offers(playlist("nonsense"), "--preset", "") == names


@pytest.mark.parametrize(
    "line, expected",
    [
        ("list p", {"presets", "palettes", "params"}),
        ("list presets ", set()),
        ("--output ", {"kms", "offscreen"}),
        ("render --output ", {":files"}),
        ("render --shader-dir ", {":files"}),
        ("render --seconds ", set()),
        ("--set sensor_ang", {"sensor_angle="}),
        ("--set=picture.brig", {"--set=picture.brightness="}),
        ("ctl --json goto myce", {"mycelium"}),
        ("ctl set slime.sensor_ang", {"slime.sensor_angle"}),
        ("ctl snapshot ", {":files"}),
        ("ctl set macro.ener", {"macro.energy"}),
        ("ctl fire blacko", {"blackout"}),
        ("ctl nonsense ", set()),
        ("monitor ", set()),
    ],
)
def test_each_place_has_its_own_offers(line: str, expected: set[str]) -> None:
    assert offers(*line.split(" ")) == expected


@pytest.fixture
def on_path(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", f"{Path(THRONG).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", os.getcwd())
    monkeypatch.setenv("TERM", "dumb")
    playlist("")


def typed_into(shell: list[str], setup: str) -> list[str]:
    """Types each line and Tab at a terminal, and has the shell write down the result."""
    # Ctrl+A goes to the start of the line, to put it in quotes.
    keys = "".join(f"{line}\t' >>lines\x01echo '\n" for line in LINES)
    terminal, far_end = pty.openpty()
    with subprocess.Popen(shell, stdin=far_end, stdout=far_end, stderr=far_end) as process:
        os.close(far_end)
        os.write(terminal, f"{setup}\n{keys}exit\n".encode())
        try:
            while select.select([terminal], [], [], PATIENCE)[0] and os.read(terminal, 4096):
                pass
        except OSError:
            pass  # The shell has closed its end.
        finally:
            process.kill()
            os.close(terminal)
    return Path("lines").read_text().splitlines()


@pytest.mark.usefixtures("on_path")
def test_bash() -> None:
    shell = ["setsid", "--ctty", "bash", "--norc"]
    assert typed_into(shell, f"source '{SCRIPTS}/throng.bash'") == list(LINES.values())


@pytest.mark.slow
@pytest.mark.usefixtures("on_path")
def test_zsh() -> None:
    shutil.copy(SCRIPTS / "throng.zsh", "_throng")
    setup = "bindkey -e; fpath=($PWD $fpath); autoload compinit; compinit -u -D"
    assert typed_into(["setsid", "--ctty", "zsh", "-f"], setup) == list(LINES.values())


@pytest.mark.slow
@pytest.mark.usefixtures("on_path")
def test_fish() -> None:
    script = "source $argv[1]; for line in $argv[2..]; complete --do-complete $line; end"
    command = ["fish", "--no-config", "-c", script, str(SCRIPTS / "throng.fish"), *LINES]
    answers = subprocess.check_output(command, text=True, timeout=PATIENCE).splitlines()
    expected = [line.split()[-1] for line in LINES.values()]
    assert [answer.split("\t")[0] for answer in answers] == expected
