"""Write docs/parameters.md from the binary's own tables. Usage: parameters_page.py THRONG"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parents[1] / "docs" / "parameters.md"

INTRODUCTION = """\
# Parameters

Every parameter of every system, as `throng list params` gives them. Set them in a
[preset](playlists.md#presets) or with `--set`, and bind them to [controllers](controllers.md).

- `px` are pixels of a picture whose short side is 1080, whatever the real size.
- **Knob** is how a control's travel spreads over the range: `linear`; `square`, which is finer at
  the low end; or `log`, in equal ratios. A `fixed` parameter is read once when a preset starts, and
  no control, drift or morph moves it.

This page is generated: `python3 tools/parameters_page.py build/throng`.
"""

VALUES_OF_KIND = {
    "switch": "`true`, `false`",
    "palette": "[a palette](playlists.md#palettes)",
    "image": "[an image](playlists.md#images)",
    "shapes": "[shapes](playlists.md#shapes)",
}

Param = dict[str, Any]


def values(param: Param) -> str:
    if param["kind"] == "choice":
        return ", ".join(f"`{choice}`" for choice in param["choices"])
    if param["kind"] in VALUES_OF_KIND:
        return VALUES_OF_KIND[param["kind"]]
    text = f"{param['min']} to {param['max']}"
    text += f" {param['unit']}" if param["unit"] else ""
    text += ", whole" if param["kind"] == "integer" else ""
    return text + (", or `auto`" if param["automatic"] else "")


def default(param: Param) -> str:
    value = param["default"]
    if param["kind"] == "palette":
        return "the system's"
    if value in ("", []):
        return "none"
    if isinstance(value, bool):
        return f"`{json.dumps(value)}`"
    return f"`{value}`" if isinstance(value, str) else str(value)


def table(params: list[Param]) -> str:
    lines = ["| Name | Values | Default | Knob | Meaning |", "|---|---|---|---|---|"]
    for param in params:
        knob = "fixed" if param["fixed"] else param.get("curve", "steps")
        cells = [f"`{param['name']}`", values(param), default(param), knob, param["help"]]
        lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(lines) + "\n"


def page(params: list[Param]) -> str:
    systems: dict[str, list[Param]] = {}
    for param in params:
        systems.setdefault(param["system"], []).append(param)

    parts = [
        INTRODUCTION,
        "## Every system\n",
        "As a target, `picture.NAME` means the parameter in every system.\n",
        table([param for param in next(iter(systems.values())) if param["common"]]),
    ]
    for name, members in systems.items():
        palette = next(param["default"] for param in members if param["kind"] == "palette")
        parts += [
            f"## {name}\n",
            f"The default palette is `{palette}`.\n",
            table([param for param in members if not param["common"]]),
        ]
    return "\n".join(parts)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    listing = subprocess.check_output([sys.argv[1], "list", "params", "--json"])
    PAGE.write_text(page(json.loads(listing)), encoding="utf-8")


if __name__ == "__main__":
    main()
