"""Assembles the primitives of a captured draw, and runs its vertex shaders."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from .alu import LANES, Array, bits
from .listing import Shader
from .memory import Memory
from .qpu import Machine

# Their bits in NIR's system_values_read, in the order that they come before the attributes.
INSTANCE_ID = 1 << 10
VERTEX_ID = 1 << 9
CORNERS = {"points": 1, "lines": 2, "triangles": 3}


@dataclass
class Vertices:
    """The distinct vertices of a draw, and the primitives as rows of indices into them."""

    ids: Array
    instances: Array
    primitives: Array


def assemble(run: Any) -> Vertices:
    count, mode = run["vertices"], run["mode"]
    listed = np.fromfile(run["indices"], np.uint32)[:count] if run["indices"] else np.arange(count)
    ids, order = np.unique(listed, return_inverse=True)
    if mode in CORNERS:
        corners = np.arange(count - count % CORNERS[mode]).reshape(-1, CORNERS[mode])
    elif mode == "line_strip":
        corners = np.arange(count - 1)[:, None] + np.arange(2)
    else:
        corners = np.arange(count - 2)[:, None] + np.arange(3)
        if mode == "triangle_fan":
            corners[:, 0] = 0
        else:
            corners[1::2, :2] = corners[1::2, 1::-1].copy()
    instances = np.arange(run["instances"])
    primitives = order[corners] + len(ids) * instances[:, None, None]
    return Vertices(
        np.tile(ids, len(instances)).astype(np.int64),
        np.repeat(instances, len(ids)),
        primitives.reshape(-1, corners.shape[1]),
    )


def addresses(attribute: Any, vertices: Vertices) -> Array:
    """Where in its buffer each vertex's attribute starts, in bytes."""
    divisor = attribute["divisor"]
    element = vertices.instances // divisor if divisor else vertices.ids
    return np.asarray(attribute["offset"] + element * attribute["stride"])


def fetch(attribute: Any, component: int, vertices: Vertices) -> Array:
    """Returns one component as the shader gets it."""
    kind = np.dtype(attribute["type"])
    if component >= attribute["components"]:
        values = np.full(len(vertices.ids), component == 3, np.float32)
    else:
        places = addresses(attribute, vertices) // kind.itemsize + component
        values = np.fromfile(attribute["file"], kind).take(places, mode="clip")
        if kind.kind != "f" and not attribute["integer"]:
            values = np.maximum(values / np.iinfo(kind).max, -1)
    return values.astype(np.uint32) if attribute["integer"] else bits(values)


def inputs(shader: Shader, run: Any, vertices: Vertices) -> list[Array]:
    """Returns the words that the code reads, in their order in the vertex pipe's memory."""
    read = int(shader.property("system_values_read").replace("'", ""), 16)
    words = [vertices.instances] if read & INSTANCE_ID else []
    words += [vertices.ids] if read & VERTEX_ID else []
    # Each attribute comes with all its components up to the last that is used.
    sizes: dict[int, int] = {}
    for declaration in shader.declared("shader_in"):
        found = re.fullmatch(r"VERT_ATTRIB_GENERIC(\d+)\.\w*(\w)", declaration.location)
        assert found, declaration
        location = int(found[1])
        sizes[location] = max(sizes.get(location, 0), "xyzw".index(found[2]) + 1)
    for location, size in sizes.items():
        words += [fetch(run["attributes"][location], i, vertices) for i in range(size)]
    return words


def shade(shader: Shader, run: Any, vertices: Vertices) -> tuple[Array, Array]:
    """Returns the instructions that each vertex's batch runs, and the outputs as rows of words."""
    count = len(vertices.ids)
    batches = -(-count // LANES)
    machine = Machine(shader.code, Memory(shader, run, batches), batches)
    for place, words in enumerate(inputs(shader, run, vertices)):
        machine.register(f"input{place}")[:] = np.resize(words, (batches, LANES))
    machine.run()
    size = sum(name.startswith("output") for name in machine.registers)
    outputs = [machine.register(f"output{i}").ravel()[:count] for i in range(size)]
    return np.repeat(machine.counts, LANES)[:count], np.stack(outputs, axis=1)
