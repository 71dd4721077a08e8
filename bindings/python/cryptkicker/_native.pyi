from os import PathLike
from typing import final

__all__ = ["VERSION", "Routes", "main"]

VERSION: str

@final
class Routes:
    def __new__(cls, deep_model: str | PathLike[str] | None) -> Routes: ...
    def answer(self, route: str, bodies: list[str], seconds: float) -> list[tuple[bool, str]]: ...

def main(arguments: list[str]) -> int: ...
