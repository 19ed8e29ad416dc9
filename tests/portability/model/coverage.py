"""Finds the tiles and the pixels that a draw's primitives cover."""

from dataclasses import dataclass

import numpy as np

from .alu import Array

# A GPU shades pixels in squares of four, in this order.
QUAD = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
# Where a pixel is tested, by the number of its samples.
SAMPLE_PLACES = {
    1: np.array([[4, 4]]) / 8,
    4: np.array([[3, 1], [7, 3], [1, 5], [5, 7]]) / 8,
}
# With more candidates than this, the squares that are shaded are estimated from a sample.
CANDIDATES_MAX = 60_000


def cross(a: Array, b: Array) -> Array:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])


@dataclass
class Shapes:
    """The primitives that may be seen. The first axis of every array is the primitive."""

    primitives: Array  # their vertices
    corners: Array  # in pixels
    radius: Array  # half of a point's size or of a line's width

    def select(self, chosen: Array) -> "Shapes":
        return Shapes(self.primitives[chosen], self.corners[chosen], self.radius[chosen])

    def bounds(self, viewport: Array, cell: Array | int) -> tuple[Array, Array]:
        """Returns the first cell of a grid that each may touch, and the number each way."""
        low = (self.corners.min(axis=1) - self.radius[:, None]).clip(0, viewport)
        high = (self.corners.max(axis=1) + self.radius[:, None]).clip(0, viewport)
        first = np.floor(low / cell)
        size = np.where(high > low, np.ceil(high / cell) - first, 0)
        return first.astype(np.int64), size.astype(np.int64)

    def weights(self, places: Array) -> tuple[Array, Array]:
        """For some places in each shape, returns the corners' weights, and which are inside."""
        to = self.corners[:, None] - places[:, :, None]
        radius = self.radius[:, None]
        if self.corners.shape[1] == 1:
            return np.ones(to.shape[:-1]), abs(to[:, :, 0]).max(axis=-1) < radius
        if self.corners.shape[1] == 2:
            along = to[:, :, 1] - to[:, :, 0]
            squared = (along * along).sum(axis=-1)
            share = -(to[:, :, 0] * along).sum(axis=-1) / squared
            near = abs(cross(to[:, :, 0], along)) < radius * np.sqrt(squared)
            return np.stack([1 - share, share], axis=-1), near & (share >= 0) & (share < 1)
        areas = cross(np.roll(to, -1, axis=2), np.roll(to, -2, axis=2))
        weights = areas / areas.sum(axis=-1, keepdims=True)
        return weights, (weights >= 0).all(axis=-1)


def visible(primitives: Array, clip: Array, radius: Array, viewport: Array, culls: bool) -> Shapes:
    """Drops what has no area, what is off the screen, and what reaches behind the camera."""
    positions = clip[primitives].astype(np.float64)
    w = positions[..., 3:]
    depth = positions[..., 2:3] / w
    corners = (positions[..., :2] / w + 1) / 2 * viewport
    kept = ((w > 0) & np.isfinite(corners)).all(axis=(1, 2))
    kept &= ~(depth > 1).all(axis=(1, 2)) & ~(depth < -1).all(axis=(1, 2))
    if primitives.shape[1] == 2:
        kept &= (corners[:, 0] != corners[:, 1]).any(axis=-1)
    if primitives.shape[1] == 3:
        area = cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        kept &= area > 0 if culls else area != 0
    shapes = Shapes(primitives, corners, radius[primitives[:, 0]]).select(kept)
    return shapes.select(shapes.bounds(viewport, 1)[1].all(axis=1))


def cells(first: Array, size: Array, numbers: Array) -> tuple[Array, Array]:
    """Counting through every shape's box, returns the shape and the cell that have each number."""
    ends = np.cumsum(size.prod(axis=1))
    shape = np.searchsorted(ends, numbers, side="right")
    row, column = np.divmod(ends[shape] - 1 - numbers, size[shape, 0])
    return shape, first[shape] + np.stack([column, row], axis=1)


def tiles(shapes: Shapes, viewport: Array, tile: Array) -> tuple[Array, Array]:
    """Returns a shape and a tile's number for each entry that the binner writes."""
    first, size = shapes.bounds(viewport, tile)
    shape, cell = cells(first, size, np.arange(size.prod(axis=1).sum()))
    return shape, cell[:, 1] * viewport[0] + cell[:, 0]


@dataclass
class Quads:
    """Some of the squares of four pixels that are shaded."""

    total: float  # how many there are in all
    shapes: Shapes  # of each square
    centres: Array  # of each square's four pixels
    covered: Array  # whether each pixel is in the shape


def quads(shapes: Shapes, viewport: Array, samples: int, run_length: int) -> Quads:
    """Candidates are tried in runs, so that most squares are next to those that share a batch."""
    first, size = shapes.bounds(viewport, 2)
    candidates = int(size.prod(axis=1).sum())
    numbers = np.arange(candidates) if candidates <= CANDIDATES_MAX else None
    if numbers is None:
        runs = CANDIDATES_MAX // run_length
        starts = (np.arange(runs) + np.random.default_rng(0).random(runs)) * candidates / runs
        numbers = (starts.astype(np.int64)[:, None] + np.arange(run_length)).ravel() % candidates
    shape, cell = cells(first, size, numbers)
    tried = shapes.select(shape)
    pixels = 2 * cell[:, None] + QUAD
    covered = np.any([tried.weights(pixels + at)[1] for at in SAMPLE_PLACES[samples]], axis=0)
    hit = covered.any(axis=1)
    total = hit.sum() * candidates / max(len(numbers), 1)
    return Quads(float(total), tried.select(hit), pixels[hit] + 0.5, covered[hit])
