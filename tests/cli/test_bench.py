"""What `bench` measures, and the shape of its report. Never how fast."""

import json
import re
from pathlib import Path

import pytest
from harness import CHEAP, SIZE, Play, playlist, run

TIMES = {"step_ms", "draw_ms", "present_ms", "frame_ms", "frame_p99_ms"}


def test_one_preset_gives_one_object() -> None:
    result = run("bench", "--json", "--preset=mycelium", "--frames=3", "--start=0.1", *SIZE, *CHEAP)
    [report] = map(json.loads, result.stdout.splitlines())
    assert TIMES | {"renderer", "gpu_bytes"} <= set(report)
    workload = [report[key] for key in ("preset", "agents", "width", "height")]
    assert workload == ["mycelium", 3000, 96, 54]
    assert all(report[key] > 0 for key in TIMES | {"gpu_bytes"})


def test_the_passes_add_up_to_the_frame() -> None:
    result = run("bench", "--json", "--preset=mycelium", "--frames=2", *SIZE, *CHEAP)
    report = json.loads(result.stdout)
    passes = {each["name"]: each for each in report["passes"]}
    for key in ("traffic_bytes", "dispatches", "instructions"):
        assert sum(each[key] for each in report["passes"]) == pytest.approx(report[key], rel=1e-3)
    assert passes["sim/slime/move"]["ms"] > 0
    assert passes["render/meter"]["dispatches"] == pytest.approx(1 / 30, rel=1e-3)
    assert 0 < report["barriers"] < report["dispatches"]
    parts = [report[f"{part}traffic_bytes"] for part in ("step_", "deck_", "", "fade_")]
    assert parts == sorted(set(parts))
    assert report["peak_traffic_bytes"] > report["traffic_bytes"]
    assert report["peak_memory_bytes"] > 1e6


@pytest.mark.parametrize("preset, rate", [("shoal", 60), ("mycelium", 30)])
def test_a_frame_is_one_at_the_rate_that_the_preset_plays_at(preset: str, rate: int) -> None:
    options = ["--quality=pi4", "--size=1920x1080", "--frames=1", "--set=warmup=0"]
    report = json.loads(run("bench", "--json", f"--preset={preset}", *options).stdout)
    assert report["target_fps"] == rate
    [move] = [each for each in report["passes"] if each["name"].endswith("/move")]
    assert move["dispatches"] == 60 / rate
    # The last pass alone takes dozens of instructions for each pixel.
    assert 20 * 1920 * 1080 < report["instructions"] < report["fade_instructions"]
    assert report["fade_instructions"] <= 216e6 * 60 / rate


def test_one_preset_is_listed_by_pass() -> None:
    lines = run("bench", "--preset=mycelium", "--frames=1", *SIZE, *CHEAP).stdout.splitlines()
    [move] = [line.split() for line in lines if line.startswith("sim/slime/move")]
    assert move[1:3] == ["step", "1.00"] and float(move[5]) > 0


@pytest.mark.slow
@pytest.mark.unsanitized
def test_with_no_playlist_every_built_in_preset_is_measured() -> None:
    lines = run("bench", "--json", "--frames=1", *SIZE, *CHEAP).stdout.splitlines()
    presets = json.loads(run("list", "presets", "--json").stdout)
    assert [json.loads(line)["preset"] for line in lines] == [preset["name"] for preset in presets]


@pytest.mark.slow
@pytest.mark.unsanitized
def test_a_player_of_every_system_fits_a_pi_4s_memory(play: Play) -> None:
    """The two largest decks come first. A Pi does not run LLVM, so that library is left out."""
    show = playlist(
        "playback = { duration = 0.4; fade = 0.3; };"
        'playlist = ("tree", "coral", "gathering", "rivals", "shoal", "voronoi");'
    )
    options = ("--size=1920x1080", "--quality=pi4", "--set=warmup=0")
    # The first run fills the shader cache, which other tests may or may not have done.
    first = play(show, *options, cheap=False)
    first.until(lambda status: status["preset"] != "tree")
    first.process.terminate()
    first.process.wait()
    player = play(show, *options, cheap=False)
    player.until(lambda status: status["preset"] not in ("tree", "coral"))
    process = Path(f"/proc/{player.process.pid}")
    peak = int((process / "status").read_text().partition("VmHWM:")[2].split()[0])
    llvm = re.findall(r"libLLVM.*\n(?:.*\n)*?Rss: *(\d+)", (process / "smaps").read_text())
    assert (peak - sum(map(int, llvm))) * 1024 < 256e6
