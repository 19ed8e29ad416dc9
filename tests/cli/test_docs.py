"""The manual says what the binary does."""

import json
import re
from pathlib import Path

import parameters_page
import pytest
from harness import ROOT, THRONG, playlist, run
from manual import PAGES, anchors_of, links_of
from PIL import Image

EXAMPLES = {
    f"{name} {number}": text
    for name, page in PAGES.items()
    for number, text in enumerate(re.findall(r"```cfg\n(.*?)```", page, re.S), 1)
}


def page(name: str) -> str:
    return PAGES[f"docs/{name}"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_playlist_passes_check(name: str) -> None:
    Image.new("L", (4, 4), 255).save("logo.png")
    assert run("check", playlist(EXAMPLES[name])).stderr == ""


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


@pytest.mark.parametrize("name", PAGES)
def test_each_link_leads_somewhere(name: str) -> None:
    for link in links_of(PAGES[name]):
        if not link.startswith("https://"):
            path, _, anchor = link.partition("#")
            target = (ROOT / name).parent / path if path else ROOT / name
            assert target.is_file(), link
            assert not anchor or anchor in anchors_of(target.read_text("utf-8")), link


def test_the_readme_lists_every_page() -> None:
    table = PAGES["README.md"].partition("## Manual")[2]
    assert set(PAGES) - set(links_of(table)) == {"README.md"}


@pytest.mark.native
def test_troubleshooting_quotes_real_messages() -> None:
    program = Path(THRONG).read_bytes() + Path(f"{THRONG}-preview").read_bytes()
    quotes = re.findall(r'"([^"]+)"', re.sub(r"`[^`]*`", "", page("troubleshooting.md")))
    parts = [part.strip() for quote in quotes for part in quote.split("…")]
    assert parts and [part for part in parts if part.encode() not in program] == []
