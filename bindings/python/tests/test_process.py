"""Threads, signals, other processes, and the command."""

import multiprocessing
import random
import shutil
import signal
import string
import subprocess
import sys
import sysconfig
import threading
from importlib import metadata

import pytest

import cryptkicker as ck

CAESAR, PLAIN = "Wkh nhb lv xqghu wkh pdw.", "The key is under the mat."
# No search of it ends early.
GIBBERISH = "".join(random.Random(1).choices(string.ascii_uppercase, k=300))
KICKER = shutil.which("kicker", path=sysconfig.get_path("scripts"))
PATIENCE = 60


def test_other_threads_run_during_a_search():
    search = threading.Thread(target=ck.solve_many, args=([GIBBERISH] * 4,), kwargs={"time": 0.2})
    search.start()
    turns = 0
    while search.is_alive():
        search.join(0.001)
        turns += 1
    # Under a held GIL this thread would get a turn or two.
    assert turns > 20


def test_running_out_of_time_is_no_error():
    assert not ck.solve(GIBBERISH, time=0.01).complete


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_work_that_would_take_hours():
    script = f"""
import cryptkicker, os, signal, threading
# A shell's background job starts with the signal ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    cryptkicker.solve_many([{GIBBERISH!r}] * 10_000, time=None)
except KeyboardInterrupt:
    print(cryptkicker.solve({CAESAR!r}))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.stdout, ran.stderr) == (PLAIN + "\n", "")


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_it_works_in_other_processes_after_this_one_has_searched(method):
    secret = ck.encrypt("Bring the maps and tell nobody about the boat", "substitution", "QWERTYUIOPASDFGHJKLZXCVBNM")
    expected = ck.solve(secret)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(ck.solve, [secret] * 2).get(PATIENCE) == [expected] * 2
        assert pool.apply_async(ck.solve_many, [[secret] * 3]).get(PATIENCE) == [expected] * 3


def test_the_command_is_installed_with_the_programs_exit_statuses():
    def run(*arguments, text=""):
        return subprocess.run([KICKER, *arguments], input=text, capture_output=True, text=True)

    solved, refused = run("solve", text=CAESAR), run("solve", "--no-such-flag")
    assert (solved.returncode, solved.stdout) == (0, PLAIN + "\n")
    assert refused.returncode == 2
    assert "Usage: kicker solve" in refused.stderr
    assert run("--version").stdout == f"kicker {ck.__version__}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_the_command():
    with subprocess.Popen([KICKER, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE) as server:
        assert server.stdout.readline().startswith(b"http://127.0.0.1:")
        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE) == -signal.SIGINT


def test_the_wheel_has_the_models_once_with_their_licences():
    files = metadata.files("cryptkicker")
    assert len([file for file in files if (file.size or 0) > 1_000_000]) == 1
    assert any(file.match("en-words/NOTICE") for file in files)
