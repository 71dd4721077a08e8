"""Python's values on their way to the routes, which do all the work and the checking."""

import binascii
import json
import math
import re
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from os import PathLike, fspath
from typing import Any

from ._native import Routes

Text = str | bytes | bytearray
Folder = str | PathLike[str]
Fields = dict[str, Any]

USUAL_TIME = 30.0

_SURROGATE = re.compile("[\ud800-\udfff]")

_routes = cache(Routes)


def check_time(time: float | None) -> None:
    if time is not None and not (isinstance(time, int | float) and time >= 0):
        raise ValueError("time: give a number of seconds, such as 10 or 0.5, or None for no limit")


def ask_each(
    route: str,
    requests: Iterable[Fields],
    time: float | None,
    deep_model: Folder | None,
    parse: Callable[[str], Any] = json.loads,
) -> list[Any]:
    """The parsed answer to each request, or its `ValueError`. Fields that are `None` are left out."""
    check_time(time)
    bodies = [json.dumps({name: it for name, it in fields.items() if it is not None}) for fields in requests]

    def outcome(is_answered: bool, answer: str) -> Any:
        return parse(answer) if is_answered else ValueError(answer)

    return _routes(None if deep_model is None else fspath(deep_model)).answer(route, bodies, time or math.inf, outcome)


def ask(route: str, fields: Fields, time: float | None = None, deep_model: Folder | None = None) -> Any:
    [answer] = ask_each(route, [fields], time, deep_model)
    if isinstance(answer, ValueError):
        raise answer
    return answer


def base64(file: bytes | bytearray) -> str:
    return binascii.b2a_base64(file, newline=False).decode()


def read(text: Text, lang: str | None = None, name: str = "text", *, may_be_binary: bool = False) -> str:
    """Bytes are read as `kicker` reads a file."""
    if isinstance(text, str):
        if broken := _SURROGATE.search(text):
            raise ValueError(f"{name}: character {broken.start()} was not decoded; give the bytes instead")
        return text
    if not isinstance(text, bytes | bytearray):
        remedy = "read the file first, as with Path.read_bytes()"
        is_file = isinstance(text, PathLike) or hasattr(text, "read")
        raise TypeError(f"{name}: this is {type(text).__name__}; {remedy if is_file else 'give str or bytes'}")
    decoded = ask("decode", {"base64": base64(text), "lang": lang, "binary": "bytes" if may_be_binary else None})
    if decoded["guess"]:
        warn(f"{name} is not UTF-8, so it was read as {decoded['guess']}; if that is wrong, give lang or decode it")
    return str(decoded["text"])


def several(texts: Text | Iterable[Text], name: str, lang: str | None = None) -> list[str]:
    """One text is a list of one, and never of its letters."""
    many = texts if isinstance(texts, Iterable) and not isinstance(texts, Text) else [texts]
    return [read(text, lang, name) for text in many]


def warn(*messages: str) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)
