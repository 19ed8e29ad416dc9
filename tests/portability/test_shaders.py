"""Every shader must link on a Raspberry Pi and on a Mali, and fit their registers."""

from pathlib import Path

import pytest
import variants
from compilers import GPUS, Compilers, table

UNFIT = Path(__file__).with_name("unfit")
EACH_GPU = pytest.mark.parametrize(
    "gpu", ["pi4", "pi5", "g52", pytest.param("g57", marks=pytest.mark.long)]
)


@EACH_GPU
def test_every_shader_links_and_none_spills(
    gpu: str, compilers: Compilers, shaders: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    sources = variants.for_small_gpus(shaders)
    programs = compilers.compile(GPUS[gpu], sources)
    with capsys.disabled():
        print(f"\nInstructions on {GPUS[gpu].renderer}:\n{table(programs)}")
    assert programs
    assert {program.name for program in programs} == {files[0].stem for files in sources}
    found = [fault for program in programs for fault in program.faults()]
    assert not found, "\n".join(found)


@EACH_GPU
def test_the_check_catches_what_they_cannot_run(gpu: str, compilers: Compilers) -> None:
    programs = compilers.compile(GPUS[gpu], variants.in_folder(UNFIT))
    found = {program.name: "\n".join(program.faults()) for program in programs}
    for name in ("large_group", "many_blocks", "much_shared", "vertex_storage"):
        assert "does not link" in found[name]
    assert "(compute) spills" in found["spilling"]
