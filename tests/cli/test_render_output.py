"""What `render` writes, and how it fails."""

import csv
import os
import pty
import resource
import select
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import (
    CHEAP,
    PATIENCE,
    SIZE,
    THRONG,
    Pixels,
    difference,
    frames,
    picture,
    refusal,
    render,
    run,
)

PRESET = "--preset=mycelium"
COMMAND = [THRONG, "render", PRESET, *SIZE, *CHEAP]
FOREVER = "--seconds=1000000"


def read_y4m(data: bytes) -> tuple[list[str], list[tuple[Pixels, Pixels, Pixels]]]:
    header, _, rest = data.partition(b"\n")
    tags = header.decode().split()
    width, height = int(tags[1][1:]), int(tags[2][1:])
    shapes = [(height, width), *2 * [((height + 1) // 2, (width + 1) // 2)]]
    video = []
    while rest:
        assert rest.startswith(b"FRAME\n")
        rest = rest[len(b"FRAME\n") :]
        planes: list[Pixels] = []
        for rows, columns in shapes:
            plane = np.frombuffer(rest[: rows * columns], np.uint8).reshape(rows, columns)
            planes.append(plane.astype(np.float64))
            rest = rest[rows * columns :]
        video.append((planes[0], planes[1], planes[2]))
    return tags, video


def test_the_defaults_are_full_hd_and_ten_seconds_at_60_fps() -> None:
    run("render", PRESET, "--set=agents=1", "--set=warmup=0", "--seconds=0", "--output=x.y4m")
    tags, video = read_y4m(Path("x.y4m").read_bytes())
    assert (tags[1:4], len(video)) == (["W1920", "H1080", "F60:1"], 1)
    _, video = read_y4m(render("x.y4m", PRESET, "--fps=0.5", "--set=agents=1").read_bytes())
    assert len(video) == 5


def test_a_still_is_the_last_frame_of_the_sequence() -> None:
    sequence = frames(PRESET, "--seconds=0.5", "--fps=10")
    assert sorted(os.listdir("frames")) == [f"0000{i}.png" for i in range(5)]
    assert sequence[0].shape == (54, 96, 3)
    assert difference(sequence[-1], sequence[-2]) > 0
    assert difference(sequence[-1], picture(PRESET, "--seconds=0.5", "--fps=10")) == 0


def test_a_pattern_is_not_a_format_string() -> None:
    render("100%d/%s%n-%d%.png", PRESET, "--seconds=0.2", "--fps=10")
    assert sorted(os.listdir("100%d")) == ["%s%n-0%.png", "%s%n-1%.png"]
    assert render("%s%n.PNG", PRESET, "--seconds=0").exists()


def test_video_is_the_picture_in_limited_range_bt601_even_at_an_odd_size() -> None:
    arguments = (PRESET, "--size=65x37", "--seconds=0", "--set=palette=#0000ff,#ff0000,#00ff00")
    red, green, blue = picture(*arguments).transpose(2, 0, 1) / 255
    tags, [(y, cb, cr)] = read_y4m(render("x.y4m", *arguments).read_bytes())
    assert {"Ip", "A1:1", "C420jpeg", "XCOLORRANGE=LIMITED"} <= set(tags)

    def halved(plane: Pixels) -> Pixels:
        padded = np.pad(plane, (0, 1), mode="edge")
        return np.asarray(padded.reshape(19, 2, 33, 2).mean(axis=(1, 3)))

    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    assert np.abs(y - (16 + 219 * luma)).max() < 0.51
    assert np.abs(cb - (128 + 224 * halved(blue - luma) / 1.772)).max() < 0.51
    assert np.abs(cr - (128 + 224 * halved(red - luma) / 1.402)).max() < 0.51


@pytest.mark.parametrize(
    "rate, tag, count",
    [("29.97", "F30000:1001", 6), ("48000/2002", "F24000:1001", 5), ("12.5", "F25:2", 3)],
)
def test_standard_output_carries_only_the_video(rate: str, tag: str, count: int) -> None:
    result = subprocess.run(
        [*COMMAND, "--output=-", "--seconds=0.21", "--fps", rate], capture_output=True, check=True
    )
    tags, video = read_y4m(result.stdout)
    assert (tags[3], len(video), result.stderr) == (tag, count, b"")


@pytest.mark.parametrize("preset", ["mycelium", "shoal"])
def test_a_dump_has_a_finite_row_for_each_agent(preset: str) -> None:
    render("x.png", "--preset", preset, "--seconds=0.1", "--set=agents=777", "--dump=agents.csv")
    with open("agents.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {"x", "y", "vx", "vy"} <= set(rows[0])
    assert sum(row.get("kind", "0") == "0" for row in rows) == 777
    assert np.isfinite([[float(cell) for cell in row.values()] for row in rows]).all()
    assert len({(row["x"], row["y"]) for row in rows}) > 700


@pytest.mark.parametrize(
    "outputs",
    [
        "--output=absent/x.png",
        "--output=absent/x.y4m",
        "--output=absent/deeper/%05d.png",
        "--output=folder.png",
        "--output=kept.png/%05d.png",
        "--output=kept.png --dump=absent/x.csv",
    ],
)
def test_an_unwritable_output_is_refused_before_the_long_work(outputs: str) -> None:
    Path("folder.png").mkdir()
    Path("kept.png").write_text("precious")
    assert "cannot" in refusal(*COMMAND[1:], FOREVER, *outputs.split(), status=1)
    assert sorted(os.listdir()) == ["folder.png", "kept.png"]
    assert Path("kept.png").read_text() == "precious"


def test_without_a_gpu_the_old_file_survives(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", os.devnull)
    Path("x.y4m").write_text("precious")
    assert refusal(*COMMAND[1:], "--output=x.y4m", status=1) != ""
    assert Path("x.y4m").read_text() == "precious"


@pytest.mark.parametrize(
    "outputs", ["--output=full.png", "--output=full.y4m", "--output=x.png --dump=full.csv"]
)
def test_a_full_disk_is_an_error(outputs: str) -> None:
    for name in ("full.png", "full.y4m", "full.csv"):
        Path(name).symlink_to("/dev/full")
    message = refusal(*COMMAND[1:], "--seconds=0", *outputs.split(), status=1)
    assert message.count("No space left on device") == 1


def test_half_a_video_is_not_left_behind(monkeypatch: pytest.MonkeyPatch) -> None:
    # The limit would hit the driver's cache too.
    monkeypatch.setenv("MESA_SHADER_CACHE_DISABLE", "true")
    result = subprocess.run(
        [*COMMAND, FOREVER, "--output=x.y4m"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        capture_output=True,
        timeout=PATIENCE,
    )
    assert (result.returncode, os.listdir()) == (1, [])
    assert b"File too large" in result.stderr


def test_a_reader_that_goes_away_ends_the_render() -> None:
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        result = subprocess.run(
            [*COMMAND, FOREVER, "--output=-"], stdout=pipe, stderr=subprocess.PIPE, timeout=PATIENCE
        )
    assert result.returncode == 1
    assert result.stderr.count(b"Broken pipe") == 1


def test_a_terminal_gets_progress_but_never_video() -> None:
    screen, terminal = pty.openpty()
    try:
        refused = subprocess.run([*COMMAND, "--output=-"], stdout=terminal, stderr=subprocess.PIPE)
        assert refused.returncode == 2 and b"terminal" in refused.stderr
        with subprocess.Popen([*COMMAND, FOREVER, "--output=x.png"], stderr=terminal) as process:
            shown = os.read(screen, 4096) if select.select([screen], [], [], PATIENCE)[0] else b""
            process.kill()
        assert b" of 60000001, 0%" in shown
    finally:
        os.close(screen)
        os.close(terminal)
