"""Counts the instructions of one captured draw: binning, then vertices and fragments by tile."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import coverage, vertices
from .alu import LANES, Array, bits, real
from .listing import NOMINAL_SAMPLER, Listing, Shader
from .memory import Memory
from .qpu import Machine

LINE_BYTES = 64
QUADS_IN_BATCH = LANES // 4
BATCHES_MAX = 1024
# Mesa has the vertex cache keep four batches.
CACHED_VERTICES = 4 * LANES
TILE_SHIFT = 32
# A vertex shader's outputs start with these words, and then a point's size.
BINNING_WORDS = 6
RENDERING_WORDS = 4


@dataclass
class Cost:
    vertex_instructions: float = 0  # both vertex shaders' together
    fragments: float = 0  # with those that only fill up a square of four
    fragment_instructions: float = 0
    entries: float = 0  # the primitives in every tile's list
    lines: float = 0  # the cache lines of vertex input that the tiles read


def flat_varyings(shader: Shader) -> list[bool]:
    """Says which of the words that a fragment shader reads are not interpolated."""
    flat = []
    for declaration in shader.declared("shader_in"):
        if declaration.location.startswith("VARYING_SLOT_VAR"):
            found = re.search(r"vec(\d)", declaration.type)
            words = (int(found[1]) if found else 1) * declaration.length
            flat += [declaration.interpolation == "FLAT"] * words
    return flat


def shade_fragments(
    shader: Shader, run: Any, quads: coverage.Quads, w: Array, varyings: Array
) -> float:
    """Returns the mean instructions of a batch, which is four squares that follow each other."""
    count = len(quads.centres)
    batches = min(-(-count // QUADS_IN_BATCH), BATCHES_MAX)
    starts = np.arange(batches) * max(count // QUADS_IN_BATCH, batches) // batches * QUADS_IN_BATCH
    chosen = (starts[:, None] + np.arange(QUADS_IN_BATCH)).ravel() % count
    shapes, centres = quads.shapes.select(chosen), quads.centres[chosen]
    weights = shapes.weights(centres)[0] / w[shapes.primitives][:, None]
    own_w = 1 / weights.sum(axis=-1)
    weights *= own_w[..., None]

    words = []
    for i, flat in enumerate(flat_varyings(shader)):
        corners = varyings[shapes.primitives, i]
        smooth = bits((weights * real(corners)[:, None]).sum(axis=-1))
        words.append(corners[:, -1:].repeat(4, axis=1) if flat else smooth)
    reads = sum(signal.startswith("ldvary") for line in shader.code for signal in line.signals)
    if reads > len(words):
        within = (centres - shapes.corners) / (2 * shapes.radius[:, None, None])
        words = [bits(0.5 + within[..., 0]), bits(0.5 - within[..., 1]), *words]
    assert reads == len(words), "the fragment shader's inputs are not understood"

    machine = Machine(shader.code, Memory(shader, run, batches), batches)
    registers = {f"varying{i}": word for i, word in enumerate(words)}
    registers |= {"rf0": bits(own_w), "rf1": bits(own_w), "msf": quads.covered[chosen]}
    for axis, name in enumerate("xy"):
        registers |= {f"f{name}cd": bits(centres[..., axis]), f"{name}cd": centres[..., axis]}
    for name, value in registers.items():
        machine.register(name)[:] = value.reshape(batches, LANES)
    return machine.run()


def with_tiles(items: Array, tiles: Array) -> Array:
    """`items` has a row for each entry of a tile. Lists them by tile, with that in the top bits."""
    order = np.argsort(tiles, kind="stable")
    return np.ravel(tiles[order, None] << TILE_SHIFT | items[order])


def cache_misses(stream: Array) -> Array:
    """Returns the vertices that are shaded, because they are not among the last that were."""
    shaded: list[int] = []
    when: dict[int, int] = {}
    for vertex in stream.tolist():
        if vertex not in when or len(shaded) - when[vertex] > CACHED_VERTICES:
            when[vertex] = len(shaded)
            shaded.append(vertex)
    return np.array(shaded, np.int64) & (1 << TILE_SHIFT) - 1


def count(listing: Listing, run: Any) -> Cost:
    assembled = vertices.assemble(run)
    binning, binned = vertices.shade(listing.shaders["vertex_bin"], run, assembled)
    rendering, rendered = vertices.shade(listing.shaders["vertex"], run, assembled)
    binning += NOMINAL_SAMPLER["vertex_bin"]
    rendering += NOMINAL_SAMPLER["vertex"]
    points = run["mode"] == "points"
    width = run["line_width"] if run["mode"].startswith("line") else 0
    sizes = real(binned[:, BINNING_WORDS].copy()) if points else np.full(len(binned), width)
    clip = real(binned[:, :4].copy())
    viewport = np.array(run["viewport"])

    with np.errstate(all="ignore"):
        shapes = coverage.visible(assembled.primitives, clip, sizes / 2, viewport, run["culls"])
        shape, tile = coverage.tiles(shapes, viewport, np.array(run["tile"]))
        binned_vertices = shapes.primitives[shape]
        cost = Cost(entries=len(shape))
        # After the binner, each tile runs the whole vertex shader for the primitives in its list.
        first = binning[cache_misses(assembled.primitives.ravel())]
        again = rendering[cache_misses(with_tiles(binned_vertices, tile))]
        cost.vertex_instructions = float(first.sum() + again.sum())
        if run["attributes"]:
            lines = vertices.addresses(run["attributes"][0], assembled) // LINE_BYTES
            cost.lines = len(np.unique(with_tiles(lines[binned_vertices], tile)))
        quads = coverage.quads(shapes, viewport, run["samples"], QUADS_IN_BATCH)
        if quads.total:
            varyings = rendered[:, RENDERING_WORDS + points:]
            each = shade_fragments(listing.shaders["fragment"], run, quads, clip[:, 3], varyings)
            cost.fragments = 4 * quads.total
            cost.fragment_instructions = cost.fragments * each
    return cost
