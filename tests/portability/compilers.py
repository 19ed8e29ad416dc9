"""The shader compilers of small GPUs: Debian's arm64 Mesa under qemu-user, on fake devices.

As a program, it compiles the shaders whose names hold any of the words given:

    PYTHONPATH=tools /usr/bin/python3 tests/portability/compilers.py slime-move present
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import arm64
import variants

HERE = Path(__file__).resolve().parent
# Only these variables are passed on, because any of Mesa's might be set in this environment.
FOLDERS = ("STATE_DIRECTORY", "XDG_RUNTIME_DIR")
STATISTICS = re.compile(
    r"^SHADER-DB.*?(?P<stage>\w+) shader: (?P<instructions>\d+) inst,"
    r".* (?P<spills>\d+):(?P<fills>\d+) spills:fills",
    re.MULTILINE,
)


@dataclass
class Gpu:
    renderer: str
    driver: str
    environment: dict[str, str]


# The driver calls a shader by the number of the program that linked it, so none may be used twice.
V3D = {"V3D_DEBUG": "shaderdb", "reuse_gl_names": "0"}
PANFROST = {"BIFROST_MESA_DEBUG": "shaderdb"}
# Without these, a driver generates no code until the first draw.
PRECOMPILE = {"V3D_DEBUG": "shaderdb,precompile", "PAN_MESA_DEBUG": "precompile"}
GPUS = {
    "pi4": Gpu("V3D 4.2", "v3d", V3D),
    "pi5": Gpu("V3D 7.1", "v3d", {**V3D, "FAKE_V3D": "71"}),
    "g52": Gpu("Mali-G52", "panfrost", {**PANFROST, "PAN_GPU_ID": "7212"}),
    "g57": Gpu("Mali-G57", "panfrost", {**PANFROST, "PAN_GPU_ID": "9093"}),
}


@dataclass
class Stage:
    name: str
    instructions: int
    spills: int
    fills: int


@dataclass
class Program:
    name: str
    linked: bool
    stages: list[Stage]
    log: str

    def faults(self) -> list[str]:
        if not self.linked:
            return [f"{self.name} does not link:\n{self.log}"]
        if not self.stages:
            return [f"{self.name} gave no machine code:\n{self.log}"]
        if [stage.name for stage in self.stages] == ["fragment"]:
            return [f"{self.name} gave no machine code for its vertices:\n{self.log}"]
        return [
            f"{self.name} ({stage.name}) spills {stage.spills} and fills {stage.fills}"
            for stage in self.stages
            if stage.spills or stage.fills
        ]


# The name of a GPU, and what its compiler makes of each program, by the program's name.
Compiled = tuple[str, dict[str, Program]]


def parse(text: str) -> Program:
    """Parses one program's part of what link_programs printed."""
    path, _, log = text.partition("\n")
    stages = [
        Stage(found[0].removeprefix("MESA_SHADER_").lower(), *map(int, found[1:]))
        for found in STATISTICS.findall(log)
    ]
    return Program(Path(path).stem, "linked" in log.splitlines(), stages, log)


def table(programs: Sequence[Program]) -> str:
    """Lists each program's instruction count, and after it those of its vertex shaders."""
    lines = []
    for program in programs:
        counts = {stage.name: stage.instructions for stage in program.stages}
        main = counts.pop("compute", 0) + counts.pop("fragment", 0)
        vertices = ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))
        lines.append(f"{main:6} {program.name}" + (f" ({vertices})" if vertices else ""))
    return "\n".join(lines)


class Compilers:
    def __init__(self, scratch: Path) -> None:
        self.root = arm64.find_root()
        self.scratch = scratch
        self.linker = self.build("link_programs", "-lEGL", "-lGLESv2")
        self.fake_v3d = self.build("fake_v3d", "-shared", "-fPIC")

    def build(self, name: str, *flags: str) -> Path:
        """Compiles a C file of this folder for arm64."""
        common = ["-D_GNU_SOURCE", "-DEGL_NO_X11", f"-I{self.root}/usr/include/libdrm"]
        files = [str(HERE / f"{name}.c"), "-o", str(self.scratch / name)]
        subprocess.run([*arm64.compiler(self.root), *common, *files, *flags], check=True)
        return self.scratch / name

    def emulator(self, gpu: Gpu, *libraries: Path) -> list[str]:
        """What goes before an arm64 program, to give it a fake device and to preload libraries."""
        preload = [self.root / arm64.LIBRARIES / f"lib{gpu.driver}_noop_drm_shim.so"]
        preload += [self.fake_v3d] if gpu.driver == "v3d" else []
        return arm64.emulator(
            self.root,
            LD_PRELOAD=":".join(map(str, [*libraries, *preload])),
            MESA_LOADER_DRIVER_OVERRIDE=gpu.driver,
            MESA_DEBUG="1",  # prints GL errors
        )

    def run(self, gpu: Gpu, *command: str | Path) -> subprocess.CompletedProcess[str]:
        """Runs an arm64 program on a fake device for that GPU, with no shader cache."""
        folders = {name: os.environ[name] for name in FOLDERS if name in os.environ}
        return subprocess.run(
            [*self.emulator(gpu), *command],
            capture_output=True,
            text=True,
            env=folders | gpu.environment | {"MESA_SHADER_CACHE_DISABLE": "true"},
            timeout=1800,
        )

    def link(self, gpu: Gpu, files: Sequence[Path]) -> list[Program]:
        precompiling = replace(gpu, environment=gpu.environment | PRECOMPILE)
        result = self.run(precompiling, self.linker, *files)
        head, *programs = re.split(r"^program ", result.stderr, flags=re.MULTILINE)
        # Mesa silently falls back on software rendering, which would accept any shader.
        if result.returncode != 0 or f"renderer {gpu.renderer}" not in head:
            raise RuntimeError(f"{gpu.renderer} did not run to the end:\n{result.stderr[-3000:]}")
        return [parse(text) for text in programs]

    def compile(self, gpu: Gpu, sources: Sequence[variants.Files]) -> list[Program]:
        """Variants that differ only in what the preprocessor drops are compiled once."""
        groups = variants.alike(sources)
        cores = min(len(os.sched_getaffinity(0)), 1 + len(groups) // 16)
        shares = [[path for group in groups[i::cores] for path in group[0]] for i in range(cores)]
        with ThreadPoolExecutor(cores) as pool:
            linked = pool.map(lambda share: self.link(gpu, share), shares)
            firsts = {program.name: program for share in linked for program in share}
        programs = [
            replace(firsts[group[0][0].stem], name=files[0].stem)
            for group in groups
            for files in group
        ]
        return sorted(programs, key=lambda program: program.name)


def main() -> int:
    parser = argparse.ArgumentParser(description="Count instructions and find spills.")
    parser.add_argument("--gpu", action="append", choices=GPUS, help="default: pi4 and g52")
    parser.add_argument("words", nargs="+", metavar="WORD", help="part of a variant's name")
    arguments = parser.parse_args()
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as name:
        variants.export(Path(name))
        everything = variants.for_small_gpus(Path(name))
        sources = [
            files for files in everything if any(word in files[0].stem for word in arguments.words)
        ]
        if not sources:
            parser.error(f"choose from {', '.join(files[0].stem for files in everything)}")
        compilers = Compilers(Path(name))
        for gpu in (GPUS[key] for key in arguments.gpu or ["pi4", "g52"]):
            programs = compilers.compile(gpu, sources)
            print(f"Instructions on {gpu.renderer}:\n{table(programs)}", flush=True)
            faults += [f"{gpu.renderer}: {fault}" for one in programs for fault in one.faults()]
    print("\n".join(faults) or "All link, and none spills.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
