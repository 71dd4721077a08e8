"""Pictures, as a path and as bytes."""

from pathlib import Path

import pytest

import cryptkicker as ck

PIGPEN = Path(__file__).parents[3] / "examples/pigpen.png"


def test_a_picture_is_solved_from_its_path_or_its_bytes():
    answer = ck.solve(PIGPEN)
    assert answer.plaintext.startswith("the key to the garden is")
    assert answer == ck.solve(PIGPEN.read_bytes())
    assert answer.transcription == ck.transcribe(str(PIGPEN))
    assert answer.confidence < ck.solve(answer.transcription).confidence


def test_a_text_has_no_transcription():
    answer = ck.solve(PIGPEN.with_name("cryptogram.txt"))
    assert answer.convincing
    assert answer.transcription is None


def test_a_crop_is_in_shares():
    assert "\n" not in ck.transcribe(PIGPEN, crop=(0, 0, 1, 0.35))


def test_a_damaged_picture_gets_the_remedy():
    with pytest.raises(ValueError, match="save or download it again"):
        ck.solve(PIGPEN.read_bytes()[:900])
