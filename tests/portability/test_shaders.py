"""Every shader must link on a Raspberry Pi and on a Mali, and fit their registers."""

from pathlib import Path

import pytest
import variants
from compilers import GPUS, Compilers, Program, table

UNFIT = variants.in_folder(Path(__file__).resolve().with_name("unfit"))

# The name of a GPU, and what its compiler makes of each program, by the program's name.
Compiled = tuple[str, dict[str, Program]]


@pytest.fixture(
    scope="module", params=["pi4", "pi5", "g52", pytest.param("g57", marks=pytest.mark.long)]
)
def compiled(request: pytest.FixtureRequest, compilers: Compilers, shaders: Path) -> Compiled:
    """An emulated driver is slow to start, so the unfit shaders go in the same run."""
    gpu = GPUS[request.param]
    programs = compilers.compile(gpu, [*variants.for_small_gpus(shaders), *UNFIT])
    return gpu.renderer, {program.name: program for program in programs}


def test_every_shader_links_and_none_spills(
    compiled: Compiled, shaders: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    renderer, by_name = compiled
    programs = [by_name[files[0].stem] for files in variants.for_small_gpus(shaders)]
    with capsys.disabled():
        print(f"\nInstructions on {renderer}:\n{table(programs)}")
    assert programs
    found = [fault for program in programs for fault in program.faults()]
    assert not found, "\n".join(found)


def test_the_check_catches_what_they_cannot_run(compiled: Compiled) -> None:
    found = {name: "\n".join(program.faults()) for name, program in compiled[1].items()}
    for name in ("large_group", "many_blocks", "much_shared", "vertex_storage", "many_varyings"):
        assert "does not link" in found[name]
    assert "(compute) spills" in found["spilling"]
