"""What works without the key."""

import json
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ._keys import CipherKey, _written
from ._pictures import read_picture
from ._routes import USUAL_TIME, Fields, Folder, Text, ask, ask_each, read, several, warn
from ._spreading import spread
from .results import Analysis, Decoding, Hint, Score, Solution, _build

if TYPE_CHECKING:
    from typing import TypedDict

    from typing_extensions import Unpack

    class _Options(TypedDict, total=False):
        cipher: str | Iterable[str]
        key: CipherKey | None
        keys: str | Iterable[str]
        thorough: bool | None
        cribs: str | Iterable[str]
        flag_format: str | None
        clues: str | Iterable[str] | Mapping[str, str]
        lang: str | None
        top: int
        spaces: Literal["auto", "trust", "ignore"]
        symbols: Literal["auto", "letters", "characters", "numbers"]
        symbol_width: int | None
        homophonic: bool
        no_self: bool
        seed: int


def solve(
    text: Text | PathLike[str],
    *,
    cipher: str | Iterable[str] = (),
    key: CipherKey | None = None,
    keys: str | Iterable[str] = (),
    thorough: bool | None = None,
    cribs: str | Iterable[str] = (),
    flag_format: str | None = None,
    clues: str | Iterable[str] | Mapping[str, str] = (),
    lang: str | None = None,
    time: float | None = USUAL_TIME,
    top: int = 5,
    spaces: Literal["auto", "trust", "ignore"] = "auto",
    symbols: Literal["auto", "letters", "characters", "numbers"] = "auto",
    symbol_width: int | None = None,
    homophonic: bool = False,
    no_self: bool = False,
    deep: bool | Folder = False,
    seed: int = 0,
    part: str | None = None,
    resume: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    parts: int | None = None,
) -> Solution:
    """Finds the cipher, its key, any layers and the language, and reads the text.

    When nothing reads, the best guess comes back with `convincing` false.

    Args:
        text: The ciphertext, or a file of it or of a picture: its bytes, or its `Path`.
        cipher: Try only these ciphers or families, as `ciphers()` names them.
        key: What is known of the first cipher's key, with `?` for each part or letter that is not: `"LE???"`.
        keys: Words to try first as keys.
        thorough: While nothing reads, spend all of `time` on dearer attacks. By default, if a cipher is named.
        cribs: Plaintext that occurs somewhere.
        flag_format: The answer has a flag with this name before its braces, such as `"picoCTF"`.
        clues: Known letters or words of a substitution: `{"G": "r"}` or `"G=r QVW=the"`.
        lang: The plaintext's language, such as `"es"`. By default it is found.
        time: Seconds until the best so far is given, with `complete` false. `None` is no limit.
        top: How many readings to give, the best included.
        spaces: Whether the spaces are word breaks.
        symbols: What a substitution's symbols are.
        symbol_width: The digits or characters in each symbol.
        homophonic: Several symbols may stand for one letter.
        no_self: No letter stands for itself.
        deep: Settle doubts with the transformer that `kicker model fetch` gets, or the one in this folder.
        seed: The same seed gives the same answer.
        part: Search only this part of a long search, such as Enigma's: `"2/8"` is the second of eight.
        resume: The `resume` of an answer that `time` cut short, to go on from.
        executor: Spread the search over this pool or cluster, if `cipher` names a machine such as Enigma.
        parts: Into how many parts the executor's search is cut: by default 16, or one for each core here if that is
            more. Give at least as many as it has workers. A resumed search keeps the parts that it had.

    Raises:
        ExecutorError: The executor broke. The error's `solution` has the `resume` to go on from.
    """
    fields = _solving(
        deep,
        cipher=cipher,
        key=key,
        keys=keys,
        thorough=thorough,
        cribs=cribs,
        flag_format=flag_format,
        clues=clues,
        lang=lang,
        top=top,
        spaces=spaces,
        symbols=symbols,
        symbol_width=symbol_width,
        homophonic=homophonic,
        no_self=no_self,
        seed=seed,
    )
    given = Path(text).read_bytes() if isinstance(text, PathLike) else text
    if picture := read_picture(given, lang):
        fields |= {"text": picture["transcription"], "sureness": picture["sureness"]}
    else:
        fields["text"] = read(given, lang, may_be_binary=True)
    if not isinstance(resume, Mapping | None):
        raise TypeError(f"resume: this is {type(resume).__name__}; give an answer's resume, which is a dict")
    fields["part"], fields["resume"] = part, dict(resume) if resume else None
    if executor is not None:
        answer = spread(fields, executor, parts, time, _folder(deep))
    elif parts is not None:
        raise ValueError("parts: they are for an executor; give one, or choose one part with part")
    elif resume and "parts" in resume:
        raise ValueError("resume: this search was spread over an executor; give one again")
    else:
        answer = ask("solve", fields, time, _folder(deep))
    return _build(Solution, answer | {"transcription": picture and picture["transcription"]})


def solve_many(
    texts: Iterable[Text],
    *,
    time: float | None = USUAL_TIME,
    deep: bool | Folder = False,
    **options: "Unpack[_Options]",
) -> list[Solution]:
    """Solves each text on its own, on all cores, with the options of `solve`. `time` is for each.

    A bad text loses none of the others: its solution has the cause in `error`.
    """
    if isinstance(texts, Text):
        raise TypeError("texts: this is one text; give a list of them, such as text.splitlines()")
    if unknown := options.keys() - ((solve.__kwdefaults__ or {}).keys() - {"part", "resume", "executor", "parts"}):
        raise TypeError(f"solve_many() got an unexpected keyword argument {min(unknown)!r}")
    fields = _solving(deep, **options)
    # A blank line is not searched, so this checks the options once for all.
    unsolved = ask("solve", fields | {"text": "\n", "lines": True}, time, _folder(deep))

    def refused(text: str, error: ValueError) -> Solution:
        failure = {"plaintext": text, "confidence": 0.0, "convincing": False, "error": str(error)}
        return _build(Solution, unsolved | failure)

    def parse(answer: str) -> Solution:
        return _build(Solution, json.loads(answer))

    strings: dict[int, str] = {}
    answers: dict[int, Solution] = {}
    for at, text in enumerate(texts):
        try:
            strings[at] = read(text, options.get("lang"), f"texts[{at}]", may_be_binary=True)
        except ValueError as error:
            answers[at] = refused("", error)
    found = ask_each("solve", (fields | {"text": text} for text in strings.values()), time, _folder(deep), parse)
    for (at, text), answer in zip(strings.items(), found, strict=True):
        answers[at] = refused(text, answer) if isinstance(answer, ValueError) else answer
    return [answers[at] for at in sorted(answers)]


def _solving(deep: bool | Folder, **options: "Unpack[_Options]") -> Fields:
    fields: Fields = {**options, "deep": bool(deep)}
    fields["key"], fields["keys"] = _written(options.get("key")), several(options.get("keys", ()), "keys")
    clues = fields.pop("clues", ())
    if isinstance(clues, Mapping):
        clues = [f"{symbol}={plain}" for symbol, plain in clues.items()]
    fields["clue"] = several(clues, "clues")
    fields["crib"] = several(fields.pop("cribs", ()), "cribs")
    fields["cipher"] = several(fields.get("cipher") or (), "cipher")
    return fields


def _folder(deep: bool | Folder) -> Folder | None:
    return None if isinstance(deep, int) else deep


def analyze(text: Text, *, lang: str | None = None) -> Analysis:
    """Counts a text's letters, pairs and words, and ranks the likely ciphers and periods, without solving it.

    `lang` is the language to compare it with, English by default.
    """
    return _build(Analysis, ask("analyze", {"text": read(text, lang), "lang": lang}))


def hint(
    text: Text,
    guesses: Mapping[str, str] | None = None,
    *,
    level: Literal[1, 2, 3] = 1,
    after: int = 0,
    cipher: str | Iterable[str] = (),
    lang: str | None = None,
    time: float | None = USUAL_TIME,
) -> Hint:
    """The next step for someone who solves by hand, without the solution.

    Args:
        guesses: The letters so far, cipher symbol to plain letter.
        level: 1 says where to look, 2 says why, and 3 reveals a letter or a piece of the key.
        after: How many pieces of the key are known: the last hint's `cipher.next`.
        cipher, lang, time: As for `solve`.
    """
    fields = {"text": read(text, lang), "guesses": dict(guesses or {}), "level": level, "after": after}
    return _build(Hint, ask("hint", fields | {"cipher": several(cipher or (), "cipher"), "lang": lang}, time))


def score(text: Text, *, lang: str | None = None) -> Score:
    """How much a text reads like a language, English by default, to judge a search of your own."""
    return _build(Score, ask("score", {"text": read(text, lang), "lang": lang}))


def exact(
    text: Text | Iterable[Text],
    words: Text | Iterable[Text] | None = None,
    *,
    time: float | None = USUAL_TIME,
) -> list[Decoding]:
    """Decodes each line into words of a dictionary, under a key of its own, or proves that it cannot be done.

    Without `words` the text starts with them, as in Crypt Kicker (UVa 843). `time` is for all the lines.
    """
    dictionary = None if words is None else several(words, "words")
    lines = "\n".join(line.removesuffix("\n") for line in several(text, "text"))
    answer = ask("exact", {"text": lines, "words": dictionary}, time)
    warn(*answer["warnings"])
    return [_build(Decoding, line) for line in answer["lines"]]
