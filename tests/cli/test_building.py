"""How Throng is configured, installed and tested."""

import json
import os
import subprocess
from pathlib import Path

import pytest
import run_tests
from harness import ROOT, THRONG

pytestmark = [pytest.mark.native, pytest.mark.unsanitized]


def test_a_warning_does_not_stop_a_plain_build() -> None:
    query = ["meson", "introspect", "--buildoptions", str(ROOT / "meson.build")]
    options = json.loads(subprocess.check_output(query, env={**os.environ, "CC": "cc"}))
    assert [option["value"] for option in options if option["name"] == "werror"] == [False]


@pytest.mark.slow
def test_an_installed_player_finds_the_image_helper() -> None:
    install = ["meson", "install", "-C", str(Path(THRONG).parent), "--no-rebuild", "--quiet"]
    subprocess.run([*install, f"--destdir={Path.cwd()}"], check=True)
    food = f"--set=food={ROOT}/tests/cli/images/quarters.heic"
    subprocess.run(["usr/local/bin/throng", "check", "--preset=mycelium", food], check=True)


def test_skipped_tests_are_in_the_total() -> None:
    Path("test_three.py").write_text(
        "import pytest\n"
        "def test_passes(): pass\n"
        "def test_fails(): assert False\n"
        "def test_is_skipped(): pytest.skip()\n"
    )
    results = run_tests.python_tests(Path(), ["test_three.py"], "")
    assert run_tests.summary(results) == [
        "SKIPPED test_three.test_is_skipped",
        "FAILED test_three.test_fails",
        "1 passed, 1 failed, 1 skipped",
    ]
