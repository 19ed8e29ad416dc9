"""Has the v3d compiler print a program, and parses the machine code and the declarations."""

import hashlib
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import variants
from compilers import GPUS, STATISTICS, Compilers

PRINTING = replace(GPUS["pi4"], environment={"V3D_DEBUG": "shaderdb,precompile,nir,qpu"})
# On a Pi, shaders/gpu/nominal_sampler.glsl adds this many instructions to each vertex shader, and
# to a compute shader that has no sampler.
NOMINAL_SAMPLER = {"compute": 8, "vertex": 5, "vertex_bin": 4}
DECLARATION = re.compile(
    r"^decl_var (?:\w+ )*?(?P<kind>\w+) INTERP_MODE_(?P<interpolation>\w+) .*?(?P<type>\S+) "
    r"(?P<name>\S+) \((?P<location>[^,]*), (?P<index>\d+), (?P<binding>\d+)\)(?P<value>.*)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Operation:
    """What one of the two ALUs does in an instruction."""

    name: str
    flag: str  # a condition such as "ifa", or a change of the flags such as "pushz"
    operands: tuple[str, ...]


@dataclass(frozen=True)
class Instruction:
    operations: tuple[Operation, ...]
    signals: tuple[str, ...]
    uniform: str  # the compiler's description of the uniform that it consumes, if any


@dataclass(frozen=True)
class Declaration:
    kind: str  # "uniform", "image", "ubo", "ssbo", "shader_in" or "shader_out"
    interpolation: str
    type: str
    name: str
    location: str
    index: int  # of a block, an input, or a uniform's first vector
    binding: int  # of a block; for a sampler or an image, its number in the code
    value: str  # of a constant array, which Mesa turns into a uniform

    @property
    def length(self) -> int:
        found = re.search(r"\[(\d+)\]", self.type)
        return int(found[1]) if found else 1


@dataclass
class Shader:
    code: list[Instruction]
    declarations: list[Declaration]
    nir: str  # the compiler's last form of the shader before machine code

    def declared(self, kind: str) -> list[Declaration]:
        return sorted((d for d in self.declarations if d.kind == kind), key=lambda d: d.index)

    def property(self, name: str, default: str = "0") -> str:
        found = re.search(rf"^{name}: (.*)", self.nir, re.MULTILINE)
        return found[1] if found else default


@dataclass
class Listing:
    shaders: dict[str, Shader]  # by stage: "compute", or "vertex", "vertex_bin" and "fragment"
    lengths: tuple[int, ...]  # of the stages when they were linked, as compilers.py reports them


def parse_instruction(line: str) -> Instruction:
    text, _, uniform = line.partition(" (")
    parts = [part.replace(",", " ").split() for part in text.split(";")]
    operations = []
    for head, *operands in parts[:2]:
        name, _, flag = head.partition(".")
        if name != "nop":
            operations.append(Operation(name, flag, tuple(operands)))
    signals = tuple(part[0] for part in parts[2:] if part[0] != "thrsw")
    return Instruction(tuple(operations), signals, uniform.removesuffix(")"))


def parse(log: str) -> Listing:
    """The compiler prints each attempt, and the last one before a line of statistics stands."""
    shaders: dict[str, Shader] = {}
    lengths: dict[str, int] = {}
    start = 0
    for statistics in STATISTICS.finditer(log):
        if int(statistics["spills"]) or int(statistics["fills"]):
            raise RuntimeError(f"a shader that spills cannot be counted: {statistics[0]}")
        before, _, qpu = log[start:statistics.start()].rpartition(" QPU:\n")
        nir = before.rpartition(" NIR:\n")[2]
        start = statistics.end()
        code = [parse_instruction(line) for line in re.findall(r"^0x\w{16} (.*)", qpu, re.M)]
        assert len(code) == int(statistics["instructions"])
        declarations = [
            Declaration(kind, mode, type, name, place, int(index), int(binding), value)
            for kind, mode, type, name, place, index, binding, value in DECLARATION.findall(nir)
        ]
        stage = statistics["stage"].removeprefix("MESA_SHADER_").lower()
        shaders[stage] = Shader(code, declarations, nir)
        lengths.setdefault(stage, len(code))
    return Listing(shaders, tuple(lengths.values()))


class Printer:
    """Keeps what the compiler prints in a folder, so that a shader is compiled only once."""

    def __init__(self, folder: Path, compilers: Compilers | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.scratch = tempfile.TemporaryDirectory()
        self.compilers = compilers
        self.program: Path | None = None

    def compile(self, arguments: Sequence[str | Path]) -> str:
        self.compilers = self.compilers or Compilers(Path(self.scratch.name))
        self.program = self.program or self.compilers.build("draw_program", "-lEGL", "-lGLESv2")
        result = self.compilers.run(PRINTING, self.program, *arguments)
        if result.returncode != 0 or not STATISTICS.search(result.stderr):
            raise RuntimeError(f"v3d did not compile {arguments[0]}:\n{result.stderr[-3000:]}")
        return result.stderr

    def listing(self, files: variants.Files) -> Listing:
        text = "".join(map(variants.preprocessed, files))
        kept = self.folder / hashlib.sha256(text.encode()).hexdigest()
        if not kept.exists():
            mode = "points" if "gl_PointSize" in text else "triangles"
            kept.write_text(self.compile([*files, mode] if len(files) == 2 else files))
        return parse(kept.read_text())
