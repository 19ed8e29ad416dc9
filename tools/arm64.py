"""A Debian 13 arm64 root, a cross compiler for it, and a way to run its programs."""

import shlex
import subprocess
from pathlib import Path

import debian_root

# The compiler and the build tools are the host's, and so is the image helper: see prepare().
PACKAGES = [
    *(
        name
        for name in debian_root.package_list("play")
        if name.startswith(("lib", "fonts")) and name != "libvips-dev"
    ),
    "base-files",
    "libcmocka-dev",
    "mesa-drm-shim",
    "tzdata",
]
LIBRARIES = "usr/lib/aarch64-linux-gnu"


def make_root(folder: Path) -> None:
    debian_root.bootstrap(folder / "root.tar", "arm64", "extract", PACKAGES)
    (folder / "root").mkdir()
    unpack = ["tar", "--extract", "--exclude=./dev/*", "--file=root.tar", "--directory=root"]
    subprocess.run(unpack, cwd=folder, check=True)
    (folder / "root.tar").unlink()


def find_root() -> Path:
    return debian_root.cached("arm64", PACKAGES, make_root) / "root"


def compiler(root: Path) -> list[str]:
    # The root's own C library must come ahead of the cross compiler's older one.
    return ["aarch64-linux-gnu-gcc", f"--sysroot={root}", f"-B{root / LIBRARIES}"]


def emulator(root: Path, **environment: str) -> list[str]:
    """What goes before an arm64 program. The variables are for that program alone."""
    environment["__EGL_VENDOR_LIBRARY_DIRS"] = f"{root}/usr/share/glvnd/egl_vendor.d"
    return [
        # The Pi 4's processor. The default one signs pointers, which is four times as slow.
        *("/usr/bin/qemu-aarch64", "-cpu", "cortex-a72", "-L", str(root)),
        *(word for name, value in environment.items() for word in ("-E", f"{name}={value}")),
    ]


def prepare(build: Path, native_build: Path) -> list[str]:
    """Writes `launcher(build)`, and returns the options that make meson cross-build there."""
    root = find_root()
    # Under emulation, optimising a shader takes longer than the tests run it for.
    run = emulator(root, GALLIVM_PERF="nopt")
    launcher(build).parent.mkdir(parents=True, exist_ok=True)
    launcher(build).write_text(f'#!/bin/sh\nexec {shlex.join([*run, f"{build}/throng"])} "$@"\n')
    launcher(build).chmod(0o755)
    # An emulated program can start only this machine's programs, so it gets the native helper.
    (build / "throng-image").unlink(missing_ok=True)
    (build / "throng-image").symlink_to(native_build / "throng-image")
    (build / "cross.ini").write_text(
        f"""[binaries]
c = {compiler(root)}
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkgconf'
exe_wrapper = {run}

[properties]
sys_root = '{root}'
pkg_config_libdir = ['{root / LIBRARIES}/pkgconfig', '{root}/usr/share/pkgconfig']

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'cortex-a72'
endian = 'little'
"""
    )
    return [f"--cross-file={build}/cross.ini", "-Dimage-helper=false"]


def launcher(build: Path) -> Path:
    """Stands in for that build's binary, which this machine cannot start by itself."""
    return build / "emulated" / "throng"
