"""Debian 13 root file systems for the test rigs, made once and cached outside the checkout."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

SUITE = "trixie"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
UNWANTED = (
    "/usr/share/doc/*",
    "/usr/share/locale/*",
    "/usr/share/man/*",
    # It would put display drivers into the initial RAM disk, and slow every boot.
    "/usr/share/initramfs-tools/*/plymouth*",
)
# Another checkout may be using a root made from another recipe.
KEEP_UNUSED_SECONDS = 86400


def package_list(name: str) -> list[str]:
    """The names in tools/packages/NAME.txt."""
    lines = (Path(__file__).parent / "packages" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def mirror() -> str:
    """The Debian mirror that this machine's apt uses."""
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    found = subprocess.run(query, check=True, capture_output=True, text=True).stdout.split()
    if not found:
        raise RuntimeError("apt knows no Debian mirror; run `apt-get update` as root")
    return found[0]


def bootstrap(
    tarball: Path,
    architecture: str,
    variant: str,
    packages: Sequence[str],
    dpkg_options: Sequence[str] = (),
) -> None:
    """Write a root with these packages to `tarball`. Needs no privileges."""
    command = [
        "mmdebstrap",
        f"--architectures={architecture}",
        f"--variant={variant}",
        f"--include={','.join(packages)}",
        f"--keyring={KEYRING}",
        '--aptopt=Acquire::Retries "3"',
        "--skip=check/qemu",  # a foreign root is only extracted, so nothing in it runs
        "--dpkgopt=force-unsafe-io",  # a root that is cut short is made again
        *(f"--dpkgopt=path-exclude={pattern}" for pattern in UNWANTED),
        *(f"--dpkgopt={option}" for option in dpkg_options),
        SUITE,
        str(tarball),
        f"deb {mirror()} {SUITE} main",
    ]
    log = tarball.with_suffix(".log")
    with log.open("w") as file:
        status = subprocess.run(command, stdout=file, stderr=subprocess.STDOUT).returncode
    if status != 0:
        raise RuntimeError(f"mmdebstrap failed:\n{log.read_text()[-3000:]}")


def cached(name: str, recipe: Sequence[str], make: Callable[[Path], None]) -> Path:
    """A folder filled by `make`, which runs again only if `recipe` changes or it was cut short."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "throng-tests"
    cache.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256("\n".join([SUITE, *recipe]).encode()).hexdigest()[:12]
    folder = cache / f"{name}-{digest}"
    with (cache / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            for other in cache.glob(f"{name}-*"):
                mark = other / "complete"
                if not mark.exists() or time.time() - mark.stat().st_mtime > KEEP_UNUSED_SECONDS:
                    shutil.rmtree(other)
            print(f"Making a Debian 13 root in {folder}. This happens once.", file=sys.stderr)
            folder.mkdir()
            make(folder)
        (folder / "complete").touch()
    return folder
