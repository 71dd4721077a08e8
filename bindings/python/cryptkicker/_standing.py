"""Where a search in parts stands: each unfinished part's place, and the best answer of any."""

import math
from dataclasses import dataclass

from ._routes import Fields, ask

# A part that ends unconvinced has run out of settings, or has the key of a badly garbled message. With this many
# letters a wrong key has a confidence of 0.
TELLING_LETTERS, TELLING_CONFIDENCE = 50, 0.1


def _letters(answer: Fields) -> str:
    return "".join(filter(str.isalpha, answer["plaintext"]))


def _has_key(answer: Fields) -> bool:
    is_telling = len(_letters(answer)) >= TELLING_LETTERS and answer["confidence"] >= TELLING_CONFIDENCE
    return bool(answer["convincing"] or answer["complete"] and is_telling)


def _rank(answer: Fields) -> tuple[bool, float, float]:
    """Most guesses have a confidence of 0, so the one that reads best breaks the tie."""
    letters = _letters(answer)
    odds = ask("score", {"text": letters, "lang": answer["language"]})["odds"] if letters else -math.inf
    return answer["convincing"], answer["confidence"], odds


@dataclass
class Standing:
    places: dict[str, Fields | None]
    """The checkpoint of each part that has more to try, in the order of their turns."""
    best: Fields

    @classmethod
    def resumed(cls, resume: Fields) -> "Standing":
        if "parts" not in resume:
            raise ValueError("resume: this search was made without an executor; go on with it in the same way")
        places, best = resume["parts"], resume.get("best")
        is_answer = isinstance(best, dict) and best.keys() >= {"plaintext", "language", "convincing", "confidence"}
        if not (places and isinstance(places, dict) and isinstance(best, dict) and is_answer):
            raise ValueError("resume: this is damaged; give an answer's resume as it came")
        return cls(dict(places), best)

    def take(self, part: str, answer: Fields) -> None:
        place = self.places.pop(part)
        self.best = max(self.best, answer, key=_rank)
        if not answer["complete"]:
            self.places[part] = answer.get("resume", place)
        if _has_key(answer):
            self.places.clear()

    def answer(self) -> Fields:
        best = self.best | {"complete": not self.places, "resume": None}
        return best | {"resume": {"parts": dict(self.places), "best": best}} if self.places else best
