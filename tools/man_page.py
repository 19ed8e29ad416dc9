#!/usr/bin/env python3
"""Make a man page from the manual. Usage: man_page.py SCDOC TEMPLATE OUTPUT DEPFILE

The template is scdoc, in which a line `@include HEADING PATH` stands for a Markdown page with its
title replaced. `PATH#anchor` stands for one section of the page. So each option and key is
described once, in docs/, where tests check it against the binary.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import groupby, takewhile
from pathlib import Path


def escaped(text: str) -> str:
    return re.sub(r"([\\*_])", r"\\\1", text).replace("++", r"+\+")


def inline(text: str) -> str:
    """Code and strong text become bold, and a link becomes its words."""
    text = re.sub(r"!?\[([^][]*)\]\([^() ]*\)", r"\1", text)
    pieces = re.split(r"`([^`]+)`|\*\*([^*]+)\*\*", text)
    line = "".join(
        f"*{escaped(piece)}*" if index % 3 else escaped(piece)
        for index, piece in enumerate(pieces)
        if piece
    )
    # Each of these would start a heading, a list, a table or a comment.
    return "\\" + line if line.startswith(tuple("#-.[]|;`")) else line


def literal(lines: list[str]) -> str:
    body = "".join(line.replace("\\", "\\\\") + "\n" for line in lines)
    return f"```\n{body}```"


def table(lines: list[str]) -> str:
    """A terminal is too narrow for columns of sentences, so each row becomes a definition."""
    head, _, *rows = [
        [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in lines
    ]
    entries = []
    for term, *cells in rows:
        parts = [
            f"{title}: {cell}" if len(cells) > 1 and title not in ("", "Meaning") else cell
            for title, cell in zip(head[1:], cells)
            if cell
        ]
        label = f"{head[0]} {term}" if term.isdigit() else term
        entries.append(f"{inline(label)}\n\t{inline('. '.join(parts))}".rstrip())
    return "\n\n".join(entries)


def prose(lines: list[str]) -> str:
    """Paragraphs and lists. Lines are joined first, since code or a link may span two."""
    items = re.split(r"\n(?=- |\d+\. )", "\n".join(lines))
    joined = [" ".join(item.split()) for item in items]
    return "\n".join(
        f"- {inline(item[2:])}" if item.startswith("- ") else inline(item) for item in joined
    )


def blocks(markdown: str, title: str) -> Iterator[str]:
    lines = iter(markdown.splitlines())
    for line in lines:
        if line.startswith("```"):
            yield literal(list(takewhile(lambda inner: not inner.startswith("```"), lines)))
        elif line.startswith("# "):
            yield f"# {title}"
        elif line.startswith("#"):
            level, words = line.replace("`", "").split(" ", 1)
            yield f"# {words.upper()}" if level == "##" else f"## {words}"
        elif line and not line.startswith("<!--"):
            block = [line, *takewhile(bool, lines)]
            if line.startswith("    "):
                yield literal([inner[4:] for inner in block])
            else:
                for is_table, group in groupby(block, lambda inner: inner.startswith("|")):
                    yield (table if is_table else prose)(list(group))


def section(markdown: str, anchor: str) -> str:
    """The text under one second-level heading, as a page of its own."""
    texts = markdown.split("\n## ")[1:]
    anchors = [text.partition("\n")[0].lower().replace(" ", "-") for text in texts]
    return f"# {texts[anchors.index(anchor)]}"


def main() -> int:
    scdoc, template, output, depfile = map(Path, sys.argv[1:])
    pages = []

    def include(match: re.Match[str]) -> str:
        path, _, anchor = match[2].partition("#")
        pages.append((template.parent / path).resolve())
        markdown = pages[-1].read_text("utf-8")
        return "\n\n".join(blocks(section(markdown, anchor) if anchor else markdown, match[1]))

    source = re.sub(r"^@include (\S+) (\S+)$", include, template.read_text("utf-8"), flags=re.M)
    result = subprocess.run([scdoc], input=source.encode(), stdout=subprocess.PIPE)
    if result.returncode != 0:
        kept = output.with_name(output.name + ".scd")
        kept.write_text(source, "utf-8")
        print(f"scdoc's line numbers are those of {kept}", file=sys.stderr)
        return 1
    output.write_bytes(result.stdout)
    names = (str(page).replace(" ", "\\ ") for page in pages)
    depfile.write_text(f"{output}: {' '.join(names)}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
