"""Fill in the generated parts of docs/reference. Usage: reference.py THRONG

A page marks each part with `<!-- generated: NAME -->` and `<!-- end -->`. The parts come from the
binary's help and listings, and from the controller profiles in playlists/controllers.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PART = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->\n)", re.S)
# An option that at least this many commands describe alike is listed once, for all of them.
SHARED_BY = 4
FIRST_SYSTEMS = ("slime", "murmuration")
PICTURE_COLUMNS = 2
VALUES_OF_PARAMETER_KIND = {
    "switch": "`true`, `false`",
    "palette": "[a palette](playlists.md#palettes)",
    "image": "[an image](playlists.md#images)",
    "shapes": "[shapes](playlists.md#shapes)",
}

Item = dict[str, Any]
Row = tuple[str, str]


def code(*words: object) -> str:
    return ", ".join(f"`{word}`" for word in words)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells) + "\n"

    body = "".join(line([cell.replace("|", "\\|") for cell in row]) for row in rows)
    return line(head) + "|" + "---|" * len(head) + "\n" + body


def limits(item: Item) -> str:
    text = f"{item['min']:.10g} to {item['max']:.10g}"
    text += f" {item['unit']}" if item.get("unit") else ""
    return text + (", whole" if item["kind"] == "integer" else "")


def help_rows(text: str, heading: str) -> list[Row]:
    """The term and the description of each row under this heading of a help text."""
    block = re.search(rf"^{heading}.*:\n((?:  .*\n)+)", text, re.M)
    gap = " +" if heading == "Commands" else "  +"
    return re.findall(rf"^  (\S.*?){gap}(.*)$", block[1] if block else "", re.M)


def command_parts(throng: str) -> dict[str, str]:
    def help_of(*command: str) -> str:
        return subprocess.check_output([throng, *command, "--help"], text=True)

    def terms(heading: str, rows: list[Row]) -> list[str]:
        cells = [(code(term), text) for term, text in rows]
        return [table([heading, "Meaning"], cells)] if rows else []

    summaries = dict(help_rows(help_of(), "Commands"))
    helps = {name: help_of(name) for name in summaries}
    options = {name: help_rows(text, "Options") for name, text in helps.items()}
    takers = {
        row: [name for name in options if row in options[name]]
        for rows in options.values()
        for row in rows
    }
    shared = {row: names for row, names in takers.items() if len(names) >= SHARED_BY}

    parts = {"synopsis": ""}
    for name, text in helps.items():
        usage = text.partition("\n")[0].removeprefix("Usage: ").removesuffix("[OPTION]...")
        required = [term for term, meaning in options[name] if meaning.endswith("; required")]
        parts["synopsis"] += f"    {' '.join([*usage.split(), *required])}\n"
        twin = next(other for other in options if options[other] == options[name])
        own = terms("Option", [row for row in options[name] if row not in shared])
        if own and twin != name:
            own = [f"It takes the options of `{twin}`.\n"]
        requests = terms("Request", help_rows(text, "Requests"))
        parts[f"command {name}"] = "\n".join([f"{summaries[name]}.\n", *requests, *own])
    parts["shared options"] = table(
        ["Option", "Meaning", "Commands"],
        (
            (code(term), meaning, "All" if len(names) == len(options) else ", ".join(names))
            for (term, meaning), names in sorted(shared.items())
        ),
    )
    return parts


def parameter_row(param: Item) -> list[str]:
    if param["kind"] == "choice":
        values = code(*param["choices"])
    elif param["kind"] in VALUES_OF_PARAMETER_KIND:
        values = VALUES_OF_PARAMETER_KIND[param["kind"]]
    else:
        values = limits(param) + (", or `auto`" if param["automatic"] else "")

    value = param["default"]
    if param["kind"] == "palette":
        default = "the system's"
    elif value in ("", []):
        default = "none"
    elif isinstance(value, bool):
        default = code(json.dumps(value))
    else:
        default = code(value) if isinstance(value, str) else str(value)
    knob = "fixed" if param["fixed"] else param.get("curve", "steps")
    return [code(param["name"]), values, default, knob, param["help"]]


def parameters(params: list[Item]) -> str:
    head = ["Name", "Values", "Default", "Knob", "Meaning"]
    systems = {name: list(members) for name, members in groupby(params, itemgetter("system"))}
    common = [param for param in next(iter(systems.values())) if param["common"]]
    blocks = ["## Every system\n", table(head, map(parameter_row, common))]
    for name, members in systems.items():
        palette = next(param["default"] for param in members if param["kind"] == "palette")
        blocks += [
            f"## {name}\n",
            f"The default palette is `{palette}`.\n",
            table(head, (parameter_row(param) for param in members if not param["common"])),
        ]
    return "\n".join(blocks)


def setting_values(setting: Item) -> str:
    """What may be written: its choices, its range, a link to its own table, or an example."""
    forms = []
    if "choices" in setting:
        choices: list[str] = setting["choices"]
        forms.append(code(*(one if one.isdigit() else f'"{one}"' for one in choices)))
    elif "min" in setting:
        forms.append(limits(setting))
    elif setting["kind"] == "switch":
        forms.append(code("true", "false"))
    if "section" in setting:
        anchor = re.sub(r"[^\w -]", "", setting["section"]).lower().replace(" ", "-")
        forms.append(f"[{'A list' if setting['kind'] == 'list' else 'A group'}](#{anchor})")
    elif "example" in setting:
        forms.append(code(setting["example"]))
    return ", or ".join(forms) or ("Text" if setting["kind"] == "text" else "")


def settings(sections: list[Item]) -> str:
    said_in_rows = {setting["help"] for section in sections for setting in section["settings"]}
    blocks = []
    for section in sections:
        rows = (
            (
                code(setting["key"]),
                setting_values(setting),
                "Required" if setting.get("required") else setting.get("default", ""),
                setting["help"].removesuffix("."),
            )
            for setting in section["settings"]
        )
        blocks.append(f"## {section['path'] or 'The top level'}\n")
        if section["path"] and section["help"] not in said_in_rows:
            blocks.append(f"{section['help']}\n")
        blocks.append(table(["Key", "Values", "Default", "Meaning"], rows))
    return "\n".join(blocks)


def targets(items: list[Item]) -> str:
    rows = ((code(one["name"]), limits(one) if "min" in one else "", one["help"]) for one in items)
    return table(["Target", "Range", "Meaning"], rows)


def presets(items: list[Item]) -> str:
    blocks = []
    for system in dict.fromkeys([*FIRST_SYSTEMS, *(preset["system"] for preset in items)]):
        cells = [
            "![{name}](../gallery/{name}.jpg)<br>`{name}`: {description}".format(**preset)
            for preset in items
            if preset["system"] == system
        ]
        rows = [cells[first:][:PICTURE_COLUMNS] for first in range(0, len(cells), PICTURE_COLUMNS)]
        blocks += [f"## {system}\n", table([""] * PICTURE_COLUMNS, rows)]
    return "\n".join(blocks)


def profile_bindings(text: str, macros: list[str]) -> Iterable[tuple[str, str, list[str]]]:
    """For each binding of a profile: the comment above it, its control, and its targets."""
    comment = ""
    for line in text.partition("controls = (")[2].partition("\n    );")[0].split("\n")[1:]:
        if line.lstrip().startswith("#"):
            comment = line.lstrip("# ").rstrip(".")
            continue
        keys = dict(re.findall(r'(\w+) = "?([^"{;]+)"?;', line))
        target, count = keys["target"], int(keys.get("count", 1))
        family, _, number = target.partition(".")
        if count == 1:
            row = [target]
        elif family == "macro":
            first = macros.index(target)
            row = macros[first:][:count]
        else:
            row = [f"{family}.{int(number) + index}" for index in range(count)]
        notes = [keys[key] for key in ("button", "takeover") if key in keys]
        notes += [keys["range"].strip("[]").replace(",", " to")] if "range" in keys else []
        notes += ["inverted"] if "invert" in keys else []
        note = f" ({', '.join(notes)})" if notes else ""
        control = code(keys["evdev"]) + (" onwards" if count > 1 else "") if "evdev" in keys else ""
        yield comment, control, [code(name) + note for name in row]


def shortened(names: list[str]) -> str:
    """A run of macros, entries or cues is given by its two ends."""
    runs = [
        list(run)
        for _, run in groupby(names, lambda name: re.findall(r"(macro|entry|cue)\.", name) or name)
    ]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def profiles(macros: list[str]) -> str:
    """MIDI controls are named by the comments in the profile, and evdev controls by their codes."""
    blocks = []
    for path in sorted(ROOT.glob("playlists/controllers/*.cfg")):
        text = path.read_text("utf-8")
        summary = " ".join(line[2:] for line in text.partition("devices =")[0].splitlines())
        jobs: dict[str, list[str]] = {}
        for comment, control, names in profile_bindings(text, macros):
            jobs.setdefault(control or comment, []).extend(names)
        controls: dict[str, list[str]] = {}
        for control, names in jobs.items():
            controls.setdefault(shortened(names), []).append(control)
        rows = ((", ".join(names), job) for job, names in controls.items())
        blocks += [f"### {path.stem}\n", f"{summary}\n", table(["Controls", "Targets"], rows)]
    return "\n".join(blocks)


def generated_parts(throng: str) -> dict[str, str]:
    def listing(name: str) -> list[Item]:
        items: list[Item] = json.loads(subprocess.check_output([throng, "list", name, "--json"]))
        return items

    target_items = listing("targets")
    macros = [target["name"] for target in target_items if target["name"].startswith("macro.")]
    return {
        **command_parts(throng),
        "parameters": parameters(listing("params")),
        "settings": settings(listing("settings")),
        "targets": targets(target_items),
        "presets": presets(listing("presets")),
        "profiles": profiles(macros),
    }


def current_pages(throng: str) -> dict[Path, str]:
    """Each page as it should be. A part that no page has a place for is an error."""
    parts = generated_parts(throng)
    pages = {
        path: PART.sub(
            lambda match: f"{match[1]}\n{parts.pop(match[2])}\n{match[3]}", path.read_text("utf-8")
        )
        for path in sorted(ROOT.glob("docs/reference/*.md"))
    }
    if parts:
        raise LookupError(f"no page of docs/reference has a place for: {', '.join(parts)}")
    return pages


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for path, text in current_pages(sys.argv[1]).items():
        path.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
