"""Reads the manual: its pages, their links, and the commands that they show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from harness import ROOT

PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
# Every indented line is an example. Code within a sentence is one if it starts like this.
COMMAND_IN_PROSE = re.compile(
    r"(throng|throng-preview|sudo|time|man|grep|git|ninja|\S*python3|apt|apt-get|dpkg\S*) "
    r"|(systemctl|systemd-\S+|journalctl|osc\w+|socat|ffmpeg|arecord|aconnect|amidi|vcgencmd) "
    r"|meson \w+ |timedatectl( |$)|\./run|build/tests/|[A-Z_]+=\S+ "
)
SETTING = re.compile(r"[a-z]+ = .*;$")


@dataclass(frozen=True)
class Command:
    text: str
    prints: str = ""  # what the page shows under a `$ ` prompt
    in_prose: bool = False


def without_playlists(page: str) -> str:
    return re.sub(r"^```cfg\n.*?^```$", "", page, flags=re.S | re.M)


def commands_of(block: str) -> Iterator[Command]:
    """A line may run on after `\\` or `|`, and has any remark after two spaces."""
    block = re.sub(r"(?:\\|(?<=\|))\n +", " ", block)
    lines = [line.strip() for line in block.splitlines()]
    if lines[0].startswith("$ "):
        yield Command(lines[0][2:], "".join(f"{line}\n" for line in lines[1:]))
    else:
        yield from (Command(re.split(r" {2,}(?![ -])", line)[0]) for line in lines)


def arguments_in_tables(page: str) -> Iterator[Command]:
    """A last column that is headed with a command holds arguments for it."""
    for command, rows in re.findall(r"\| `(throng \w+)` \|\n((?:\|.*\n)+)", page):
        if rows.startswith("|---"):
            for arguments in re.findall(r"\| `([^`]+)` \|$", rows, re.M):
                yield Command(f"{command} {arguments}")


def examples_of(page: str) -> Iterator[tuple[Command, ...]]:
    """The commands of one block belong together, and are in order."""
    page = without_playlists(page)
    indented = re.compile(r"(?<=\n\n)(?: {4}.*\n)+")
    yield from (tuple(commands_of(block)) for block in indented.findall(page))
    yield from ((command,) for command in arguments_in_tables(page))
    for code in re.findall(r"`([^`]+)`", indented.sub("", page)):
        code = " ".join(code.split())
        if COMMAND_IN_PROSE.match(code) or SETTING.match(code):
            yield (Command(code, in_prose=True),)


def examples() -> list[tuple[Command, ...]]:
    """Each once, however many pages have it."""
    return list(dict.fromkeys(example for page in PAGES.values() for example in examples_of(page)))


def links_of(page: str) -> list[str]:
    return re.findall(r"\]\(([^() ]+)\)", re.sub(r"`[^`]*`", "", without_playlists(page)))


def anchors_of(page: str) -> set[str]:
    headings = re.findall(r"^#+ (.*)", without_playlists(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
