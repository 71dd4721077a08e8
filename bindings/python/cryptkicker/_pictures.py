"""Pictures of puzzles."""

from os import PathLike
from pathlib import Path

from ._routes import Fields, Text, ask, base64

# The bytes that show a picture's format.
SIGNATURE = 32


def read_picture(file: Text, lang: str | None) -> Fields | None:
    """The route's answer, if this is a picture."""
    if not isinstance(file, bytes | bytearray):
        return None
    try:
        is_picture = ask("decode", {"base64": base64(file[:SIGNATURE]), "binary": "bytes"}).get("picture")
    except ValueError:  # a text that was cut in the middle of a character
        return None
    return dict(ask("transcribe", {"base64": base64(file), "lang": lang})) if is_picture else None


def transcribe(
    picture: bytes | bytearray | str | PathLike[str],
    *,
    crop: tuple[float, float, float, float] | None = None,
    lang: str | None = None,
) -> str:
    """A picture of a puzzle as a text that `solve` reads. Symbols that are no Latin letters become numbers.

    Args:
        picture: A PNG, JPEG, GIF or WebP file: its bytes, or its path.
        crop: The part to read: its left, top, width and height, as shares of the whole from 0 to 1.
        lang: The plaintext's language, which helps to choose among the ways to read it.
    """
    file = picture if isinstance(picture, bytes | bytearray) else Path(picture).read_bytes()
    return str(ask("transcribe", {"base64": base64(file), "crop": crop, "lang": lang})["transcription"])
