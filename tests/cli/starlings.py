"""Measures a flock as the field studies of starlings did, from the rows of a dump."""

from dataclasses import dataclass

import numpy as np
from dumps import Array

CORRELATION_BINS = 40
SAMPLE_MAX = 1500
GRAVITY = 9.81
# Radians a second.
TURNING = 0.3


@dataclass
class Measures:
    spacing: float
    too_close: float
    speed: float
    polarisation: float
    width: float
    length: float
    upright: float
    span: float
    correlation_length: float
    turn_speed: float


def distances(a: Array, b: Array) -> Array:
    squared = (a * a).sum(1)[:, None] + (b * b).sum(1)[None, :] - 2 * a @ b.T
    return np.asarray(np.sqrt(np.maximum(squared, 0)))


def correlation_length(apart: Array, fluctuations: Array) -> float:
    """The distance at which the correlation of velocity fluctuations first reaches zero."""
    width = apart.max() / CORRELATION_BINS
    bins = (apart / width).astype(int).ravel()
    products = (fluctuations @ fluctuations.T).ravel()
    curve = np.bincount(bins, products) / np.maximum(np.bincount(bins), 1)
    after = int(np.argmax(curve < 0))
    return float(width * (after - 0.5 + curve[after - 1] / (curve[after - 1] - curve[after])))


def turn_speed(position: Array, velocity: Array, roll: Array) -> float:
    """How fast a turn crosses the flock, or NaN if it is flying straight.

    A heading that travels at speed c changes c times faster in time than it does in space.
    Banking gives the first rate, and a plane fitted to the headings gives the second.
    """
    level = velocity[:, 0] + 1j * velocity[:, 2]
    rate = abs(np.mean(GRAVITY * np.tan(np.radians(roll)) / np.abs(level)))
    if rate < TURNING:
        return float("nan")
    plane = np.column_stack([position[:, 0], position[:, 2], np.ones(len(position))])
    slope = np.linalg.lstsq(plane, np.angle(level / level.mean()), rcond=None)[0][:2]
    return float(rate / np.linalg.norm(slope))


def measure(position: Array, velocity: Array, roll: Array) -> Measures:
    """Rows are in id order, which has nothing to do with place, so the first are a fair sample."""
    position = position - position.mean(0)
    sample = position[:SAMPLE_MAX]
    nearest = np.partition(distances(sample, position), 1, axis=1)[:, 1]
    speed = np.linalg.norm(velocity, axis=1)
    variances, axes = np.linalg.eigh(np.cov(position.T))
    apart = distances(sample, sample)
    fluctuations = (velocity - velocity.mean(0))[:SAMPLE_MAX]
    return Measures(
        spacing=float(nearest.mean()),
        too_close=float((nearest < 0.4).mean()),
        speed=float(speed.mean()),
        polarisation=float(np.linalg.norm((velocity / speed[:, None]).mean(0))),
        width=float(np.sqrt(variances[1] / variances[0])),
        length=float(np.sqrt(variances[2] / variances[0])),
        upright=float(abs(axes[1, 0])),
        span=float(apart.max()),
        correlation_length=correlation_length(apart, fluctuations),
        turn_speed=turn_speed(position, velocity, roll),
    )
