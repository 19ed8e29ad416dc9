"""Every shader must link on a Raspberry Pi and on a Mali, and fit their registers."""

from pathlib import Path

import pytest
import variants
from compilers import Compiled, table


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
