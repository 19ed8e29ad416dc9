"""Samples a captured texture as a GPU does. It has only the base level."""

import itertools
from pathlib import Path
from typing import Any

import numpy as np

from .alu import Array, half, real, signed


class Texture:
    def __init__(self, description: Any) -> None:
        self.size: list[int] = description["size"]  # a volume has three numbers
        self.description = description

    def texels(self, place: list[Array]) -> Array:
        """Returns the four channels at whole coordinates."""
        description = self.description
        stored = np.memmap(Path(description["file"]), description["type"], "r").reshape(-1, 4)
        index = np.zeros_like(place[0])
        for at, side, wrap in reversed(list(zip(place, self.size, description["wrap"]))):
            if wrap == "mirror":
                at = np.minimum(at % (2 * side), (-1 - at) % (2 * side))
            index = index * side + (at % side if wrap == "repeat" else at.clip(0, side - 1))
        values = np.asarray(stored[index])
        return values / np.float32(255) if description["type"] == "u1" else values

    def sample(
        self, words: list[Array], fetch: bool, offset: list[int], gather: int | None
    ) -> Array:
        """`gather` is the channel of a textureGather."""
        if fetch:
            return self.texels([signed(at).astype(np.int64) + by for at, by in zip(words, offset)])
        place = [
            np.nan_to_num(real(at)).clip(-1e4, 1e4) * side + by
            for at, side, by in zip(words, self.size, offset)
        ]
        if gather is None and not self.description["linear"]:
            return self.texels([np.floor(at).astype(np.int64) for at in place])
        low = [np.floor(at - 0.5).astype(np.int64) for at in place]
        if gather is not None:
            corners = [[low[0] + x, low[1] + y] for x, y in ((0, 1), (1, 1), (1, 0), (0, 0))]
            return np.stack([self.texels(corner)[..., gather] for corner in corners], axis=-1)
        total = np.zeros((*low[0].shape, 4))
        for steps in itertools.product((0, 1), repeat=len(low)):
            corner = [at + step for at, step in zip(low, steps)]
            shares = [1 - abs(at - 0.5 - whole) for at, whole in zip(place, corner)]
            total += np.prod(shares, axis=0)[..., None] * self.texels(corner)
        return total

    def words(self, channels: Array) -> list[Array]:
        """Packs four channels into two words, as v3d returns every format of up to 16 bits."""
        whole = self.description["type"] in ("u4", "i4")
        halves = channels.astype(np.uint16).astype(np.uint32) if whole else half(channels)
        return [halves[..., i] | halves[..., i + 1] << np.uint32(16) for i in (0, 2)]
