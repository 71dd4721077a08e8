"""Long searches: in parts, resumed, and spread over executors."""

import json
import os
import random
import signal
import string
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster

import cryptkicker as ck

PLAIN = (
    "the weather station on the northern island reports that the ice has closed the inner channel and that no supply "
    "ship can reach the landing before the end of the month so the men there will need food and fuel dropped from the "
    "air as soon as the wind allows it"
)
SECRET = ck.encrypt(PLAIN, cipher="enigma", key="B-thin,Gamma II IV I,AAAV,EJNA,AT BL DF GJ HM NW OP QY RZ VX")
# An M4 whose start and plugs are lost, which is found in a second or two.
TOLD = {"cipher": "enigma", "key": "B-thin,Gamma II IV I,AAAV,????,?", "lang": "en"}
needs_signals = pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")


@pytest.fixture
def soon_spread(monkeypatch):
    """Leaves even a small search to the executor, in several slices."""
    monkeypatch.setattr("cryptkicker._spreading.FIRST_SLICE", 0.3)
    monkeypatch.setattr("cryptkicker._spreading.AT_HOME", 1e-6)


class Scripted(Executor):
    """Runs each slice at once, unless `fault` raises for it."""

    def __init__(self, fault=lambda number: None):
        self.fault, self.slices = fault, 0

    def submit(self, work, *arguments):
        future = Future()
        self.slices += 1
        try:
            self.fault(self.slices)
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


class Workerless(Executor):
    def __init__(self):
        self.futures = []

    def submit(self, *_):
        self.futures.append(Future())
        return self.futures[-1]


def test_a_search_that_was_cut_short_goes_on_from_its_checkpoint():
    # With too little time the search does not even begin.
    answers = (ck.solve(SECRET, time=0.01 * 2**doublings, **TOLD) for doublings in range(10))
    answer = next(answer for answer in answers if answer.resume)
    assert not answer.complete
    with pytest.raises(ValueError, match="another text, key, crib, language or part"):
        ck.solve(SECRET, part="1/2", resume=answer.resume, **TOLD)
    assert ck.solve(SECRET, time=None, resume=json.loads(json.dumps(answer.resume)), **TOLD).plaintext == PLAIN


def test_a_spread_search_is_resumed_part_by_part(soon_spread):
    with ThreadPoolExecutor(2) as threads:
        answer = ck.solve(SECRET, executor=threads, parts=3, time=0.05, **TOLD)
        resume = json.loads(json.dumps(answer.resume))
        assert not answer.complete
        assert sorted(resume["parts"]) == ["1/3", "2/3", "3/3"]
        with pytest.raises(ValueError, match="another text"):
            ck.solve(SECRET[1:], executor=threads, resume=resume, **TOLD)
    with pytest.raises(ValueError, match="give one again"):
        ck.solve(SECRET, resume=resume, **TOLD)
    with ProcessPoolExecutor(2) as processes:
        answer = ck.solve(SECRET, executor=processes, time=None, resume=resume, **TOLD)
    assert (answer.plaintext, answer.complete, answer.resume) == (PLAIN, True, None)


def test_what_needs_no_long_search_is_not_spread():
    idle = Workerless()
    assert ck.solve("Wkh nhb lv xqghu wkh pdw.", executor=idle).plaintext == "The key is under the mat."
    # An Enigma is among the theories here, but the other ciphers would be tried again in every slice.
    assert not ck.solve(SECRET, executor=idle, thorough=True, time=0.7).complete
    with pytest.raises(ValueError, match="none of the reflectors"):
        ck.solve(SECRET, cipher="enigma", key="Q,?,?,?", executor=idle)
    assert not idle.futures


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"parts": 0}, "parts: give a number"),
        ({"part": "1/2"}, "one or the other"),
        ({"time": -1}, "time: give a number"),
        ({"resume": {"version": 1}}, "without an executor"),
        ({"resume": {"parts": 3}}, "damaged"),
        ({"executor": None, "parts": 2}, "for an executor"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        ck.solve(SECRET, **{"executor": Workerless(), **TOLD, **options})


def test_time_holds_though_no_worker_comes(soon_spread):
    idle = Workerless()
    answer = ck.solve(SECRET, executor=idle, parts=4, time=0.2, **TOLD)
    assert len(answer.resume["parts"]) == 4
    assert [future.cancelled() for future in idle.futures] == [True] * 4


def test_a_garbled_message_ends_the_search_once_its_key_is_found(soon_spread):
    chance = random.Random(1)
    letters = ck.encrypt(PLAIN.replace(" ", "") * 3, cipher="enigma", key="B,II IV V,BUL,BLA,AT BL DF")
    garbled = "".join(chance.choice(string.ascii_lowercase) if chance.random() < 0.27 else it for it in letters)
    # The parts without the key would go on until the time is up.
    told = {"cipher": "enigma", "key": "B,II IV V,BUL,?,?", "lang": "en"}
    answer = ck.solve(garbled, executor=Scripted(), parts=2, **told)
    assert (answer.convincing, answer.complete) == (False, True)
    assert answer.steps[0].key.endswith("AT BL DF")


def test_a_slice_that_fails_is_tried_again_but_not_for_ever(soon_spread):
    def lose(numbers):
        def fault(number):
            if number in numbers:
                raise ConnectionError("the worker is gone")

        return Scripted(fault)

    told = TOLD | {"key": "B-thin,Gamma II IV I,AAAV,EJN?,?", "parts": 1}
    assert ck.solve(SECRET, executor=lose({1, 2}), **told).plaintext == PLAIN
    with pytest.raises(ck.ExecutorError, match="the worker is gone") as failure:
        ck.solve(SECRET, executor=lose({1, 2, 3}), **told)
    assert isinstance(failure.value.__cause__, ConnectionError)


def die_once(graves, work, fields, *arguments):
    grave = graves / f"grave-{fields['part'][0]}"
    if not grave.exists():
        grave.write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.SIGKILL)
    return work(fields, *arguments)


class Deadly(Executor):
    """Kills the worker that takes the first slice of each part, so the part with the key is among those lost."""

    def __init__(self, executor, graves):
        self.executor, self.graves = executor, graves

    def submit(self, work, *arguments):
        return self.executor.submit(die_once, self.graves, work, *arguments)


@needs_signals
def test_a_broken_pool_gives_the_place_to_go_on_from(tmp_path, soon_spread):
    told = TOLD | {"key": "B-thin,Gamma II IV I,AAAV,EJN?,?"}
    with ProcessPoolExecutor(1, get_context("spawn")) as processes, pytest.raises(ck.ExecutorError) as failure:
        ck.solve(SECRET, executor=Deadly(processes, tmp_path), parts=1, **told)
    assert isinstance(failure.value.__cause__, BrokenExecutor)
    assert ck.solve(SECRET, executor=Scripted(), resume=failure.value.solution.resume, **told).plaintext == PLAIN


@needs_signals
def test_a_dask_cluster_finds_the_key_though_a_worker_is_killed(tmp_path, soon_spread):
    places = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    # Even with no dashboard, the scheduler answers HTTP, by default on a fixed port.
    places |= {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **places) as cluster, Client(cluster) as client:
        executor = Deadly(client.get_executor(), tmp_path)
        answer = ck.solve(SECRET, executor=executor, parts=2, time=None, **TOLD)
    assert (answer.plaintext, answer.convincing) == (PLAIN, True)
    assert any(int(grave.read_text()) != os.getpid() for grave in tmp_path.glob("grave-*"))
