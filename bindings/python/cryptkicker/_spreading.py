"""A long search, spread over an executor in slices that each go on from where the last one stopped."""

import math
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from time import monotonic

from ._routes import Fields, Folder, ask

# Seconds. A lost worker loses no more, and the others stop this soon after one has found the key.
SLICE = 4.0
# No executor is asked for more at once.
MOST_PARTS = 100_000


def spread(fields: Fields, executor: Executor, parts: int, time: float | None, deep_model: Folder | None) -> Fields:
    """The first convincing answer, or else the likeliest. Its `resume` has the place of each unfinished part."""
    if not (isinstance(parts, int) and 1 <= parts <= MOST_PARTS):
        raise ValueError(f"parts: give a number from 1 to {MOST_PARTS}, such as the number of workers")
    if fields["part"] is not None:
        raise ValueError("part: an executor searches all the parts; give one or the other")
    deadline = monotonic() + (time or math.inf)
    places: dict[str, Fields | None] = dict((fields["resume"] or {}).get("parts", {}))
    if fields["resume"] and not places:
        raise ValueError("resume: this search was made without an executor; go on with it in the same way")
    running: dict[Future[Fields], tuple[str, float]] = {}
    answers: dict[str, Fields] = {}

    def submit(part: str, seconds: float) -> None:
        own = fields | {"part": part, "resume": places[part]}
        left = max(deadline - monotonic(), 1e-3)
        running[executor.submit(ask, "solve", own, min(seconds, left), deep_model)] = part, seconds

    # A first slice here refuses bad input at once, and answers whatever needs no long search.
    first = ask("solve", fields | {"resume": None}, min(time or SLICE, SLICE / 8), deep_model)
    if first["complete"]:
        return dict(first)
    if "resume" not in first:
        return dict(ask("solve", fields | {"resume": None}, time, deep_model))
    places = places or {f"{number}/{parts}": None for number in range(1, parts + 1)}
    try:
        for part in places:
            submit(part, SLICE)
        while running and (not answers or monotonic() < deadline + SLICE):
            done, _ = wait(running, timeout=SLICE, return_when=FIRST_COMPLETED)
            for future in done:
                part, seconds = running.pop(future)
                answer = answers[part] = future.result()
                if answer["complete"] and answer["convincing"]:
                    return answer
                if answer["complete"]:
                    del places[part]
                    continue
                # A slow worker may need longer to get any further.
                is_stuck = answer.get("resume", places[part]) == places[part]
                places[part] = answer.get("resume", places[part])
                if monotonic() < deadline:
                    submit(part, 2 * seconds if is_stuck else seconds)
    finally:
        for future in running:
            future.cancel()
    best = max(answers.values(), key=lambda answer: (answer["convincing"], answer["confidence"]))
    return best | {"complete": not places, "resume": {"parts": places} if places else None}
