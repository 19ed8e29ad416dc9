"""The Raspberry Pi's own shader compiler: Debian's arm64 Mesa under qemu-user, on a fake device."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import debian_root

PACKAGES = [
    "base-files",
    "libc6-dev",
    "libegl-dev",
    "libegl-mesa0",
    "libgles-dev",
    "mesa-drm-shim",
]
LIBRARIES = "usr/lib/aarch64-linux-gnu"
STATISTICS = re.compile(
    r"^SHADER-DB\S* - (?P<stage>\w+) shader: (?P<instructions>\d+) inst, (?P<threads>\d+) threads"
    r".* (?P<spills>\d+):(?P<fills>\d+) spills:fills",
    re.MULTILINE,
)


@dataclass
class Stage:
    name: str
    instructions: int
    threads: int
    spills: int
    fills: int


@dataclass
class Program:
    name: str
    linked: bool
    stages: list[Stage]
    log: str


def make_root(folder: Path) -> None:
    debian_root.bootstrap(folder / "root.tar", "arm64", "extract", PACKAGES)
    (folder / "root").mkdir()
    unpack = ["tar", "--extract", "--exclude=./dev/*", "--file=root.tar", "--directory=root"]
    subprocess.run(unpack, cwd=folder, check=True)
    (folder / "root.tar").unlink()


def parse(text: str) -> Program:
    """One program's part of what link_programs printed."""
    path, _, log = text.partition("\n")
    stages = [
        Stage(found[0].removeprefix("MESA_SHADER_").lower(), *map(int, found[1:]))
        for found in STATISTICS.findall(log)
    ]
    return Program(Path(path).stem, "linked" in log.splitlines(), stages, log)


class Compiler:
    def __init__(self, scratch: Path) -> None:
        self.root = debian_root.cached("v3d", PACKAGES, make_root) / "root"
        self.binary = scratch / "link_programs"
        # The root's own C library must come ahead of the cross compiler's older one.
        command = [
            *("aarch64-linux-gnu-gcc", f"--sysroot={self.root}", f"-B{self.root / LIBRARIES}"),
            *(f"-Wl,-rpath-link,{self.root / LIBRARIES}", "-DEGL_NO_X11"),
            *(str(Path(__file__).with_name("link_programs.c")), "-lEGL", "-lGLESv2"),
            *("-o", str(self.binary)),
        ]
        subprocess.run(command, check=True)

    def compile(self, folder: Path) -> list[Program]:
        """Each .comp in `folder`, and each .vert with its .frag."""
        sources = [[path] for path in sorted(folder.glob("*.comp"))]
        sources += [[path, path.with_suffix(".frag")] for path in sorted(folder.glob("*.vert"))]
        # A large shader takes many seconds under emulation, so each core gets a share.
        cores = len(os.sched_getaffinity(0))
        shares = [[path for files in sources[i::cores] for path in files] for i in range(cores)]
        with ThreadPoolExecutor(cores) as pool:
            programs = [program for share in pool.map(self.link, shares) for program in share]
        return sorted(programs, key=lambda program: program.name)

    def link(self, files: list[Path]) -> list[Program]:
        environment = [
            f"__EGL_VENDOR_LIBRARY_DIRS={self.root}/usr/share/glvnd/egl_vendor.d",
            "MESA_LOADER_DRIVER_OVERRIDE=v3d",
            "MESA_SHADER_CACHE_DISABLE=true",
            # Without `precompile` the driver waits for a draw, which the fake device cannot do.
            "V3D_DEBUG=shaderdb,precompile",
        ]
        shim = self.root / LIBRARIES / "libv3d_noop_drm_shim.so"
        command = ["/usr/bin/qemu-aarch64", "-L", str(self.root), "-E", f"LD_PRELOAD={shim}"]
        result = subprocess.run(
            ["env", "-i", *environment, *command, str(self.binary), *map(str, files)],
            capture_output=True,
            text=True,
            timeout=900,
        )
        head, *programs = re.split(r"^program ", result.stderr, flags=re.MULTILINE)
        # Mesa falls back on software without a word, and that would pass anything.
        if result.returncode != 0 or "renderer V3D" not in head:
            raise RuntimeError(f"the v3d compiler did not run to the end:\n{result.stderr[-3000:]}")
        return [parse(text) for text in programs]
