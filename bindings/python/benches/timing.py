"""Times the installed package beside the program: `python bindings/python/benches/timing.py target/release/kicker`."""

import random
import statistics
import string
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cryptkicker

SENTENCES = Path(__file__).parents[3] / "crates/cryptkicker/tests/data/sentences.txt"
KEYS_FOR_EACH = 10
# Single rounds differ by a third on a shared machine, which is more than the difference to be measured.
ROUNDS = 25
FIRST_ANSWER = """
import sys, time
start = time.perf_counter()
import cryptkicker
cryptkicker.solve(sys.argv[1])
print(time.perf_counter() - start)
"""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8").stdout


def first_answer(kicker: str, puzzles: list[str]) -> None:
    ours, baseline = [], []
    for puzzle in puzzles:
        ours.append(float(run(sys.executable, "-c", FIRST_ANSWER, puzzle)))
        baseline.append(seconds(partial(run, kicker, "solve", "-t", puzzle)))
    row(f"`import` and a first answer, median of {len(puzzles)}", *map(statistics.median, (ours, baseline)))


def many(kicker: str, puzzles: list[str]) -> None:
    program = partial(run, kicker, "solve", "--lines", text="\n".join(puzzles))
    if [answer.plaintext for answer in cryptkicker.solve_many(puzzles)] != program().splitlines():
        sys.exit("solve_many and the program disagree")
    rounds = [(seconds(partial(cryptkicker.solve_many, puzzles)), seconds(program)) for _ in range(ROUNDS)]
    row(f"`solve_many`, {len(puzzles)} puzzles, best of {ROUNDS}", *map(min, zip(*rounds, strict=True)))


def row(name: str, ours: float, baseline: float) -> None:
    print(f"| {name} | {ours * 1e3:.0f} | {baseline * 1e3:.0f} | {ours / baseline:.2f}× |")


def main(kicker: str) -> None:
    sentences = SENTENCES.read_text(encoding="utf-8").splitlines()
    shuffled = partial(random.Random(1).sample, string.ascii_uppercase, 26)
    puzzles = [cryptkicker.encrypt(it, "substitution", "".join(shuffled())) for it in sentences * KEYS_FOR_EACH]
    print("| Spaced cryptograms | Python (ms) | Program (ms) | Times as long |\n|---|--:|--:|--:|")
    first_answer(kicker, puzzles[: len(sentences)])
    many(kicker, puzzles)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
