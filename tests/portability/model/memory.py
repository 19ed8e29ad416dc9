"""Gives a shader's machine code the uniforms, buffers and textures of one captured pass."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from .alu import LANES, Array, bits
from .listing import Declaration, Shader
from .texture import Texture

WORD = 0xFFFFFFFF
PLAIN_ACCESS = 15
# The viewport's scale is in 256ths of a pixel.
SUBPIXELS = 256


def as_signed(word: int) -> int:
    return word - (word >> 31 << 32)


# The new value for each of the memory unit's atomic operations, from the old value and the data.
ATOMICS: dict[int, Callable[..., Any]] = {
    0: lambda old, value: (old + value) & WORD,
    1: lambda old, value: (old - value) & WORD,
    2: lambda old, value: value,
    3: lambda old, expected, value: value if old == expected else old,
    4: min,
    5: max,
    6: lambda old, value: min(old, value, key=as_signed),
    7: lambda old, value: max(old, value, key=as_signed),
    8: lambda old, value=None: (old + 1) & WORD if value is None else old & value,
    9: lambda old, value=None: (old - 1) & WORD if value is None else old | value,
    10: lambda old, value: old ^ value,
}


def float_words(*values: float) -> list[int]:
    return [int(word) for word in bits(np.array(values))]


def constant_vectors(array: Declaration) -> list[list[int]]:
    words = [
        int(number, 16) if "x" in number else float_words(float(number))[0]
        for number in re.findall(r"0x\w+|-?\d+\.\d+", array.value)
    ]
    found = re.match(r".?(?:vec|mat)(\d)", array.type)
    size = int(found[1]) if found else 1
    return [words[i:i + size] for i in range(0, len(words), size)]


class Memory:
    """All the buffers lie in one array, and `names` says what each kind of uniform holds."""

    def __init__(self, shader: Shader, run: Any, batches: int, groups: int = 0) -> None:
        self.parts: list[Array] = []
        self.names: dict[str, int] = {}
        self.textures: dict[str, Texture] = {}
        self.add_uniforms(shader, run)
        self.add_blocks(shader, run)
        self.add_textures(shader, run)
        scratch = LANES * int(shader.property("scratch"))
        shared = int(shader.property("shared_size"))
        self.names["spill_size_per_thread"] = scratch
        self.add("spill_offset", np.zeros(batches * scratch // 4, np.uint32))
        self.add("shared_offset", np.zeros(groups * shared // 4 + 1, np.uint32))
        self.names |= {f"num_wg.{axis}": n for axis, n in zip("xyz", run.get("groups", []))}
        if "viewport" in run:
            width, height = run["viewport"]
            scales = float_words(SUBPIXELS * width / 2, SUBPIXELS * height / 2, 0.5, 0.5)
            self.names |= zip(("vp_x_scale", "vp_y_scale", "vp_z_scale", "vp_z_offset"), scales)
        self.words = np.concatenate(self.parts)
        self.uniform = cache(self.find_uniform)

    def add(self, name: str, words: Array) -> None:
        self.names[name] = 4 * sum(map(len, self.parts))
        self.parts.append(words)

    def add_uniforms(self, shader: Shader, run: Any) -> None:
        """Each element of an array, and each column of a matrix, takes a vector of four words."""
        height = run.get("viewport", [0, 0])[1]
        # Mesa adds these. They turn the picture over only when it is drawn into a window.
        given = run["uniforms"] | {
            "gl_FbWposYTransform": [float_words(1, 0, -1, height)],
            "gl_PntcYTransform": [float_words(1, 0)],
        }
        words = np.zeros(4 * int(shader.property("uniforms")) + 4, np.uint32)
        for declaration in shader.declared("uniform"):
            if "sampler" not in declaration.type and "image" not in declaration.type:
                vectors = constant_vectors(declaration) or given[declaration.name]
                for i, vector in enumerate(vectors, declaration.index):
                    words[4 * i:4 * i + len(vector)] = vector
        self.names |= {f"push[{i}]": int(word) for i, word in enumerate(words)}
        self.add("ubo[0]", words)

    def add_blocks(self, shader: Shader, run: Any) -> None:
        """One buffer may be bound to several blocks."""
        for kind, first in (("ubo", 1), ("ssbo", 0)):
            for block in shader.declared(kind):
                file = run[kind].get(str(block.binding))
                words = np.fromfile(file, np.uint32) if file else np.zeros(0, np.uint32)
                if file not in self.names:
                    self.add(file, words)
                self.names[f"{kind}[{first + block.index}]"] = self.names[file]
                self.names[f"{kind}_size[{block.index}]"] = 4 * len(words)

    def add_textures(self, shader: Shader, run: Any) -> None:
        for declaration in shader.declared("uniform") + shader.declared("image"):
            prefix = "img" if "image" in declaration.type else "tex"
            for i, description in enumerate(run["textures"].get(declaration.name, [])):
                name = f"{prefix}[{declaration.binding + i}]"
                self.textures[name] = Texture(description)
                for side, length in zip(("width", "height", "depth"), description["size"]):
                    self.names[f"{name}.{side}"] = length

    def find_uniform(self, description: str) -> int:
        if description.startswith("0x"):
            return int(description.split()[0], 16)
        name, _, offset = description.partition("+")
        return self.names[name] + int(offset or "0", 16)

    def load(self, address: Array) -> Array:
        return self.words.take(address >> np.uint32(2), mode="clip")

    def access(self, kind: int, address: Array, data: list[Array], active: Array) -> list[Array]:
        """Loads, stores or updates buffers, and returns the words that the code will read."""
        operation, shape = kind >> 3 & 15, kind & 7
        if operation == PLAIN_ACCESS and not data:
            count = shape if 2 <= shape <= 4 else 1
            return [self.load(address + np.uint32(4 * i)) for i in range(count)]
        active = active & (address // 4 + len(data) <= len(self.words))
        places = address[active] // 4
        if operation == PLAIN_ACCESS:
            for i, words in enumerate(data):
                self.words[places + i] = words[active]
            return []
        olds = []
        for place, *values in zip(places.tolist(), *(words[active].tolist() for words in data)):
            olds.append(int(self.words[place]))
            self.words[place] = ATOMICS[operation](olds[-1], *values)
        result = np.zeros_like(address)
        result[active] = olds
        return [result]

    def look_up(self, configuration: list[str], place: list[Array], fetch: bool) -> list[Array]:
        """Reads a texture. Writing an image does nothing, because no pass reads what it writes."""
        found = re.fullmatch(r"(.*)\.p0 \| (\w+)", configuration[0])
        assert found, f"unknown lookup {configuration}"
        wanted = int(found[2], 16) & 15
        if not wanted:
            return []
        texture = self.textures[found[1]]
        options = self.uniform(configuration[2]) if len(configuration) > 2 else 0
        offset = [((options >> shift & 15) ^ 8) - 8 for shift in (8, 12, 16)][:len(texture.size)]
        gather = options >> 5 & 3 if options >> 7 & 1 else None
        words = texture.words(texture.sample(place, fetch, offset, gather))
        return [word for i, word in enumerate(words) if wanted >> i & 1]
