"""The imitation of a Pi's limits is true to the real driver, and each of its checks can fail."""

import signal
import subprocess
from pathlib import Path

import pi
import pytest
from compilers import GPUS, Compilers

HERE = Path(__file__).resolve().parent
R8, R16, R16F, R32F, RGBA8, RGBA16F = "0x8229", "0x822a", "0x822d", "0x822e", "0x8058", "0x881a"
SAMPLE = "run cases/sampling.comp"
DRAW = "draw cases/plain.vert unfit/vertex_storage.frag"
FLOAT, HALF, UINT = "0x1406", "0x140b", "0x1405"
SAMPLED = "cases/input.vert unfit/vertex_storage.frag"
INPUT = f"input {SAMPLED}"

# Each row has an action for try_limits.c, the nearest one that a Pi allows, and the message.
BEYOND_A_PI = [
    ("context 2", "context 1", "minor version"),
    ("resets", None, "notice of resets"),
    (f"run cases/newer.comp 1 {R8}", None, "GLSL's version: 320"),
    (f"run unfit/large_group.comp 1 {R8}", f"{SAMPLE} 1 {R8}", "invocations in a group: 512"),
    (f"run unfit/much_shared.comp 1 {R8}", None, "shared memory"),
    (f"{SAMPLE} 65536 {R8}", f"{SAMPLE} 65535 {R8}", "groups on an axis"),
    (f"draw unfit/vertex_storage.vert unfit/vertex_storage.frag {RGBA8}", None, "vertex shader"),
    (f"run unfit/many_blocks.comp 1 {R8}", None, "storage blocks"),
    ("binding 16", "binding 15", "a storage binding"),
    ("offset 128", "offset 256", "out of alignment"),
    (f"texture 4097 {R8}", f"texture 4096 {R8}", "pixels on a side"),
    (f"texture -1 {R8}", None, "GL_INVALID_VALUE"),
    ("layers 2049", "layers 2048", "layers"),
    ("target 4097", "target 4096", "pixels on a side"),
    (f"{DRAW} {R32F}", f"{DRAW} {RGBA16F}", "blending 32-bit floats"),
    ("samples 8 1", "samples 4 1", "samples in a pixel"),
    ("samples 4 4097", "samples 4 4096", "pixels on a side"),
]
# The real driver raises no error for these, although they are beyond what it promises.
UNREPORTED = [
    ("storage 134217729", "storage 134217728", "bytes in a storage buffer"),
    ("rebound 134217729", "rebound 134217728", "bytes bound as storage"),
    ("viewport 4097", "viewport 4096", "viewport"),
    (f"{SAMPLE} 1 {R32F}", f"{SAMPLE} 1 {R16F}", "filtering 32-bit floats"),
    (f"texture 1 {R16}", None, "not listed as core"),
    ("line 33", "line 32", "a line's width"),
    (f"{INPUT} {FLOAT} 4 5 0", f"{INPUT} {FLOAT} 4 4 0", "bytes read from a vertex buffer"),
    (f"indexed {SAMPLED} 4", f"indexed {SAMPLED} 3", "bytes read from a vertex buffer"),
    (f"{INPUT} {FLOAT} 4 9 65536", f"{INPUT} {FLOAT} 4 9 65535", "instances that share"),
    (f"{INPUT} {HALF} 3 3 0", f"{INPUT} {HALF} 4 3 0", "the CPU would convert"),
    (f"{INPUT} {UINT} 1 3 0", None, "the CPU would convert"),
    (f"input cases/unsampled.vert unfit/vertex_storage.frag {FLOAT} 4 3 0", None, "no sampler"),
    ("by-name", None, "found by name"),
]
NEED_AN_EXTENSION = [
    (f"image {R16F}", "GL_NV_image_formats"),
    (f"{DRAW} {RGBA16F}", "GL_EXT_color_buffer_float"),
    ("timer", "GL_EXT_disjoint_timer_query"),
    (f"run cases/extension.comp 1 {R8}", "GL_OES_shader_image_atomic"),
]


@pytest.fixture(autouse=True)
def here(scratch_folder: None) -> None:
    for name in ("cases", "unfit"):
        Path(name).symlink_to(HERE / name)


@pytest.fixture(scope="module")
def on_arm64(compilers: Compilers) -> Path:
    return compilers.build("try_limits", "-lEGL", "-lGLESv2")


def attempt(action: str, extensions: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [pi.TOOLS / "try-limits", *action.split()],
        # A dry run does not read indices.
        env=pi.limits(extensions) | ({} if action.startswith("indexed") else {"PI_DRY": "1"}),
        capture_output=True,
        text=True,
    )


def violation(action: str, extensions: list[str]) -> str:
    result = attempt(action, extensions)
    assert result.returncode == -signal.SIGABRT, result.stderr
    return result.stderr.partition("a Pi cannot do this: ")[2]


def answers(result: subprocess.CompletedProcess[str]) -> dict[str, str]:
    assert result.returncode == 0, result.stderr
    return dict(line.split(" ", 1) for line in result.stdout.splitlines())


@pytest.mark.parametrize("gpu", ["pi4", "pi5"])
def test_it_answers_as_the_real_driver_does(gpu: str, compilers: Compilers, on_arm64: Path) -> None:
    real, ours = answers(compilers.run(GPUS[gpu], on_arm64)), answers(attempt("", []))
    assert ours.pop("EXTENSIONS") == ""
    assert set(pi.FORMATS) <= set(real.pop("EXTENSIONS").split())
    assert ours == real and real["VERSION"] == "OpenGL ES 3.1"


@pytest.mark.parametrize("beyond, within, message", BEYOND_A_PI + UNREPORTED)
def test_a_step_past_a_limit_is_a_violation(beyond: str, within: str | None, message: str) -> None:
    assert message in violation(beyond, pi.EXTENSIONS)
    assert not within or attempt(within, pi.EXTENSIONS).returncode == 0


@pytest.mark.parametrize("action, extension", NEED_AN_EXTENSION)
def test_a_hidden_extension_cannot_be_used(action: str, extension: str) -> None:
    assert extension.removeprefix("GL_") in violation(action, [])
    assert attempt(action, [extension]).returncode == 0


@pytest.mark.long
@pytest.mark.parametrize("beyond, within, message", BEYOND_A_PI)
def test_the_real_driver_has_the_same_limits(
    beyond: str, within: str | None, message: str, compilers: Compilers, on_arm64: Path
) -> None:
    assert compilers.run(GPUS["pi4"], on_arm64, *beyond.split()).returncode == 1
    assert not within or compilers.run(GPUS["pi4"], on_arm64, *within.split()).returncode == 0
