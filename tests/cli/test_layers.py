"""The files in src/ keep to the rules and the table in docs/developers/architecture.md."""

import re

import dependencies
from manual import PAGES

SOURCES = dependencies.read_sources()
INCLUDES = {name: dependencies.INCLUDE.findall(text) for name, text in SOURCES.items()}
PAGE = PAGES["docs/developers/architecture.md"]
ROWS = re.findall(r"^\| `(\w+/)` \|.*\| `(.+)` \|(.*)\|$", PAGE, re.M)
FOLDERS = [folder for folder, _, _ in ROWS]
LISTED = {folder: set(re.findall("`(.+?)`", cell)) for folder, _, cell in ROWS if "Any" not in cell}
GRAPHICS = re.compile(r"GL\w*/|EGL/|KHR/|gbm\.h|SDL")


def folder_of(name: str) -> str:
    return name.partition("/")[0] + "/"


def graphics_seen_by(*folders: str) -> set[str]:
    """The graphics headers that these folders pull in, at any depth."""
    files = {name for name in SOURCES if name.startswith(folders)}
    files |= {header for name in files for header in dependencies.included(SOURCES, name)}
    return {header for name in files for header in INCLUDES[name] if GRAPHICS.match(header)}


def test_the_table_has_every_folder_and_leads_only_downwards() -> None:
    assert set(FOLDERS) == set(map(folder_of, SOURCES))
    for folder, listed in LISTED.items():
        assert listed <= set(FOLDERS[FOLDERS.index(folder) :]), folder
    assert not [folder + start for folder, start, _ in ROWS if folder + start not in SOURCES]


def test_each_folder_includes_just_what_the_table_lists() -> None:
    assert not [name for name, headers in INCLUDES.items() if any(".." in h for h in headers)]
    for folder, listed in LISTED.items():
        headers = {h for name in SOURCES if name.startswith(folder) for h in INCLUDES[name]}
        included = {folder_of(header) for header in headers if header in SOURCES}
        assert included - {folder, "base/"} == listed, folder


def test_no_files_depend_on_each_other_in_a_circle() -> None:
    assert dependencies.circles(dependencies.module_graph(SOURCES)) == []


def test_a_circle_through_a_shared_header_is_found() -> None:
    sources = {
        "calls.h": "void a_run(void);\nvoid b_run(void);\n",
        "a.c": '#include "calls.h"\nvoid a_run(void) {\n\tb_run();\n}\n',
        "b.c": '#include "calls.h"\nvoid b_run(void) {\n\ta_run();\n}\n',
    }
    assert dependencies.circles(dependencies.module_graph(sources)) == [["a", "b"]]


def test_what_comes_before_the_simulation_sees_no_gl() -> None:
    assert graphics_seen_by("render/")
    assert not graphics_seen_by("base/", "config/", "control/", "input/", "schedule/", "show/")
