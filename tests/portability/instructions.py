"""Brings the table of a Pi 4's instructions, in src/gpu/instructions, up to date.

    PYTHONPATH=tools /usr/bin/python3 tests/portability/instructions.py [PRESET|SYSTEM...]

With no names, it measures only the rows that are missing or whose shaders have changed in length.
The presets and systems that are named are measured afresh. Build tests/gpu/capture-frames first.
"""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import variants
from model import frames, table
from model.frames import Playing
from model.listing import Listing, Printer
from model.table import Row, Variant

# A plant goes on growing after its warm-up, so it is also measured this many seconds later.
SECONDS = {"growth": (0, 30, 60)}
# A slime agent has no loop over others, so a longer warm-up would change only the time it takes.
SETTINGS = {"slime": ("warmup=2",)}


class Updater:
    """Works on one system's file.

    Each preset has its own rows for the system's passes in its plain frames. Any other pass has one
    row in the file, from the first preset that runs it. So has a pass of the compute path alone.
    """

    def __init__(self, system: str, printer: Printer, settings: Sequence[str]) -> None:
        self.system = system
        self.printer = printer
        self.settings = (*SETTINGS.get(system, ()), *settings)
        self.rows = {(row.preset, row.variant): row for row in table.read(system)}
        self.needed: set[tuple[str, Variant]] = set()

    def is_fresh(self, key: tuple[str, Variant], listing: Listing) -> bool:
        return key in self.rows and self.rows[key].lengths == listing.lengths

    def needs_row(self, playing: Playing, program: Any) -> bool:
        variant = frames.variant_of(program)
        own = variant[0].startswith("sim/") and program["phase"] == "frame" and not playing.compute
        return own or all(variant != other for _, other in self.needed)

    def measure(self, playing: Playing, due: Sequence[tuple[Any, Listing]]) -> None:
        own = any(program["path"].startswith("sim/") for program, _ in due) and not playing.compute
        seconds = SECONDS.get(self.system, (0,)) if own else (0,)
        with tempfile.TemporaryDirectory() as folder:
            runs = playing.runs(Path(folder), [program for program, _ in due], seconds)
            for program, listing in due:
                variant = frames.variant_of(program)
                its = [run for run in runs if frames.variant_of(run) == variant]
                if not its:
                    raise RuntimeError(f"{playing.preset} did not run {variant} when it played")
                row = Row(playing.preset, variant, listing.lengths, frames.figures(listing, its))
                self.rows[playing.preset, variant] = row
                print(row.text(), end="", flush=True)

    def update(self, preset: str, compute: bool, afresh: bool) -> None:
        playing = Playing(preset, compute, self.settings)
        due = []
        # The preprocessor's output is remembered by path, so each listing needs a new folder.
        with tempfile.TemporaryDirectory() as folder:
            for variant, program in playing.programs(Path(folder)).items():
                if self.needs_row(playing, program):
                    self.needed.add((preset, variant))
                    listing = self.printer.listing(frames.files_of(program))
                    if afresh or not self.is_fresh((preset, variant), listing):
                        due.append((program, listing))
        if due:
            self.measure(playing, due)
            table.write(self.system, list(self.rows.values()))

    def drop_unneeded(self, presets: Sequence[str] | None) -> None:
        """Leaves the rows of other presets alone, if some are given."""
        kept = [
            row
            for key, row in self.rows.items()
            if key in self.needed or (presets and row.preset not in presets)
        ]
        table.write(self.system, kept)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the instructions of a Pi 4's passes.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="a preset or a system")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--changed", action="store_true", help="keep the named ones' valid rows")
    arguments = parser.parse_args()
    systems = frames.presets()
    unknown = set(arguments.names) - {*systems, *systems.values()}
    if unknown:
        parser.error(f"there is no preset or system called {', '.join(sorted(unknown))}")
    printer = Printer(variants.BUILD / "v3d-listings")
    afresh = bool(arguments.names) and not arguments.changed
    for system in sorted(set(systems.values())):
        whole = not arguments.names or system in arguments.names
        own = sorted(preset for preset in systems if systems[preset] == system)
        chosen = [preset for preset in own if whole or preset in arguments.names]
        updater = Updater(system, printer, arguments.set)
        for preset in chosen:
            updater.update(preset, False, afresh)
        for preset in own if whole else []:
            updater.update(preset, True, afresh)
        if chosen:
            updater.drop_unneeded(None if whole else chosen)


if __name__ == "__main__":
    main()
