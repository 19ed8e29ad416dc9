"""The includes in src/ keep to the table in docs/developers/architecture.md."""

import re

from harness import ROOT
from manual import PAGES

SOURCE = ROOT / "src"
INCLUDES = {
    str(path.relative_to(SOURCE)): re.findall(
        r'^\s*#\s*include [<"](.+?)[>"]', path.read_text("utf-8"), re.M
    )
    for path in SOURCE.rglob("*")
    if path.suffix in (".c", ".h", ".def")
}
PAGE = PAGES["docs/developers/architecture.md"]
ROWS = dict(re.findall(r"^\| `(\w+/)` \|.*\|(.*)\|$", PAGE, re.M))
ALLOWED = {
    folder: list(ROWS) if cell.strip() == "Any" else [folder, "base/", *re.findall("`(.+?)`", cell)]
    for folder, cell in ROWS.items()
}
GRAPHICS = re.compile(r"GL\w*/|EGL/|KHR/|gbm\.h|SDL")


def folder_of(name: str) -> str:
    return name.partition("/")[0] + "/"


def reached_from(*folders: str) -> dict[str, str]:
    """Each header that they pull in, at any depth, and a file that includes it."""
    waiting = [name for name in INCLUDES if name.startswith(folders)]
    reached: dict[str, str] = {}
    for name in waiting:
        for header in INCLUDES.get(name, []):
            if header not in reached:
                reached[header] = name
                waiting.append(header)
    return reached


def test_the_table_has_every_folder_and_leads_only_downwards() -> None:
    order = list(ALLOWED)
    assert set(order) == {folder_of(name) for name in INCLUDES}
    for row, folder in enumerate(order):
        assert {folder_of(name) for name in ALLOWED[folder]} <= set(order[row:]), folder


def test_each_folder_includes_only_what_the_table_allows() -> None:
    assert not [
        f"{name} includes {header}"
        for name, headers in INCLUDES.items()
        for header in headers
        if ".." in header
        or (header in INCLUDES and not header.startswith(tuple(ALLOWED[folder_of(name)])))
    ]


def test_what_comes_before_the_simulation_sees_no_gl() -> None:
    assert any(map(GRAPHICS.match, reached_from("render/")))
    reached = reached_from("base/", "control/", "input/", "show/")
    assert not {header: name for header, name in reached.items() if GRAPHICS.match(header)}
