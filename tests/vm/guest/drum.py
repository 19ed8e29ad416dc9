"""Writes a kick drum at 120 beats a minute without end: 48 kHz, signed 16 bits, mono."""

import array
import math
import sys

RATE = 48000
beat = array.array(
    "h",
    (
        round(25000 * math.exp(-20 * i / RATE) * math.sin(math.tau * 80 * i / RATE))
        for i in range(RATE // 2)
    ),
)
while True:
    sys.stdout.buffer.write(beat.tobytes())
