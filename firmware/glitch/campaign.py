"""Skips each instruction of a bootloader in turn, while it judges images that must not start.

usage: campaign.py holds|breaks PROGRAM FOLDER

PROGRAM is a flat binary, and FOLDER has the keys and images that `run` makes. Each address is skipped
at its first, its last and a random execution. Without PQSEAL_LONG only the addresses that run a few
times are: those decide, while the rest compute. The images then share out the early ones, which are slow.
"""

import os
import random
import sys
import time
from collections import Counter
from hashlib import shake_256
from pathlib import Path

from emulator import Board, Outcome

SIGNATURE_LEN = 3309
LONG = "PQSEAL_LONG" in os.environ
FEW_TIMES = 2
LATE_FAULTS = 400
BREACHES = (Outcome.BOOTED, Outcome.RAISED)
# The count is 5.
COUNTER = b"\xff" * 20 + bytes(4)


def crafted(signed: bytes, key: bytes) -> bytes:
    """With z = 0 and no hints, w1 is 0 if the term c·t1 is dropped."""
    tr = shake_256(key).digest(64)
    mu = shake_256(tr + b"\0\7boot-v2" + signed).digest(64)
    c_tilde = shake_256(mu + bytes(6 * 128)).digest(48)
    two_zeros = (1 << 19 | 1 << 39).to_bytes(5, "little")
    return signed + c_tilde + two_zeros * (5 * 128) + bytes(61)


def bad_images(folder: Path) -> dict[str, bytes]:
    """Each would start a program if it were accepted."""
    good = (folder / "good.img").read_bytes()
    # One bit among zeros, so that a skipped copy, or a word that is not hashed, would mend it.
    damaged = bytearray(good)
    damaged[-SIGNATURE_LEN - 100] ^= 1
    return {
        "an old version": (folder / "old.img").read_bytes(),
        "a crafted signature": crafted(bytes(damaged[:-SIGNATURE_LEN]), (folder / "0.bin").read_bytes()),
        "a damaged image": bytes(damaged),
        "a foreign key": (folder / "foreign.img").read_bytes(),
    }


def choose(address: int, executions: int) -> set[int]:
    """The times at which to skip an address."""
    if executions > FEW_TIMES and not LONG:
        return set()
    return {0, executions - 1, random.Random(address).randrange(executions)}


def breaches(name: str, share: int, board: Board, seconds: float, *, first_only: bool) -> list[int]:
    """Returns the addresses at which a skip let the image in."""
    if board.run() != Outcome.REFUSED:
        sys.exit(f"{name} is not refused even without a fault")
    outcomes: Counter[str] = Counter()
    found, faults = [], board.faults(choose)
    if not LONG:
        faults = faults[:-LATE_FAULTS][share % 3 :: 3] + faults[-LATE_FAULTS:]
    # The last instructions are the quickest to try.
    for fault in reversed(faults):
        outcome = board.run_with(fault, seconds)
        outcomes[outcome.value] += 1
        if outcome in BREACHES:
            found.append(fault.address)
            if first_only:
                break
    addresses = len({fault.address for fault in faults})
    print(f"  {name}: {addresses} addresses, {outcomes.total()} skips: {dict(outcomes)}", flush=True)
    return found


def main(claim: str, program: str, folder: str) -> None:
    """`breaks` asks for a breach with every image, and `holds` for none."""
    code = Path(program).read_bytes()
    board, start = Board(code, Path(folder, "good.img").read_bytes(), COUNTER), time.monotonic()
    if board.run() != Outcome.BOOTED:
        sys.exit("the good image does not start")
    # A run that takes five times as long as a whole good boot has hung.
    seconds = 5 * (time.monotonic() - start)
    for share, (name, image) in enumerate(bad_images(Path(folder)).items()):
        found = breaches(name, share, Board(code, image, COUNTER), seconds, first_only=claim == "breaks")
        if bool(found) != (claim == "breaks"):
            sys.exit(f"{program} with {name}: breaches at {[hex(address) for address in found]}")


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("holds", "breaks"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
