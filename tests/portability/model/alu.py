"""The arithmetic of a V3D 4.2 QPU. A value is an array of 32-bit words, with one for each lane."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
LANES = 16
LOW_24 = np.uint32(0xFFFFFF)
SHIFT_MASK = np.uint32(31)


def real(words: Array) -> Array:
    return words.view(np.float32)


def signed(words: Array) -> Array:
    return words.view(np.int32)


def bits(values: Array) -> Array:
    return values.astype(np.float32, copy=False).view(np.uint32)


def half(values: Array) -> Array:
    """Rounds floats to 16 bits, which it returns in the low half of words."""
    return values.astype(np.float16).view(np.uint16).astype(np.uint32)


def to_integer(values: Array, low: int, high: int) -> Array:
    clamped = np.clip(np.nan_to_num(values.astype(np.float64)), low, high)
    return np.asarray(clamped.astype(np.int64).astype(np.uint32))


def unpack(words: Array, how: str) -> Array:
    if how == "abs":
        return words & np.uint32(0x7FFFFFFF)
    shift = np.uint32({"l": 0, "h": 16}[how])
    return bits((words >> shift).astype(np.uint16).view(np.float16))


def derivative(values: Array, step: int) -> Array:
    """Each four lanes are a square of pixels, so `step` is 1 across and 2 down."""
    lanes = np.arange(LANES)
    return np.asarray(values[:, lanes | step] - values[:, lanes & ~step])


def on_floats(function: Callable[..., Any]) -> Callable[..., Array]:
    return lambda *operands: bits(function(*map(real, operands)))


OPERATIONS: dict[str, Callable[..., Any]] = {
    "mov": lambda a: a,
    "fmov": lambda a: a,
    "add": np.add,
    "sub": np.subtract,
    "neg": np.negative,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "not": np.invert,
    "shl": lambda a, b: a << (b & SHIFT_MASK),
    "shr": lambda a, b: a >> (b & SHIFT_MASK),
    "asr": lambda a, b: (signed(a) >> signed(b & SHIFT_MASK)).view(np.uint32),
    "ror": lambda a, b: (a >> (b & SHIFT_MASK)) | (a << (-b & SHIFT_MASK)),
    "clz": lambda a: (32 - np.frexp(a.astype(np.float64))[1]).astype(np.uint32),
    "min": lambda a, b: np.minimum(signed(a), signed(b)).view(np.uint32),
    "max": lambda a, b: np.maximum(signed(a), signed(b)).view(np.uint32),
    "umin": np.minimum,
    "umax": np.maximum,
    "umul24": lambda a, b: (a & LOW_24) * (b & LOW_24),
    "smul24": lambda a, b: ((signed(a) << 8 >> 8) * (signed(b) << 8 >> 8)).view(np.uint32),
    "itof": lambda a: bits(signed(a)),
    "utof": bits,
    "ftoiz": lambda a: to_integer(real(a), -(2**31), 2**31 - 1),
    "ftoin": lambda a: to_integer(np.rint(real(a)), -(2**31), 2**31 - 1),
    "ftouz": lambda a: to_integer(real(a), 0, 2**32 - 1),
    "vfpack": lambda a, b: half(real(a)) | half(real(b)) << np.uint32(16),
    "fadd": on_floats(np.add),
    "faddnf": on_floats(np.add),
    "fsub": on_floats(np.subtract),
    "fcmp": on_floats(np.subtract),
    "fmul": on_floats(np.multiply),
    "fmin": on_floats(np.fmin),
    "fmax": on_floats(np.fmax),
    "fround": on_floats(np.rint),
    "ftrunc": on_floats(np.trunc),
    "ffloor": on_floats(np.floor),
    "fceil": on_floats(np.ceil),
    "recip": on_floats(np.reciprocal),
    "rsqrt": on_floats(lambda a: 1 / np.sqrt(a)),
    "exp": on_floats(np.exp2),
    "log": on_floats(np.log2),
    "sin": on_floats(lambda a: np.sin(np.pi * a)),
    "fdx": on_floats(lambda a: derivative(a, 1)),
    "fdy": on_floats(lambda a: derivative(a, 2)),
}

# The tests that do not follow from the result alone, by operation and flag: zero, negative, carry.
COMPARISONS: dict[tuple[str, str], Callable[..., Any]] = {
    ("fcmp", "z"): lambda a, b: real(a) == real(b),
    ("fcmp", "n"): lambda a, b: real(a) < real(b),
    ("fcmp", "c"): lambda a, b: real(a) <= real(b),
    ("min", "c"): lambda a, b: signed(a) > signed(b),
    ("sub", "c"): lambda a, b: a < b,
    ("add", "c"): lambda a, b: a + b < a,
}


def test(operation: str, flag: str, operands: list[Array], result: Array) -> Array:
    if flag == "c" or (operation, flag) in COMPARISONS:
        return np.asarray(COMPARISONS[operation, flag](*operands))
    return np.asarray(result == 0 if flag == "z" else signed(result) < 0)
