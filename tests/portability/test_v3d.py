"""Every shader must link on a Raspberry Pi, and fit its registers."""

import os
import subprocess
from pathlib import Path

import pytest
import v3d


@pytest.fixture(scope="module")
def compiler(tmp_path_factory: pytest.TempPathFactory) -> v3d.Compiler:
    return v3d.Compiler(tmp_path_factory.mktemp("v3d"))


def faults(program: v3d.Program) -> list[str]:
    if not program.linked:
        return [f"{program.name} does not link:\n{program.log}"]
    if not program.stages:
        return [f"{program.name} gave no machine code:\n{program.log}"]
    return [
        f"{program.name} ({stage.name}) spills {stage.spills} and fills {stage.fills}"
        for stage in program.stages
        if stage.spills or stage.fills
    ]


def test_every_shader_links_and_none_spills(
    compiler: v3d.Compiler, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    exporter = Path(os.environ["THRONG"]).parent / "tests" / "gpu" / "export-shaders"
    subprocess.run([exporter, tmp_path], check=True)
    programs = compiler.compile(tmp_path)

    with capsys.disabled():
        print(f"\n{'program':56} {'stage':12} instructions threads spills")
        for program in programs:
            for stage in program.stages:
                print(
                    f"{program.name:56} {stage.name:12} "
                    f"{stage.instructions:12} {stage.threads:7} {stage.spills:6}"
                )
    assert programs
    assert {program.name for program in programs} == {path.stem for path in tmp_path.iterdir()}
    found = [fault for program in programs for fault in faults(program)]
    assert not found, "\n".join(found)


def test_the_check_catches_what_a_pi_cannot_run(compiler: v3d.Compiler) -> None:
    programs = compiler.compile(Path(__file__).with_name("unfit"))
    found = {program.name: "\n".join(faults(program)) for program in programs}
    assert "does not link" in found["large_group"]
    assert "does not link" in found["vertex_storage"]
    assert "(compute) spills" in found["spilling"]
