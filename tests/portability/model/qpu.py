"""Runs V3D 4.2 machine code, and counts the instructions.

A QPU runs a batch of 16 lanes in lockstep: the code masks lanes with flags, and branches only as a
whole batch. All the batches that are at the same instruction run together here, as array rows.
"""

import copy
import re
from dataclasses import dataclass, field

import numpy as np

from . import alu
from .alu import LANES, Array
from .listing import Instruction, Operation
from .memory import Memory

DELAY_SLOTS = 3
INSTRUCTION_BYTES = 8
# A batch that runs this many instructions is taken to be stuck.
INSTRUCTIONS_MAX = 2_000_000
DEFAULT_ACCESS = 0xFF
# These operations read a register that the caller sets, and have no operand.
INPUTS = ("tidx", "eidx", "fxcd", "fycd", "xcd", "ycd", "revf", "msf", "sampid")
WAITS = ("tmuwt", "vpmwt", "barrierid")
FLAG_UPDATE = re.compile(r"(push|and|nor)(n??)([znc])")


@dataclass
class Pending:
    """What is in flight between instructions. The values themselves are in numbered registers."""

    configuration: list[str] = field(default_factory=list)  # of the next texture lookup
    data: int = 0  # words that wait for the address of a store
    results: int = 0  # words that have been looked up and not yet read
    varyings: int = 0  # that have been read
    varying_due: bool = False  # the last one has yet to reach r5


class Run:
    """Some batches on their way from one branch or barrier to the next."""

    def __init__(self, machine: "Machine", rows: Array, pending: Pending) -> None:
        self.machine = machine
        self.rows = rows
        self.pending = pending
        self.values: dict[str, Array] = {}
        self.written: set[str] = set()

    def constant(self, word: int) -> Array:
        return np.full((len(self.rows), LANES), word & 0xFFFFFFFF, np.uint32)

    def get(self, name: str) -> Array:
        if name not in self.values:
            whole = self.machine.registers.get(name)
            self.values[name] = self.constant(0) if whole is None else whole[self.rows]
        return self.values[name]

    def put(self, name: str, value: Array) -> None:
        self.values[name] = value
        self.written.add(name)

    def flag(self, name: str) -> Array:
        return self.get(name).astype(bool, copy=False)

    def save(self) -> None:
        for name in self.written:
            self.machine.register(name)[self.rows] = self.values[name]

    def read(self, operand: str) -> Array:
        name, _, how = operand.partition(".")
        value = self.get(name) if name[0] == "r" else self.constant(int(name, 0))
        return alu.unpack(value, how) if how else value

    def give(self, results: list[Array]) -> None:
        for result in results:
            self.put(f"result{self.pending.results}", result)
            self.pending.results += 1

    def take(self) -> Array:
        first = self.get("result0")
        self.pending.results -= 1
        assert self.pending.results >= 0, "the code reads more than it has looked up"
        for i in range(self.pending.results):
            self.put(f"result{i}", self.get(f"result{i + 1}"))
        return first

    def write(self, target: str, value: Array, mask: Array | None, uniform: str) -> None:
        pending, memory = self.pending, self.machine.memory
        name, _, how = target.partition(".")
        if name == "tmud":
            self.put(f"data{pending.data}", value)
            pending.data += 1
        elif name in ("tmua", "tmuau"):
            access = memory.uniform(uniform) if name == "tmuau" else DEFAULT_ACCESS
            data = [self.get(f"data{i}") for i in range(pending.data)]
            active = self.flag("msf") if mask is None else mask & self.flag("msf")
            self.give(memory.access(access, value, data, active))
            pending.data = 0
        elif name in ("tmus", "tmusf", "tmuslod"):
            place = [value, self.get("tmut"), self.get("tmur")]
            self.give(memory.look_up(pending.configuration, place, name == "tmusf"))
            pending.configuration, pending.data = [], 0
        elif name != "-":
            if how:
                shift = np.uint32(16 if how == "h" else 0)
                kept = self.get(name) & ~(np.uint32(0xFFFF) << shift)
                value = kept | alu.half(alu.real(value)) << shift
            self.put(name, value if mask is None else np.where(mask, value, self.get(name)))

    def evaluate(self, operation: Operation) -> tuple[str, Array, list[Array]]:
        """Returns the target, the result and the operands."""
        name = operation.name
        if name == "stvpmv":
            index, value = map(self.read, operation.operands)
            return f"output{index[0, 0]}", value, []
        target, *sources = operation.operands
        operands = [self.read(source) for source in sources]
        if name == "ldvpmv_in":
            result = self.get(f"input{operands[0][0, 0]}")
        elif name in INPUTS or name in WAITS:
            result = self.get(name)
        elif name == "setmsf":
            target, result = "msf", operands[0]
        elif name == "multop":
            # This holds the rest of a 32-bit product for the umul24 that follows.
            target = "top"
            result = operands[0] * operands[1] - alu.OPERATIONS["umul24"](*operands)
        else:
            result = alu.OPERATIONS[name](*operands)
            if name == "umul24":
                result = result + self.get("top")
                self.put("top", self.constant(0))
        return target, result, operands

    def update_flags(self, operation: Operation, operands: list[Array], result: Array) -> None:
        found = FLAG_UPDATE.fullmatch(operation.flag)
        assert found, f"unknown flag in {operation}"
        how, negated, flag = found.groups()
        outcome = alu.test(operation.name, flag, operands, result) ^ bool(negated)
        old = self.flag("a")
        if how == "push":
            self.put("b", old)
        self.put("a", {"push": outcome, "and": old & outcome, "nor": ~(old | outcome)}[how])

    def signal(self, signal: str, uniform: str) -> None:
        name, _, target = signal.partition(".")
        if name == "wrtmuc":
            self.pending.configuration.append(uniform)
            return
        if name in ("ldunif", "ldunifrf"):
            value = self.constant(self.machine.memory.uniform(uniform))
        elif name in ("ldunifa", "ldunifarf"):
            value = self.machine.memory.load(self.get("unifa"))
            self.put("unifa", self.get("unifa") + np.uint32(4))
        elif name == "ldtmu":
            value = self.take()
        else:
            assert name == "ldvary", f"unknown signal {signal}"
            # The code multiplies this part by W and adds r5, which here holds the whole value.
            value = self.constant(0)
            self.pending.varyings += 1
            self.pending.varying_due = True
        self.write(target or "r5", value, None, uniform)

    def execute(self, instruction: Instruction) -> None:
        """Every part of an instruction reads its operands and flags before any part writes."""
        parts = []
        for operation in instruction.operations:
            mask = None
            if operation.flag.startswith("if"):
                mask = self.flag(operation.flag[-1]) ^ (operation.flag[2] == "n")
            parts.append((operation, mask, *self.evaluate(operation)))
        if self.pending.varying_due:
            self.put("r5", self.get(f"varying{self.pending.varyings - 1}"))
            self.pending.varying_due = False
        for signal in instruction.signals:
            if signal == "wrtmuc":
                self.signal(signal, instruction.uniform)
        for operation, mask, target, result, operands in parts:
            self.write(target, result, mask, instruction.uniform)
            if operation.flag and mask is None:
                self.update_flags(operation, operands, result)
        for signal in instruction.signals:
            if signal != "wrtmuc":
                self.signal(signal, instruction.uniform)

    def takes_branch(self, condition: str) -> Array:
        if not condition:
            return np.ones(len(self.rows), bool)
        found = re.fullmatch(r"(all|any)?(n?)a0?([pq]?)", condition)
        assert found, f"unknown branch {condition}"
        lanes = self.flag("a") ^ bool(found[2])
        ignored = ~self.flag("msf") & bool(found[3])
        if found[1] == "all":
            return np.asarray((lanes | ignored).all(axis=1))
        return np.asarray((lanes & ~ignored).any(axis=1) if found[1] else lanes[:, 0])


# The batches that wait at each instruction.
Queue = dict[int, tuple[Array, Pending]]


def enqueue(queue: Queue, at: int, rows: Array, pending: Pending) -> None:
    if len(rows):
        others = [queue[at][0]] if at in queue else []
        queue[at] = np.concatenate([*others, rows]), copy.deepcopy(pending)


class Machine:
    def __init__(self, code: list[Instruction], memory: Memory, batches: int) -> None:
        self.code = code
        self.memory = memory
        self.registers: dict[str, Array] = {}
        self.counts = np.zeros(batches, np.int64)  # the instructions that each batch has run
        self.register("msf")[:] = 1
        self.register("eidx")[:] = np.arange(LANES)
        self.register("tidx")[:] = np.arange(batches)[:, None]

    def register(self, name: str) -> Array:
        if name not in self.registers:
            self.registers[name] = np.zeros((len(self.counts), LANES), np.uint32)
        return self.registers[name]

    def advance(self, start: int, run: Run, ready: Queue, at_barrier: Queue) -> int:
        """Runs as far as a branch, a barrier or the end, and returns the instructions run."""
        for at in range(start, len(self.code)):
            names = [operation.name for operation in self.code[at].operations]
            if names == ["bu"] or names == ["b"]:
                branch = self.code[at].operations[0]
                taken = run.takes_branch(branch.flag)
                after = at + 1 + DELAY_SLOTS
                for instruction in self.code[at + 1:after]:
                    run.execute(instruction)
                target = after + int(branch.operands[0]) // INSTRUCTION_BYTES
                enqueue(ready, target, run.rows[taken], run.pending)
                enqueue(ready, after, run.rows[~taken], run.pending)
                return after - start
            run.execute(self.code[at])
            if "barrierid" in names:
                enqueue(at_barrier, at + 1, run.rows, run.pending)
                return at + 1 - start
        assert run.pending.results == 0, "the code has looked up more than it reads"
        return len(self.code) - start

    def run(self) -> float:
        """Returns the mean number of instructions of a batch."""
        ready: Queue = {0: (np.arange(len(self.counts)), Pending())}
        at_barrier: Queue = {}
        with np.errstate(all="ignore"):
            while ready:
                # The batches that are furthest behind go first, so that they catch the others up.
                start = min(ready)
                run = Run(self, *ready.pop(start))
                self.counts[run.rows] += self.advance(start, run, ready, at_barrier)
                run.save()
                assert self.counts[run.rows[0]] < INSTRUCTIONS_MAX, "a loop does not end"
                if not ready:
                    ready, at_barrier = at_barrier, {}
        return float(self.counts.mean())
