"""The manual says what the binary does."""

import json
import re

import parameters_page
import pytest
from harness import ROOT, playlist, run
from PIL import Image

EXAMPLES = {
    f"{page.name} {number}": text
    for page in [*ROOT.glob("*.md"), *sorted((ROOT / "docs").glob("*.md"))]
    for number, text in enumerate(re.findall(r"```cfg\n(.*?)```", page.read_text("utf-8"), re.S), 1)
}


def page(name: str) -> str:
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_playlist_passes_check(name: str) -> None:
    Image.new("L", (4, 4), 255).save("logo.png")
    assert run("check", playlist(EXAMPLES[name])).stderr == ""


@pytest.mark.parametrize("name", ["playlists.md", "controllers.md"])
def test_no_example_escapes_that_test(name: str) -> None:
    assert page(name).count("```") == 2 * sum(key.startswith(name) for key in EXAMPLES) > 0


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("playlists/*.cfg")))
def test_each_shipped_playlist_passes_check(name: str) -> None:
    assert run("check", str(ROOT / "playlists" / name)).stderr == ""


def test_the_parameters_page_is_current() -> None:
    current = parameters_page.page(json.loads(run("list", "params", "--json").stdout))
    assert page("parameters.md") == current, "run: python3 tools/parameters_page.py build/throng"


def test_the_commands_page_and_the_help_name_the_same_options() -> None:
    commands = re.findall(r"^  (\w+) +[A-Z]", run("--help").stdout, re.MULTILINE)
    helps = run("--help").stdout + "".join(run(command, "--help").stdout for command in commands)
    documented = set(re.findall(r"--[a-z]+", page("commands.md"))) - {"--option"}
    assert documented == set(re.findall(r"--[a-z]+", helps))
