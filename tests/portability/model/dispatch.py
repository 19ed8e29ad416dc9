"""Counts the instructions of one captured run of a compute shader."""

from typing import Any

import numpy as np

from .alu import LANES
from .listing import NOMINAL_SAMPLER, Listing, Shader
from .memory import Memory
from .qpu import Machine

# A larger dispatch is sampled, with one group from each of this many equal parts.
GROUPS_MAX = 64
GROUP_SIZE_MIN = 64


def run_groups(shader: Shader, run: Any) -> Machine:
    """Returns the machine after the run, with its counts and its memory."""
    columns, rows, _ = run["groups"]
    total = columns * rows
    count = min(total, GROUPS_MAX)
    groups = np.arange(count) * total // count
    groups += np.random.default_rng(0).integers(np.diff(groups, append=total))

    size = int(np.prod([int(side) for side in shader.property("workgroup_size").split(",")]))
    batches = -(-size // LANES)
    machine = Machine(shader.code, Memory(shader, run, count * batches, count), count * batches)
    # The hardware passes the group's place in rf0, and in rf2 the lane's index and its group's
    # number in shared memory.
    index_bits = (max(size, GROUP_SIZE_MIN) - 1).bit_length()
    slot, index = np.divmod(np.arange(count * batches * LANES).reshape(-1, LANES), batches * LANES)
    machine.register("rf0")[:] = groups[slot] % columns | groups[slot] // columns << 16
    machine.register("rf2")[:] = index << 32 - index_bits | slot << 16
    machine.register("msf")[:] = index < size
    machine.run()
    return machine


def count(listing: Listing, run: Any) -> float:
    """Returns the mean instructions of an invocation."""
    shader = listing.shaders["compute"]
    samples = any("sampler" in uniform.type for uniform in shader.declared("uniform"))
    added = 0 if samples else NOMINAL_SAMPLER["compute"]
    return float(run_groups(shader, run).counts.mean()) + added
