"""Clients of the guest's ALSA sequencer that pose as MIDI controllers."""

import ctypes
import os
import struct
import threading
import time
from contextlib import suppress

DUPLEX, NONBLOCK = 3, 1
READABLE, WRITABLE = 0x21, 0x42
GENERIC = 2
SUBSCRIBERS, DIRECT = 254, 253
REAL_TIME_FROM_NOW = 3
NOTE_ON, CONTROLLER, START = 6, 10, 30
POOL = 2000
# snd_seq_event_t: type, flags, tag, queue, seconds, nanoseconds, source, destination, data.
EVENT = struct.Struct("4B2I4B12s")

alsa = ctypes.CDLL("libasound.so.2")


def checked(result: int) -> int:
    if result < 0:
        raise OSError(-result, os.strerror(-result))
    return result


def parse(message: str) -> list[tuple[int, bytes]]:
    """The type and data of each event in bytes that are written in hexadecimal."""
    parser, event = ctypes.c_void_p(), ctypes.create_string_buffer(EVENT.size)
    checked(alsa.snd_midi_event_new(ctypes.c_size_t(16), ctypes.byref(parser)))
    events = [
        (event.raw[0], event.raw[-12:])
        for byte in bytes.fromhex(message)
        if checked(alsa.snd_midi_event_encode_byte(parser, byte, event))
    ]
    alsa.snd_midi_event_free(parser)
    return events


class Controller:
    def __init__(self, name: str, ports: list[str]) -> None:
        self.handle = ctypes.c_void_p()
        checked(alsa.snd_seq_open(ctypes.byref(self.handle), b"default", DUPLEX, NONBLOCK))
        alsa.snd_seq_set_client_name(self.handle, name.encode())
        alsa.snd_seq_set_client_pool_input(self.handle, ctypes.c_size_t(POOL))
        alsa.snd_seq_set_client_pool_output(self.handle, ctypes.c_size_t(POOL))
        for port in ports:
            use = READABLE | WRITABLE
            checked(alsa.snd_seq_create_simple_port(self.handle, port.encode(), use, GENERIC))
        descriptor = ctypes.create_string_buffer(8)
        alsa.snd_seq_poll_descriptors(self.handle, descriptor, 1, 1)
        self.fd: int = struct.unpack_from("i", descriptor)[0]
        self.lit: dict[str, int] = {}
        self.flooding: threading.Thread | None = None
        self.flooded = 0

    def close(self) -> None:
        self.stop_flood()
        alsa.snd_seq_close(self.handle)

    @staticmethod
    def pack(message: str, port: int = 0, to: int = SUBSCRIBERS) -> bytes:
        return b"".join(
            EVENT.pack(kind, 0, 0, DIRECT, 0, 0, 0, port, to, 0, data)
            for kind, data in parse(message)
        )

    def send(self, message: str, port: int = 0, to: int = SUBSCRIBERS) -> None:
        os.write(self.fd, self.pack(message, port, to))

    def clock(self, bpm: float, ticks: int) -> None:
        """Has the kernel play the ticks, which keeps better time than an emulated Python."""
        queue = checked(alsa.snd_seq_alloc_queue(self.handle))
        checked(alsa.snd_seq_control_queue(self.handle, queue, START, 0, None))
        alsa.snd_seq_drain_output(self.handle)
        ((kind, data),) = parse("F8")
        times = (divmod(round(tick * 60e9 / 24 / bpm), 10**9) for tick in range(ticks))
        events = (
            EVENT.pack(kind, REAL_TIME_FROM_NOW, 0, queue, *when, 0, 0, SUBSCRIBERS, 0, data)
            for when in times
        )
        os.write(self.fd, b"".join(events))

    def start_flood(self, message: str, rate: int) -> None:
        """Repeats the message, at `rate` events a second."""
        batch = self.pack(message)

        def run() -> None:
            began = time.monotonic()
            while self.flooding:
                self.flooded += len(batch) // EVENT.size
                with suppress(OSError):  # The listener's queue is full.
                    os.write(self.fd, batch)
                time.sleep(max(0, began + self.flooded / rate - time.monotonic()))

        self.flooded = 0
        self.flooding = threading.Thread(target=run)
        self.flooding.start()

    def stop_flood(self) -> int:
        thread, self.flooding = self.flooding, None
        if thread:
            thread.join()
        return self.flooded

    def lamps(self) -> dict[str, int]:
        """The last value that was sent to each, under names like "cc 41" and "note 3"."""
        with suppress(BlockingIOError):
            while True:
                for kind, *_, data in EVENT.iter_unpack(os.read(self.fd, POOL * EVENT.size)):
                    if kind == NOTE_ON:
                        self.lit[f"note {data[1]}"] = data[2]
                    elif kind == CONTROLLER:
                        number, value = struct.unpack_from("Ii", data, 4)
                        self.lit[f"cc {number}"] = value
        return self.lit
