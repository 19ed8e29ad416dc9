"""The guest has libconfig 1.7, and a Debian 12 host 1.5. Both read a playlist alike."""

import base64
import os
import subprocess
from pathlib import Path

import pytest
from machine import Machine

# Each line holds something on which the two versions differ, or which both get wrong.
ACCEPTED = """\
display = { rotate = 090; flash_limiter = yes; };
playback = { duration = 010; fade = 08s; };
presets = { p = { system = “boids”; agents = 0x100; glow = 1; description = "Café \\q \\x41";
  obstacles = ( { circle = [0, 0.5, 1,]; }, ); }; };
hours = { tue-sun = 10:00-18:00; closed = ["Dec 25",]; };
playlist = ( "p", ); # no line end follows"""
REFUSED = """\
presets = { p = { system = "boids"; agents = 4294967297; speed = 1e999; glow = 0,5; }; };
playback = { order = "shuffle; };
@include "/"
playlist = ( "p" "p" ;
version = 1.9;
"""


@pytest.mark.parametrize(
    "text, encoding, status",
    [(ACCEPTED, "utf-16", 0), (ACCEPTED, "cp1252", 0), (REFUSED, "utf-8", 2)],
    ids=["utf-16", "windows-1252", "refused"],
)
def test_check_says_the_same_here_and_in_the_guest(
    machine: Machine, text: str, encoding: str, status: int
) -> None:
    assert "libconfig.so.11" in machine.sh("ldd $(command -v throng)")
    data = base64.b64encode(text.encode(encoding)).decode()
    script = f"echo {data} | base64 --decode | %s check /dev/stdin 2>&1; echo $?"
    throng = os.environ.get("THRONG", str(Path(__file__).parents[2] / "build" / "throng"))
    here = subprocess.check_output(["sh", "-c", script % '"$0"', throng], encoding="utf-8").strip()
    assert here.endswith(f"\n{status}")
    assert machine.sh(script % "throng") == here
