"""Names and breaks classical ciphers, offline.

>>> import cryptkicker
>>> answer = cryptkicker.solve("Wkh nhb lv xqghu wkh pdw.")
>>> answer.plaintext, answer.steps[0].name, answer.steps[0].key
('The key is under the mat.', 'caesar', '3')

A text is a `str`, or `bytes` as a file holds them. Bad input raises `ValueError`, with the cause and the
remedy. Every call lets other threads run, and stops at Ctrl-C.
"""

from ._breaking import analyze, exact, hint, score, solve, solve_many
from ._keys import ciphers, decrypt, encrypt, make
from ._native import VERSION as __version__
from ._pictures import transcribe
from ._spreading import ExecutorError
from .results import Analysis, Cipher, Decoding, Hint, Paper, Puzzle, Score, Solution, Step

__all__ = [
    "Analysis",
    "Cipher",
    "Decoding",
    "ExecutorError",
    "Hint",
    "Paper",
    "Puzzle",
    "Score",
    "Solution",
    "Step",
    "__version__",
    "analyze",
    "ciphers",
    "decrypt",
    "encrypt",
    "exact",
    "hint",
    "make",
    "score",
    "solve",
    "solve_many",
    "transcribe",
]
