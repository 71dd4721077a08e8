"""What works with a known key, or chooses one."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, Literal

from ._routes import Text, ask, read, several, warn
from .results import Cipher, Paper, Puzzle, Solution, Step, _build

CipherKey = str | int | Mapping[str, str] | Iterable["CipherKey"]
Key = CipherKey | Solution | Puzzle
AnyStep = Step | tuple[str, CipherKey] | Mapping[str, Any] | str
Steps = Iterable[AnyStep]


def encrypt(
    text: Text,
    cipher: str | None = None,
    key: Key | None = None,
    *,
    steps: Steps | None = None,
    lang: str | None = None,
) -> str:
    """Enciphers a text.

    Args:
        cipher: Its name. `ciphers()` lists them, each with the form of its key.
        key: Its key, as text or in parts, such as `(5, 8)` or a matrix's rows. With no `cipher`, a `dict` from
            cipher symbol to plain letter; or a `Solution` or a `Puzzle`, whose steps and language are used.
        steps: Several ciphers in the order of enciphering, such as `[("vigenere", "LEMON"), "base64"]`.
        lang: The language whose alphabet is used, English by default.
    """
    return _convert("encrypt", text, cipher, key, steps, lang)


def decrypt(
    text: Text,
    cipher: str | None = None,
    key: Key | None = None,
    *,
    steps: Steps | None = None,
    lang: str | None = None,
) -> str:
    """Undoes `encrypt`, given the same arguments. `key=answer` opens the next message with a key that was found."""
    return _convert("decrypt", text, cipher, key, steps, lang)


def _convert(route: str, text: Text, cipher: str | None, key: Key | None, steps: Steps | None, lang: str | None) -> str:
    if isinstance(key, Solution | Puzzle):
        if cipher is not None or steps is not None:
            raise ValueError("key: this answer has its own ciphers; leave out cipher and steps")
        steps, lang, key = key.steps, lang or key.language, None
    if isinstance(key, Mapping):
        cipher = cipher or "substitution"
    if isinstance(steps, str):
        steps = [steps]
    listed = None if steps is None else [_step(step) for step in steps]
    fields = {"cipher": cipher, "key": _written(key), "steps": listed, "lang": lang}
    answer = ask(route, fields | {"text": read(text, lang, may_be_binary=True)})
    if answer.get("is_bytes"):
        warn("the result is bytes, and is given in hexadecimal; bytes.fromhex() turns it back")
    if answer["missing"]:
        warn(f"the key has nothing for {', '.join(answer['missing'])}")
    return str(answer["text"])


def _written(key: CipherKey | None) -> str | None:
    """A key as the command line takes it."""
    if isinstance(key, Mapping):
        return " ".join(f"{symbol}={letter}" for symbol, letter in key.items())
    if isinstance(key, bytes):
        return read(key, name="key")
    if isinstance(key, Iterable) and not isinstance(key, str):
        return ",".join(_written(part) or "" for part in key)
    return None if key is None else str(key)


def _step(step: AnyStep) -> Mapping[str, Any]:
    match step:
        case Step():
            return asdict(step)
        case str(name):
            return {"name": name}
        case (name, key):
            return {"name": name, "key": _written(key)}
        case Mapping():
            return dict(step)
    raise TypeError(f"steps: {step!r} is no step; give a cipher's name, or its name and key as a pair")


def make(
    texts: Text | Iterable[Text] | None = None,
    *,
    table: Text | None = None,
    cipher: str | None = None,
    key: CipherKey | None = None,
    scheme: Literal["random", "caesar", "K1", "K2", "K3", "K4"] | None = None,
    keyword: str | Iterable[str] = (),
    spaces: bool = True,
    lang: str | None = None,
    title: str | None = None,
    answers: bool = True,
    seed: int | None = None,
    time: float | None = None,
) -> Paper:
    """Sets up to 100 puzzles, each checked to have one answer, and their worksheet.

    Args:
        texts: The plaintexts: a list, or one on each line.
        table: In place of `texts`, a spreadsheet's CSV, with a `text` column and any of `author`, `cipher`,
            `key`, `lang` and `points`.
        cipher: The cipher of each puzzle, a substitution by default.
        key: Its key. By default each puzzle gets its own.
        scheme, keyword: How a substitution's alphabet is keyed. K4 takes two keywords.
        spaces: If false, the puzzles are in groups of five.
        lang: The plaintexts' language, English by default.
        title: The worksheet's.
        answers: Whether the worksheet ends with the answers.
        seed: The same seed gives the same keys. By default it is fresh, and the paper's `seed` has it.
        time: Seconds for all the puzzles.
    """
    if texts is not None and not isinstance(texts, Text):
        texts = "\n".join(" ".join(text.split()) for text in several(texts, "texts", lang))
    fields = {
        "text": None if texts is None else read(texts, lang, "texts"),
        "table": None if table is None else read(table, lang, "table"),
        "cipher": cipher,
        "key": _written(key),
        "scheme": scheme,
        "keyword": several(keyword, "keyword"),
        "no_spaces": not spaces,
        "lang": lang,
        "title": title,
        "no_answers": not answers,
        "seed": seed,
    }
    paper = _build(Paper, ask("make", fields, time))
    warn(*(f"row {bad.row}: {bad.message}" for bad in paper.errors), *paper.warnings)
    return paper


def ciphers() -> list[Cipher]:
    """Every cipher, with the form of its key and an example."""
    return [_build(Cipher, cipher) for cipher in ask("ciphers", {})]
