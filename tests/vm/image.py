"""The guest's disks: a cached Debian 13 system, and this checkout built for it."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import debian_root

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
PACKAGES = [
    *debian_root.package_list("play"),
    "alsa-utils",
    "build-essential",
    "dbus",
    "debhelper",
    "kbd",
    "kmod",
    "lintian",
    "linux-image-amd64",
    "plymouth",
    "plymouth-themes",
    "python3-evdev",
    "scdoc",
    "systemd",
    "systemd-dev",
    "systemd-sysv",
    "tzdata",
    "udev",
]

# The first process. It unpacks the second disk, so the system image never has to be rebuilt.
UNPACK = """#!/bin/sh -e
tar --extract --keep-directory-symlink --no-same-owner --file /dev/vdb --directory /
exec /opt/rig/boot
"""


def make_system(folder: Path) -> None:
    debian_root.bootstrap(folder / "root.tar", "amd64", "apt", PACKAGES)
    (folder / "unpack").write_text(UNPACK)
    # One fakeroot session, so that the image has the tarball's owners whoever runs this.
    script = """
        mkdir root
        tar --extract --file root.tar --directory root
        install unpack root/unpack
        /sbin/mke2fs -q -t ext4 -d root system.img 4G
        rm root.tar unpack
    """
    subprocess.run(["fakeroot", "sh", "-ec", script], cwd=folder, check=True, capture_output=True)


def system() -> Path:
    """A folder with the disk image, system.img, and the same files under root/."""
    return debian_root.cached("vm", [*PACKAGES, UNPACK], make_system)


def make_payload(tarball: Path) -> None:
    """Write what `meson install` installs, and the files under guest/, to `tarball`.

    The guest's libraries have other sonames than a Debian 12 host's, so the build uses the guest's
    own compiler and libraries, in a container, where it runs at the host's speed.
    """
    folder = system()
    build = folder / "builds" / str(SOURCE).replace(os.sep, "-").strip("-")
    build.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(build / "stage", ignore_errors=True)
    script = """
        [ -e /srv/build.ninja ] || meson setup /srv /mnt
        ninja -C /srv throng tests/vm/faults.so
        meson install -C /srv --no-rebuild --destdir /srv/stage
    """
    container = [
        *("bwrap", "--clearenv", "--setenv", "PATH", "/usr/bin", "--setenv", "LANG", "C.UTF-8"),
        *("--ro-bind", str(folder / "root"), "/"),
        *("--ro-bind", str(SOURCE), "/mnt"),
        *("--bind", str(build), "/srv"),
        *("--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"),
    ]
    result = subprocess.run([*container, "sh", "-ec", script], capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(f"the build for Debian 13 failed:\n{result.stdout}{result.stderr}")
    with tarfile.open(tarball, "w") as archive:
        archive.add(build / "stage" / "usr", "usr")
        archive.add(HERE / "guest", "opt/rig")
        archive.add(build / "tests" / "vm" / "faults.so", "opt/rig/faults.so")
