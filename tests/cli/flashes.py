"""Counts flashes in a film, as WCAG 2.1 defines them for success criterion 2.3.1.

A flash is a pair of opposing changes. A general one changes relative luminance by 0.10 or more,
with the darker state under 0.80. A red one has R / (R + G + B) of 0.8 or more in either state, and
changes (R - G - B) x 320, with negative values as 0, by more than 20. The criterion exempts small
areas. `count_flashes` counts in every window, down to a ninth of the short side; `flashing_area`
goes pixel by pixel, and so also sees a pattern that reverses.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from harness import Pixels
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
# Whether going from the first colours to the second is a change that counts.
Counts = Callable[[Pixels, Pixels], Flags]


@dataclass
class Flashes:
    """The most in any second, in any window. A change without its pair is half of one."""

    general: float
    red: float


def luminance(light: Pixels) -> Pixels:
    return np.asarray(light @ np.array([0.2126, 0.7152, 0.0722]))


def redness(light: Pixels) -> Pixels:
    return np.asarray(np.maximum(light @ np.array([320.0, -320.0, -320.0]), 0))


def general_change(a: Pixels, b: Pixels) -> Flags:
    one, other = luminance(a), luminance(b)
    return np.asarray((abs(one - other) >= 0.1) & (np.minimum(one, other) < 0.8))


def red_change(a: Pixels, b: Pixels) -> Flags:
    one, other = (light[:, 0] >= 0.8 * light.sum(axis=1) + 1e-9 for light in (a, b))
    return np.asarray((one | other) & (abs(redness(a) - redness(b)) > 20))


def linear(frame: Pixels) -> Pixels:
    coded = frame / 255
    return np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)


def window_means(frame: Pixels) -> Iterator[Pixels]:
    """Linear light in squares of several sizes, in bands, and over the whole frame."""
    sums = np.pad(linear(frame).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0), (0, 0)))
    height, width, _ = frame.shape
    squares = [(height // parts, height // parts) for parts in (9, 6, 4, 3, 2, 1)]
    for h, w in [*squares, (height // 9, width), (height, height // 9), (height, width)]:
        total = sums[h:, w:] - sums[:-h, w:] - sums[h:, :-w] + sums[:-h, :-w]
        stride = max(1, min(h, w) // 5)
        yield total[::stride, ::stride].reshape(-1, 3) / (h * w)


def changes(film: Pixels, measure: Callable[[Pixels], Pixels], counts: Counts) -> Flags:
    """For each frame and window, whether a change that opposes the one before is complete."""
    found = np.zeros(film.shape[:2], dtype=bool)
    valley, peak = film[0].copy(), film[0].copy()
    last = np.zeros(film.shape[1])
    for index in range(len(film)):
        now = film[index]
        level = measure(now)
        up = (last <= 0) & (level > measure(valley)) & counts(valley, now)
        down = (last >= 0) & (level < measure(peak)) & counts(peak, now)
        found[index] = up | down
        last[up], last[down] = 1, -1
        for extreme, passed in ((valley, level < measure(valley)), (peak, level > measure(peak))):
            extreme[passed | found[index]] = now[passed | found[index]]
    return found


def flashes_each_second(found: Flags, fps: int) -> Pixels:
    """For the second that starts at each frame. Both of its ends count."""
    totals = np.pad(found, ((1, fps), (0, 0))).cumsum(axis=0)
    span = fps + 1
    return np.asarray((totals[span:] - totals[:-span]) / 2)


def most_in_a_second(found: Flags, fps: int) -> float:
    return float(flashes_each_second(found, fps).max())


def count_flashes(frames: list[Pixels], fps: int) -> Flashes:
    film = np.array([np.concatenate(list(window_means(frame))) for frame in frames])
    return Flashes(
        most_in_a_second(changes(film, luminance, general_change), fps),
        most_in_a_second(changes(film, redness, red_change), fps),
    )


def flashing_area(frames: list[Pixels], fps: int) -> float:
    """The largest share of a 10 degree field whose pixels flash over three times in one second.

    The criterion allows 0.25. It takes the field as 341 by 256 pixels of a screen 768 high.
    """
    height, width, _ = frames[0].shape
    film = np.array([linear(frame).reshape(-1, 3) for frame in frames])
    too_often = (flashes_each_second(changes(film, luminance, general_change), fps) > 3) | (
        flashes_each_second(changes(film, redness, red_change), fps) > 3
    )
    h, w = height // 3, height * 341 // 768
    sums = np.pad(too_often.reshape(-1, height, width), ((0, 0), (1, 0), (1, 0)))
    sums = sums.cumsum(axis=1).cumsum(axis=2)
    total = sums[:, h:, w:] - sums[:, :-h, w:] - sums[:, h:, :-w] + sums[:, :-h, :-w]
    return float(total.max()) / (h * w)
