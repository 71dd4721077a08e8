"""A long search, spread over an executor in slices that each go on from where the last one stopped."""

import math
import os
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass, replace
from time import monotonic

from ._routes import Fields, Folder, ask, check_time
from ._standing import Standing
from .results import Solution, _build

# Seconds of search in the caller's process, which refuse bad input and spare the executor a short search.
AT_HOME = 0.5
# Seconds. A part's first slice is short, so that every part soon tries its likeliest settings. Later ones
# double, since the round that a slice ends in is done again. A lost worker loses no more than the longest.
FIRST_SLICE, LONGEST_SLICE = 2.0, 8.0
# Seconds after the time is up, for the slices that end with it to come back.
GRACE = 0.5
# Seconds. `wait` does not wake for a future that an executor cancels as it shuts down.
BETWEEN_LOOKS = 1.0
# A slice that fails so often in a row was not just unlucky in its worker.
MOST_FAILURES = 3
# Executors do not tell their size. A spare part costs little, and a spare worker is idle.
USUAL_PARTS = max(16, os.cpu_count() or 1)
# Each is a future and a checkpoint in memory.
MOST_PARTS = 100_000


class ExecutorError(RuntimeError):
    """The executor cannot go on with a search. Its own error is the `__cause__`."""

    solution: Solution
    """The best answer so far, with the `resume` to go on from."""


@dataclass(frozen=True)
class Slice:
    part: str
    seconds: float
    failures: int = 0

    def next(self, has_advanced: bool) -> "Slice":
        """A crowded or slow worker may need more than the longest slice to finish one round."""
        longest = max(self.seconds, LONGEST_SLICE) if has_advanced else math.inf
        return Slice(self.part, min(2 * self.seconds, longest))


def search_slice(fields: Fields, seconds: float, deep_model: Folder | None, _failures: int) -> Fields:
    """What a worker runs. Dask answers the same arguments with the same error, so a second try has others."""
    return dict(ask("solve", fields, seconds, deep_model))


def spread(
    fields: Fields, executor: Executor, parts: int | None, time: float | None, deep_model: Folder | None
) -> Fields:
    """The first answer that has the key, or else the likeliest."""
    check_time(time)
    count = USUAL_PARTS if parts is None else parts
    if not (isinstance(count, int) and 1 <= count <= MOST_PARTS):
        raise ValueError(f"parts: give a number from 1 to {MOST_PARTS}, such as the number of workers")
    if fields["part"] is not None:
        raise ValueError("part: an executor searches all the parts; give one or the other")
    if not _names_machine(fields):
        return dict(ask("solve", fields, time, deep_model))

    deadline, at_home = monotonic() + (time or math.inf), min(time or AT_HOME, AT_HOME)
    if fields["resume"]:
        standing = Standing.resumed(fields["resume"])
        # A part that has a checkpoint knows its puzzle, and refuses any other.
        part, place = max(standing.places.items(), key=lambda item: item[1] is not None)
        standing.take(part, ask("solve", fields | {"part": part, "resume": place}, at_home, deep_model))
    else:
        first = dict(ask("solve", fields, at_home, deep_model))
        if first["complete"] or first["convincing"]:
            return first
        standing = Standing({f"{number}/{count}": None for number in range(1, count + 1)}, first)

    try:
        _run(standing, fields, executor, deadline, deep_model)
    except ValueError:
        raise
    except Exception as cause:
        error = ExecutorError(f"executor: {cause!r}; to go on, give a sound one and this error's solution.resume")
        error.solution = _build(Solution, standing.answer())
        raise error from cause
    return standing.answer()


def _names_machine(fields: Fields) -> bool:
    """Only a machine's search comes in parts. Any other would be done whole in every slice."""
    machines = {cipher["name"] for cipher in ask("ciphers", {}) if cipher["family"] == "machines"}
    return any(name.strip().lower() in {"machines", *machines} for name in fields["cipher"])


def _run(standing: Standing, fields: Fields, executor: Executor, deadline: float, deep_model: Folder | None) -> None:
    """Keeps one slice of each unfinished part with the executor, which chooses where and when it runs."""
    running: dict[Future[Fields], Slice] = {}

    def submit(piece: Slice) -> None:
        if (left := deadline - monotonic()) > 0:
            own = fields | {"part": piece.part, "resume": standing.places[piece.part]}
            running[executor.submit(search_slice, own, min(piece.seconds, left), deep_model, piece.failures)] = piece

    def receive(future: Future[Fields]) -> None:
        piece = running.pop(future)
        try:
            answer = future.result()
        except Exception as error:
            if isinstance(error, ValueError | BrokenExecutor) or piece.failures + 1 == MOST_FAILURES:
                raise
            submit(replace(piece, failures=piece.failures + 1))
            return
        place = standing.places[piece.part]
        standing.take(piece.part, answer)
        if piece.part in standing.places:
            submit(piece.next(has_advanced=standing.places[piece.part] != place))

    try:
        for part in standing.places:
            submit(Slice(part, FIRST_SLICE))
        while running and (left := deadline + GRACE - monotonic()) > 0:
            wait(running, min(left, BETWEEN_LOOKS), FIRST_COMPLETED)
            for future in [future for future in running if future.done()]:
                receive(future)
                if not standing.places:
                    return
    finally:
        for future in running:
            future.cancel()
