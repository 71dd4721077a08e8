from collections.abc import Callable
from os import PathLike
from typing import Any, final

__all__ = ["VERSION", "Routes", "main"]

VERSION: str

@final
class Routes:
    def __new__(cls, deep_model: str | PathLike[str] | None) -> Routes: ...
    def answer(self, route: str, bodies: list[str], seconds: float, read: Callable[[bool, str], Any]) -> list[Any]: ...

def main(arguments: list[str]) -> int: ...
