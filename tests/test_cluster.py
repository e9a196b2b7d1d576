import multiprocessing
import os
import signal
import subprocess
import sys
from itertools import count, islice
from types import SimpleNamespace

import pytest

import certify
from certify import cluster, progress
from certify.api.simulations import simulate


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_map_is_lazy_and_ordered_and_leaves_no_process(jobs):
    with cluster.workers(jobs) as spread:
        assert list(islice(spread(abs, count(0, -1)), 30)) == list(range(30))
    assert not multiprocessing.active_children()


def test_a_workers_refusal_arrives_whole():
    with pytest.raises(certify.InputError) as caught, cluster.workers(2) as spread:
        list(spread(certify.loads, ["format: 1\ntitel: x"]))
    assert caught.value.diagnostic.span.line == 2


def test_a_dead_worker_is_an_error():
    with pytest.raises(certify.InputError, match="worker process died"), cluster.workers(2) as spread:
        list(spread(os._exit, [1]))


ORPHANS = """
import os, sys, time
from certify import cluster
with cluster.workers(3) as spread:
    list(spread(abs, range(9)))
    print("working", flush=True)
    list(spread(time.sleep, [600] * 2))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_busy_and_idle_workers_end_with_their_parent(ending):
    with subprocess.Popen([sys.executable, "-c", ORPHANS], stdout=subprocess.PIPE, start_new_session=True) as parent:
        assert parent.stdout.readline() == b"working\n"
        getattr(parent, ending)()
        try:
            assert parent.communicate(timeout=60)[0] == b""  # the pipe closes only once every worker has ended
        except subprocess.TimeoutExpired:
            os.killpg(parent.pid, signal.SIGKILL)
            raise


@pytest.mark.parametrize(("platform", "jobs", "started"), [("win32", None, 61), ("win32", 62, 61), ("linux", None, 96)])
def test_windows_gets_no_more_workers_than_it_allows(platform, jobs, started, monkeypatch):
    monkeypatch.setattr(cluster, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(cluster, "cores", lambda: 96)
    monkeypatch.setattr(cluster, "_processes", lambda count: count)
    assert cluster.workers(jobs) == started


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(certify.InputError, match="pip install distributed"), cluster.workers(None, "unused"):
        pass


def local_cluster(workers):
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    )


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_midway_gives_the_same_counts():
    asked, killed = {"rounds": 3_000_000, "seed": 3}, []
    with local_cluster(2) as dask:

        def lose_a_worker(doing, share):
            if doing == "simulating" and share > 0.2 and not killed:
                killed.append(dask.workers[0].pid)
                os.kill(killed[0], signal.SIGKILL)

        with progress.listening(lose_a_worker):
            spread = simulate("casino-war", scheduler=dask.scheduler_address, **asked)
    assert killed and spread.agrees
    assert spread == simulate("casino-war", jobs=1, **asked)


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["the last worker", "the scheduler"])
def test_a_cluster_that_goes_away_midway_is_an_error(lost, monkeypatch):
    with local_cluster(1) as dask:
        losses = [dask.close if lost == "the scheduler" else lambda: dask.scale(0)]

        def lose(doing, _share):
            if doing == "simulating" and losses:
                monkeypatch.setattr(cluster, "_PATIENCE", 2)
                losses.pop()()

        with progress.listening(lose), pytest.raises(certify.InputError, match="worker-lost"):
            simulate("casino-war", rounds=10**11, scheduler=dask.scheduler_address)


@pytest.mark.slow
def test_a_cluster_that_gets_no_work_is_named(caplog):
    with local_cluster(1) as dask:
        certify.analyze("lightning-craps", scheduler=dask.scheduler_address)
    assert "--scheduler has no effect" in caplog.text


@pytest.mark.slow
def test_a_cluster_without_workers_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE", 2)
    with local_cluster(0) as dask, pytest.raises(certify.InputError, match="has no worker"):
        simulate("lightning-craps", scheduler=dask.scheduler_address)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_every_process_quietly():
    command = [sys.executable, "-m", "certify", "simulate", "baccarat", "--rounds", "1000000000000", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        next(line for line in process.stderr if line.startswith("simulating"))
        os.killpg(process.pid, signal.SIGINT)
        rest = process.stderr.read()  # ends only once every worker has
    assert process.returncode == 130
    assert rest.endswith("Interrupted.\n") and "Traceback" not in rest
