"""What the functions return. The fields are those of `kicker`'s JSON, which `dataclasses.asdict` gives back."""

from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin


@dataclass(frozen=True)
class Step:
    """A cipher with its key. `alphabet` is given only where it is not the language's."""

    name: str
    key: str = ""
    alphabet: str | None = None

    def __repr__(self) -> str:
        return f"Step({', '.join(repr(it) for it in (self.name, self.key, self.alphabet) if it)})"


@dataclass(frozen=True)
class Keyword:
    """The word behind a substitution's alphabet."""

    scheme: str
    word: str
    second_word: str | None
    offset: int
    continues: bool
    from_highest: bool
    other_words: list[str]


@dataclass(frozen=True)
class File:
    """An answer that is bytes. `bytes()` gives them."""

    format: str | None
    """Such as `a PNG picture`, if its start shows that."""
    extension: str
    base64: str = field(repr=False)

    def __bytes__(self) -> bytes:
        return b64decode(self.base64)


@dataclass(frozen=True)
class Reading:
    """A plaintext, and how it was enciphered. `str()` gives the plaintext."""

    plaintext: str
    confidence: float
    """The probability that every character is right."""
    steps: list[Step]
    """In the order of enciphering; none for a plain text."""
    key: dict[str, str] = field(repr=False)
    """Cipher symbol to plain letter. Empty unless each symbol is one letter, in place."""

    def __str__(self) -> str:
        return self.plaintext


@dataclass(frozen=True)
class Solution(Reading):
    """The best reading of a ciphertext."""

    language: str | None
    convincing: bool
    """Whether the plaintext is very likely right in the main."""
    complete: bool
    """False when time ran out."""
    alternatives: list[Reading]
    letters: dict[str, float]
    """For each symbol of `key`, the probability that it is read right."""
    keyword: Keyword | None
    shift: int | None
    atbash: bool
    homophonic: bool
    notes: list[str]
    """What was assumed about the input."""
    error: str | None
    """From `solve_many`, why the text was refused."""
    kind: str = "prose"
    """`prose`, `flag`, `coordinates`, `link`, `number` or `text`."""
    file: File | None = None
    """The answer if it is bytes. `plaintext` then has their start, in hexadecimal."""
    readable: str | None = None
    """Signallers' German as a person would write it."""
    resume: dict[str, Any] | None = None
    """Where a long search stood when time ran out. It is JSON, for `solve` to go on from."""
    transcription: str | None = None
    """The text that a picture was read as."""

    def __repr__(self) -> str:
        longest = 200
        text = self.plaintext if len(self.plaintext) <= longest else self.plaintext[:longest] + "..."
        if self.error:
            return f"Solution({text!r}, error={self.error!r})"
        doubts = "".join(f", {name}=False" for name in ("convincing", "complete") if not getattr(self, name))
        facts = f"confidence={self.confidence:.3f}, steps={self.steps}, language={self.language!r}"
        return f"Solution({text!r}, {facts}{doubts})"


@dataclass(frozen=True)
class Suspect:
    """A cipher that a text may be in, `inside` some codes, outermost first."""

    cipher: str
    inside: list[str]
    probability: float
    evidence: str


@dataclass(frozen=True)
class Period:
    """The index of coincidence within the columns, for rows of this length."""

    period: int
    coincidence: float
    likely: bool


@dataclass(frozen=True)
class Coincidence:
    """The index of coincidence of the text, of the language, and of random letters."""

    index: float
    language: float
    random: float


@dataclass(frozen=True)
class SymbolShare:
    """How often a symbol occurs in the text."""

    symbol: str
    count: int
    share: float


@dataclass(frozen=True)
class LetterShare:
    """How often a letter occurs in the language."""

    letter: str
    share: float


@dataclass(frozen=True)
class Group:
    """Some symbols that recur, and what they may stand for."""

    text: str
    count: int
    probably: list[str]


@dataclass(frozen=True)
class Analysis:
    """A text's statistics. Its lists have the likeliest or commonest first, but `periods` count up from 1."""

    length: int
    words: int | None
    verdict: str
    ciphers: list[Suspect]
    coincidence: Coincidence
    periods: list[Period] = field(repr=False)
    language: str = field(repr=False)
    symbols: list[SymbolShare] = field(repr=False)
    expected: list[LetterShare] = field(repr=False)
    pairs: list[Group] = field(repr=False)
    triples: list[Group] = field(repr=False)
    doubles: list[Group] = field(repr=False)
    short_words: list[Group] = field(repr=False)
    repeated_words: list[Group] = field(repr=False)
    notes: list[str] = field(repr=False)


@dataclass(frozen=True)
class Size:
    """A measure of a key, such as its period."""

    name: str
    value: int


@dataclass(frozen=True)
class CipherHint:
    """What a hint tells of a cipher that is no free substitution. Layer 1 is the outermost."""

    name: str
    layer: int
    size: Size | None
    key: str | None
    """With `_` for each piece still to find."""
    next: int | None
    """The `after` that asks for the next piece."""


@dataclass(frozen=True)
class Hint:
    """The next step. `str()` gives it in words."""

    text: str
    wrong: list[str]
    """The guessed symbols that are wrong."""
    reveals: dict[str, str]
    done: bool
    focus: list[str] = field(repr=False)
    unsure: list[str] = field(repr=False)
    cipher: CipherHint | None = field(repr=False)
    convincing: bool = field(repr=False)
    complete: bool = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Score:
    """How much a text reads like a language."""

    letters: int
    log_probability: float
    odds: float
    """The natural log of its odds against chance. Prose gains over 1 a letter, and gibberish loses."""


@dataclass(frozen=True)
class Decoding:
    """One line under `exact`. With no `plaintext` it is impossible for `reason`, or else not `complete`."""

    line: int
    ciphertext: str
    plaintext: str | None
    reason: str | None
    complete: bool


@dataclass(frozen=True)
class Puzzle:
    """A ciphertext to set, with its answer and whatever must be given with it. `str()` gives the ciphertext."""

    number: int
    cipher: str
    answer: str
    steps: list[Step]
    clues: str
    given: dict[str, str] | None
    """`{"key": ...}` or `{"crib": ...}`, where the puzzle cannot be solved without it."""
    difficulty: int
    question: str = field(repr=False)
    plain: str = field(repr=False)
    language: str = field(repr=False)
    key: dict[str, str] = field(repr=False)
    author: str | None = field(repr=False)
    points: int | None = field(repr=False)
    keyword: Keyword | None = field(repr=False)
    shift: int | None = field(repr=False)
    complete: bool = field(repr=False)

    def __str__(self) -> str:
        return self.cipher


@dataclass(frozen=True)
class BadRow:
    """A row of a table that made no puzzle."""

    row: int
    message: str


@dataclass(frozen=True)
class Paper:
    """Some puzzles, and their worksheet as one HTML page."""

    puzzles: list[Puzzle]
    html: str = field(repr=False)
    errors: list[BadRow]
    warnings: list[str]
    seed: int
    """Give it to `make` for the same keys again."""


@dataclass(frozen=True)
class Cipher:
    """A cipher that is known, and how its key is written."""

    name: str
    family: str
    key_form: str
    example: str
    title: str = field(repr=False)
    summary: str = field(repr=False)


_Result = TypeVar("_Result")


def _build(kind: type[_Result], answer: object) -> _Result:
    return cast(_Result, _builder(kind)(answer))


def _new_builder(kind: Any) -> Callable[[Any], Any]:
    """Turns parsed JSON into a value of this type."""
    if get_origin(kind) is list:
        item = _builder(get_args(kind)[0])
        return lambda values: [item(value) for value in values]
    if isinstance(kind, UnionType):
        some = _builder(get_args(kind)[0])
        return lambda value: None if value is None else some(value)
    if isinstance(kind, type) and is_dataclass(kind):
        return _record_builder(kind)
    return _unchanged


def _unchanged(value: object) -> object:
    return value


def _record_builder(kind: Any) -> Callable[[Any], Any]:
    names = [part.name for part in fields(kind)]
    nested = [(part.name, build) for part in fields(kind) if (build := _builder(part.type)) is not _unchanged]

    def record(value: dict[str, Any]) -> object:
        # As `pickle` does it: a frozen class's `__init__` is slow, and `solve_many` builds thousands.
        result = object.__new__(kind)
        state = vars(result)
        state.update(zip(names, map(value.get, names), strict=True))
        for name, build in nested:
            state[name] = build(state[name])
        return result

    return record


_builder: Callable[[Any], Callable[[Any], Any]] = cache(_new_builder)
