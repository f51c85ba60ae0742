"""Runs a bootloader on an emulated Cortex-M4, with one instruction skipped."""

import struct
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

import unicorn
from unicorn import arm_const as arm
from unicorn.unicorn_py3.unicorn import Uc, UcContext, UcError

# The memory map of firmware/bootloader/src/board.rs: the start and the length of each part.
CODE = (0, 0x1_0000)
STACK = (0x2000_0000, 0x2000)
HEADER = (0x200F_F000, 0x1000)
SLOT = (0x2010_0000, 0x2000)
IMAGE = (0x2100_0000, 0x4000)
COUNTER = (0x2180_0000, 0x1000)
SYSTEM = (0xE000_E000, 0x1000)
WRITTEN = (STACK, HEADER, SLOT, COUNTER)

BREAKPOINT, SYS_OPEN, SYS_EXIT = 7, 1, 0x18
NOPS = {2: bytes.fromhex("00bf"), 4: bytes.fromhex("aff30080")}


class Outcome(Enum):
    """How a run ends."""

    REFUSED = "refused"
    CRASHED = "crashed"
    HUNG = "hung"
    BOOTED = "booted"
    RAISED = "raised the counter"


@dataclass(frozen=True)
class Fault:
    """The state before an instruction, or before the IT that governs it."""

    address: int
    start: int
    registers: UcContext
    memory: list[bytes]


class Board:
    """The image's slot is never executable, so a run stops as it enters there."""

    def __init__(self, code: bytes, image: bytes, counter: bytes) -> None:
        self.code, self.counter = code, counter.ljust(COUNTER[1], b"\xff")
        self.ending: Outcome | None = None
        self.cpu = Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
        self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        self.cpu.mem_map(*CODE, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        for part in (*WRITTEN, IMAGE, SYSTEM):
            self.cpu.mem_map(*part, unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
        for (start, _), contents in ((CODE, code), (IMAGE, image), (COUNTER, self.counter)):
            self.cpu.mem_write(start, contents)
        # An attacker can leave the image in RAM with an earlier boot.
        self.cpu.mem_write(SLOT[0] - 16, image[: SLOT[1]])
        self.cpu.hook_add(unicorn.UC_HOOK_INTR, self._trap)
        stack, reset = struct.unpack_from("<II", code)
        self.cpu.reg_write(arm.UC_ARM_REG_SP, stack)
        self.reset = self._snapshot(reset & ~1, reset & ~1)

    def _trap(self, cpu: Uc, number: int, _: object) -> None:
        """Answers semihosting. Any other exception ends the run."""
        call, pc = cpu.reg_read(arm.UC_ARM_REG_R0), cpu.reg_read(arm.UC_ARM_REG_PC)
        if number == BREAKPOINT and call != SYS_EXIT:
            cpu.reg_write(arm.UC_ARM_REG_R0, int(call == SYS_OPEN))
            cpu.reg_write(arm.UC_ARM_REG_PC, pc + 3)
        else:
            self.ending = Outcome.REFUSED if number == BREAKPOINT else Outcome.CRASHED
            cpu.emu_stop()

    def _snapshot(self, address: int, start: int) -> Fault:
        memory = [bytes(self.cpu.mem_read(*part)) for part in WRITTEN]
        return Fault(address, start, self.cpu.context_save(), memory)

    def _restore(self, state: Fault) -> None:
        self.ending = None
        self.cpu.context_restore(state.registers)
        for (start, _), contents in zip(WRITTEN, state.memory, strict=True):
            self.cpu.mem_write(start, contents)

    def _run(self, pc: int, *, seconds: float = 0) -> None:
        try:
            self.cpu.emu_start(pc | 1, 1 << 31, timeout=int(seconds * 1e6))
        except UcError:
            self.ending = Outcome.CRASHED

    def _outcome(self) -> Outcome:
        pc, thumb = self.cpu.reg_read(arm.UC_ARM_REG_PC), self.cpu.reg_read(arm.UC_ARM_REG_XPSR) >> 24 & 1
        if SLOT[0] <= pc < sum(SLOT) and thumb:
            return Outcome.BOOTED
        if self.cpu.mem_read(*COUNTER) != self.counter:
            return Outcome.RAISED
        return self.ending or Outcome.HUNG

    def _size(self, address: int) -> int:
        return 4 if self.code[address + 1] >= 0xE8 else 2

    def _governed(self, address: int) -> Iterator[int]:
        """The instructions of the IT block at this address, if there is one."""
        mask = self.code[address] & 15 if self.code[address + 1] == 0xBF else 0
        while mask & 15:
            address, mask = address + self._size(address), mask << 1
            yield address

    def _observe(self, kind: int, see: Callable[[int, int], None], spans: Iterable[tuple[int, int]]) -> None:
        """Runs without a fault, and shows `see` the address and size of each step within the spans."""
        hooks = [self.cpu.hook_add(kind, lambda _c, at, size, _d: see(at, size), None, *span) for span in spans]
        self.cpu.ctl_flush_tb()
        self.run()
        for hook in hooks:
            self.cpu.hook_del(hook)
        self.cpu.ctl_flush_tb()

    def _executions(self) -> Counter[int]:
        """How often each address runs."""
        blocks: list[tuple[int, int]] = []
        self._observe(unicorn.UC_HOOK_BLOCK, lambda at, size: blocks.append((at, at + size)), [CODE])
        counts: Counter[int] = Counter()
        for (address, end), count in Counter(blocks).items():
            while address < end:
                counts[address] += count
                address += self._size(address)
        return counts

    def run(self) -> Outcome:
        """A run without a fault."""
        self._restore(self.reset)
        self._run(self.reset.start)
        return self._outcome()

    def faults(self, choose: Callable[[int, int], set[int]]) -> list[Fault]:
        """`choose` takes an address and how often it runs, and picks some of those times."""
        counts = self._executions()
        blocks = {address: list(self._governed(address)) for address in sorted(counts)}
        inner = {address for block in blocks.values() for address in block}
        wanted: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for start, block in blocks.items():
            for address in [] if start in inner else [start, *block]:
                for time in choose(address, counts[start]):
                    wanted[start, time].append(address)

        faults: list[Fault] = []
        counts.clear()

        def keep(start: int, _size: int) -> None:
            if (start, counts[start]) in wanted:
                faults.extend(self._snapshot(address, start) for address in wanted[start, counts[start]])
            counts[start] += 1

        # Code that is not watched runs many times faster.
        pages = {start & ~63 for start, _ in wanted}
        self._observe(unicorn.UC_HOOK_CODE, keep, [(page, page + 63) for page in pages])
        return faults

    def _patch(self, address: int, instruction: bytes) -> None:
        self.cpu.mem_write(address, instruction)
        self.cpu.ctl_flush_tb()

    def run_with(self, fault: Fault, seconds: float) -> Outcome:
        """Runs on from a fault, for at most that long."""
        self._restore(fault)
        size = self._size(fault.address)
        pc = fault.address + size
        if fault.start != fault.address:
            # The emulator cannot start inside an IT block, so the block runs once with a NOP in it.
            self._patch(fault.address, NOPS[size])
            last = max(self._governed(fault.start))
            end = last + self._size(last)

            def leave(cpu: Uc, address: int, _size: int, _: object) -> None:
                if not fault.start <= address < end:
                    cpu.emu_stop()

            hook = self.cpu.hook_add(unicorn.UC_HOOK_CODE, leave)
            self._run(fault.start, seconds=seconds)
            self.cpu.hook_del(hook)
            self._patch(fault.address, self.code[fault.address :][:size])
            pc = self.cpu.reg_read(arm.UC_ARM_REG_PC)
        if self.ending is None:
            self._run(pc, seconds=seconds)
        return self._outcome()
