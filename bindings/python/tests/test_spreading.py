"""Long searches: in parts, resumed, and spread over executors."""

import json
import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import cryptkicker as ck

PLAIN = (
    "the weather station on the northern island reports that the ice has closed the inner channel and that no supply "
    "ship can reach the landing before the end of the month so the men there will need food and fuel dropped from the "
    "air as soon as the wind allows it"
)
SECRET = ck.encrypt(PLAIN, cipher="enigma", key="B-thin,Gamma II IV I,AAAV,YJNA,AT BL DF GJ HM NW OP QY RZ VX")
# An M4 whose start and plugs are lost, which takes some seconds.
TOLD = {"cipher": "enigma", "key": "B-thin,Gamma II IV I,AAAV,????,?", "lang": "en"}


def test_a_search_that_was_cut_short_goes_on_from_its_checkpoint():
    answer = ck.solve(SECRET, time=0.2, **TOLD)
    assert not answer.complete
    with pytest.raises(ValueError, match="another text, key, crib, language or part"):
        ck.solve(SECRET, part="1/2", resume=answer.resume, **TOLD)
    assert ck.solve(SECRET, time=None, resume=json.loads(json.dumps(answer.resume)), **TOLD).plaintext == PLAIN


def test_a_spread_search_is_resumed_part_by_part():
    with ThreadPoolExecutor(2) as threads:
        answer = ck.solve(SECRET, executor=threads, parts=3, time=0.3, **TOLD)
    assert not answer.complete
    assert sorted(answer.resume["parts"]) == ["1/3", "2/3", "3/3"]
    with ProcessPoolExecutor(2) as processes:
        assert ck.solve(SECRET, executor=processes, time=None, resume=answer.resume, **TOLD).plaintext == PLAIN


def test_what_needs_no_long_search_is_not_spread():
    # This one can run nothing.
    idle = Executor()
    assert ck.solve("Wkh nhb lv xqghu wkh pdw.", executor=idle).plaintext == "The key is under the mat."
    with pytest.raises(ValueError, match="none of the reflectors"):
        ck.solve(SECRET, cipher="enigma", key="Q,?,?,?", executor=idle)


def die_once(grave, work, *arguments):
    if not grave.exists():
        grave.write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.SIGKILL)
    return work(*arguments)


class Deadly(Executor):
    """Kills the worker that takes the first slice."""

    def __init__(self, executor, grave):
        self.executor, self.grave = executor, grave

    def submit(self, work, *arguments):
        return self.executor.submit(die_once, self.grave, work, *arguments)


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
def test_a_dask_cluster_finds_the_key_though_a_worker_is_killed(tmp_path):
    places = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **places) as cluster, Client(cluster) as client:
        executor = Deadly(client.get_executor(), tmp_path / "grave")
        answer = ck.solve(SECRET, executor=executor, parts=2, time=None, **TOLD)
    assert (answer.plaintext, answer.convincing) == (PLAIN, True)
    assert int((tmp_path / "grave").read_text()) != os.getpid()
