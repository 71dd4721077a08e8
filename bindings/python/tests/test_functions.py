"""Each function, as the manual describes it."""

import dataclasses
import doctest
import json
import subprocess
import sys
from pathlib import Path

import pytest

import cryptkicker as ck

ROOT = Path(__file__).parents[3]
PLAIN = "The boat leaves at midnight. Bring the maps, and tell nobody."
LAYERS = [ck.Step("vigenere", "LANTERN"), ck.Step("base64")]
CRYPTOGRAM = (ROOT / "examples/cryptogram.txt").read_text(encoding="utf-8")


def printed(*arguments):
    command = [sys.executable, "-m", "cryptkicker", *arguments, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(it) for name, it in value.items() if it is not None}
    return [without_nulls(it) for it in value] if isinstance(value, list) else value


def test_solve_names_the_layers_and_its_key_opens_the_next_message():
    answer = ck.solve(ck.encrypt(PLAIN, steps=LAYERS), cribs=["midnight"], time=None)
    assert (answer.plaintext, str(answer), answer.steps, answer.language) == (PLAIN, PLAIN, LAYERS, "en")
    assert answer.confidence > 0.9
    assert ck.decrypt(ck.encrypt("Come at noon", steps=LAYERS), key=answer) == "Come at noon"
    assert "steps=[Step('vigenere', 'LANTERN'), Step('base64')]" in repr(answer)


@pytest.mark.parametrize("command", ["solve", "analyze", "hint"])
def test_results_have_every_field_of_the_programs_json(command):
    result = dataclasses.asdict(getattr(ck, command)(CRYPTOGRAM))
    assert without_nulls(result) == without_nulls(printed(command, "-t", CRYPTOGRAM))


def test_a_puzzle_has_every_field_of_the_programs_json():
    paper = ck.make([PLAIN], scheme="K2", keyword="LANTERN", title="Harbour <1>")
    expected = printed("make", "-t", PLAIN, "--scheme", "K2", "--keyword", "LANTERN", "--seed", str(paper.seed))
    assert without_nulls(dataclasses.asdict(paper.puzzles[0])) == without_nulls(expected)
    assert "Harbour &lt;1&gt;" in paper.html


def test_each_paper_has_new_keys_unless_it_is_given_a_seed():
    first, second = ck.make(PLAIN), ck.make(PLAIN)
    assert first.puzzles[0].key != second.puzzles[0].key
    assert ck.make(PLAIN, seed=first.seed) == first


def test_a_table_keeps_its_good_rows():
    with pytest.warns(UserWarning, match="row 3: .*lorenz"):
        paper = ck.make(table=f'text,cipher,points\n"{PLAIN}",caesar,5\n"{PLAIN}",lorenz,1\n'.encode("utf-16"))
    [puzzle] = paper.puzzles
    assert (puzzle.points, ck.decrypt(puzzle.cipher, key=puzzle)) == (5, PLAIN.upper())


@pytest.mark.parametrize("clues", [{"X": "b", "Q": "o"}, "X=b Q=o", ["X=b", "Q=o"]])
def test_clues_come_in_any_form(clues):
    assert ck.solve("XQQF", clues=clues, lang="en").plaintext == "BOOK"


def test_every_cipher_undoes_itself():
    known = ck.ciphers()
    assert len(known) >= 40
    for cipher in known:
        steps = [(cipher.name, cipher.example), "hex"]
        secret = ck.encrypt("meet me at the old church", steps=steps)
        letters = "".join(filter(str.isalpha, ck.decrypt(secret, steps=steps))).lower()
        assert letters.startswith("meetmeatth"), cipher.name


def test_steps_come_in_any_form():
    assert ck.encrypt("Attack at dawn", cipher="vigenere", key="LEMON") == "Lxfopv ef rnhr"
    assert ck.encrypt("abc", "caesar", 3) == "def"
    assert ck.encrypt("abc", steps=[("caesar", 3), {"name": "reverse"}, "hex"]) == ck.encrypt("fed", "hex")


def test_keys_come_in_parts_too():
    assert ck.encrypt("hello", "affine", (5, 8)) == "rclla"
    assert ck.encrypt("HELP", "hill", [[3, 3], [2, 5]]) == "HIAT"
    assert ck.encrypt("Attack", steps=[("vigenere", b"LEMON")]) == "Lxfopv"
    assert ck.decrypt("Wkh pdw", key=ck.solve("Wkh nhb lv xqghu wkh pdw.").key) == "The mat"


def test_solve_many_keeps_the_order_and_loses_nothing_to_a_bad_text():
    texts = [ck.encrypt(PLAIN, "caesar", shift) for shift in range(1, 8)]
    answers = ck.solve_many([*texts[:3], " ", b"a stray NUL \x00 in a line of text", *texts[3:]], lang="en")
    assert [answer.shift for answer in answers] == [1, 2, 3, None, None, 4, 5, 6, 7]
    assert [at for at, answer in enumerate(answers) if answer.error] == [3, 4]
    assert ck.solve_many([]) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bytes_are_read_as_a_file_is(encoding):
    assert ck.solve(CRYPTOGRAM.replace("\n", "\r\n").encode(encoding)) == ck.solve(CRYPTOGRAM)


def test_bytes_that_are_not_utf8_are_in_the_languages_code_page():
    with pytest.warns(UserWarning, match="windows-1251"):
        assert ck.encrypt("ПРИВЕТ, МИР".encode("cp1251"), "reverse", lang="ru") == "РИМ ,ТЕВИРП"


def test_hints_reveal_a_letter_only_at_the_third_level():
    assert ck.hint(CRYPTOGRAM, {"W": "t"}).wrong == ["W"]
    assert ck.hint(CRYPTOGRAM).reveals == {}
    [(symbol, letter)] = ck.hint(CRYPTOGRAM, level=3).reveals.items()
    assert ck.solve(CRYPTOGRAM).key[symbol] == letter


def test_prose_scores_above_chance_and_a_ciphertext_below():
    assert ck.score(PLAIN).odds > 0 > ck.score(ck.encrypt(PLAIN, "atbash")).odds
    assert ck.score("el barco sale al amanecer", lang="es").odds > ck.score("el barco sale al amanecer").odds


def test_exact_decodes_or_says_why_not():
    decoded, impossible = ck.exact(["qymm xsb", "xxxx"], ["and", "puff"])
    assert (decoded.plaintext, impossible.plaintext) == ("puff and", None)
    assert "xxxx" in impossible.reason
    assert [line.plaintext for line in ck.exact(b"2\nand\npuff\nxsb qymm\n")] == ["and puff"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ck.solve(""), "nothing to decipher"),
        (lambda: ck.solve("ab\udc80"), "character 2 was not decoded; give the bytes"),
        (lambda: ck.solve("abc", cipher="lorenz"), "lorenz.*kicker ciphers"),
        (lambda: ck.solve_many(["abc"], lang="tlh"), "lang: .*choose from en"),
        (lambda: ck.solve("abc", time=-1), "time: give a number"),
        (lambda: ck.solve("abc", time=float("nan")), "time: give a number"),
        (lambda: ck.solve("abc", top=-1), "^top: "),
        (lambda: ck.solve("abc", deep=ROOT / "examples"), "deep: "),
        (lambda: ck.encrypt("abc", "affine", "2,1"), "key: .*the key of affine is"),
        (lambda: ck.encrypt("abc"), "cipher: it is missing"),
    ],
)
def test_bad_input_gives_its_cause_and_remedy(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ck.solve(None), "give str or bytes"),
        (lambda: ck.analyze(ROOT / "README.md"), "read the file first"),
        (lambda: ck.solve_many("one text"), "splitlines"),
        (lambda: ck.solve_many(["abc"], crib="a"), "unexpected keyword argument 'crib'"),
    ],
)
def test_a_wrong_type_gives_its_remedy(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_the_examples_in_the_manual_run():
    for failed, tried in doctest.testmod(ck), doctest.testfile(str(ROOT / "docs/python.md"), False):
        assert tried > 0
        assert not failed


def test_what_is_known_of_a_key_reads_a_short_text():
    secret = ck.encrypt("Meet me at noon", cipher="vigenere", key="QUZJX")
    assert ck.solve(secret, cipher="vigenere", key="QU?JX").steps == [ck.Step("vigenere", "QUZJX")]
    assert ck.solve(secret, keys=["wrong", "quzjx"], thorough=False).plaintext == "Meet me at noon"


def test_bytes_are_solved_and_a_file_comes_back_whole():
    flag = "ACME{x0r_1s_n0t_encrypt10n_my_fr13nd}"
    key = b"\x13\x37\xbe\xef\x99"
    cipher = bytes(byte ^ key[at % len(key)] for at, byte in enumerate(flag.encode()))
    answer = ck.solve(cipher, flag_format="ACME")
    assert (answer.plaintext, answer.kind, answer.file) == (flag, "flag", None)
    assert ck.decrypt(cipher, key=answer) == flag
    with pytest.warns(UserWarning, match="hexadecimal"):
        assert bytes.fromhex(ck.encrypt(flag, "xor", "0x" + key.hex())) == cipher
    picture = b"GIF89a\x01\0\x01\0\x80\0\0\xff\xff\xff\r\n"
    file = ck.solve(ck.encrypt(picture, "base64")).file
    assert (bytes(file), file.extension) == (picture, "gif")
