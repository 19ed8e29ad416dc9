"""Finds how a shader uses its resources, from the SPIR-V that glslang compiles it to."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import variants

# Vulkan's rules are relaxed, and missing locations filled in, so that OpenGL's GLSL is accepted.
GLSLANG = ["glslangValidator", "-V", "-R", "--aml", "--amb", "-H", "-o", os.devnull]
# glslang prints an instruction as `RESULT(name): TYPE(name) Operation OPERAND(name) ...`.
INSTRUCTION = re.compile(r"^ *(?:(\d+)\S*?: *(?:(\d+)\S* +)?)?([A-Z]\w+) *(.*)", re.MULTILINE)


@dataclass
class Usage:
    """The storage blocks, sorted as a pass's row sorts them, and the samplers and images."""

    reads: set[str]
    updates: set[str]
    writes: set[str]
    textures: set[str]


def usage(shader: Path) -> Usage:
    """glslang leaves out the functions that main cannot reach, so their accesses do not count."""
    text = variants.preprocessed(shader)
    textures = set(re.findall(r"\b(?:sampler|image)[23]D (\w+)(?:\[\w+\])?;", text))
    # glslang is slow to start, and most drawn passes have no storage block.
    if not re.search(r"\bbuffer\b", text):
        return Usage(set(), set(), set(), textures)
    listing = subprocess.check_output([*GLSLANG, shader], text=True)
    storage = dict(re.findall(r"Decorate (\d+)\((\w+)\) BufferBlock", listing))
    # The storage block that each pointer type and each pointer leads into, by SPIR-V id.
    block_of: dict[str, str] = {}
    loaded: set[str] = set()
    stored: set[str] = set()
    for result, kind, operation, rest in INSTRUCTION.findall(listing):
        first = next(iter(re.findall(r"\b\d+", rest)), "")
        if operation == "TypePointer" and first in storage:
            block_of[result] = storage[first]
        elif operation == "Variable" and kind in block_of:
            block_of[result] = block_of[kind]
        elif operation == "AccessChain" and first in block_of:
            block_of[result] = block_of[first]
        elif operation == "Load" and first in block_of:
            loaded.add(block_of[first])
        elif operation.startswith("Atomic") and first in block_of:
            loaded.add(block_of[first])
            stored.add(block_of[first])
        elif operation == "Store" and first in block_of:
            stored.add(block_of[first])
    return Usage(loaded - stored, loaded & stored, stored - loaded, textures)
