"""An ordered `map` over this machine's cores, or over the workers of a Dask cluster."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import partial
from typing import Any, Protocol, TypeVar

from certify import cautions, progress
from certify.diagnostics import InputError, Source

T = TypeVar("T")
R = TypeVar("R")

_AHEAD = 4  # tasks in hand for each worker: enough to keep it busy, and memory constant
_PATIENCE = 10  # seconds, for a scheduler to answer and to have a worker
_MOST_ON_WINDOWS = 61  # processes in a pool


class Map(Protocol):
    def __call__(self, function: Callable[[T], R], items: Iterable[T], /) -> Iterator[R]: ...


cluster_map: ContextVar[Map | None] = ContextVar("cluster_map", default=None)  # for work that is worth sending


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def workers(jobs: int | None = None, scheduler: str | None = None) -> AbstractContextManager[Map]:
    """Gives a lazy `map`. The function, the items and the results must pickle. Leaving drops unfinished work.

    `jobs` is the number of local processes, by default one for each core; with 1 the work is done in this process.
    """
    if scheduler is not None and jobs is not None:
        raise InputError("bad-setting", "give either --jobs or --scheduler", None, "a cluster uses all of its workers")
    if jobs is not None and jobs < 1:
        raise InputError("bad-setting", "--jobs must be 1 or more")
    if scheduler is not None:
        return _dask(scheduler)
    count = min(jobs or cores(), 4 * cores())
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    return _processes(count) if count > 1 else nullcontext(map)


@contextmanager
def on_cluster(scheduler: str) -> Iterator[None]:
    with workers(scheduler=scheduler) as spread:
        token = cluster_map.set(spread)
        try:
            yield
        finally:
            cluster_map.reset(token)


def on_all_cores(work: Callable[[slice], T], blocks: Sequence[slice], doing: str) -> Iterator[tuple[slice, T]]:
    """In order. Threads suffice, since numpy lets go of the interpreter while it works."""
    from concurrent.futures import Future, ThreadPoolExecutor

    count = cores()
    yield blocks[0], work(blocks[0])  # alone, so that tables built on first use are built once
    with ThreadPoolExecutor(count) as threads:
        ahead: deque[Future[T]] = deque(threads.submit(work, block) for block in blocks[1 : 1 + 2 * count])
        for done, block in enumerate(blocks[1:], 1):
            if done + 2 * count < len(blocks):
                ahead.append(threads.submit(work, blocks[done + 2 * count]))
            progress.report(doing, done / len(blocks))
            yield block, ahead.popleft().result()


def _in_order(
    submit: Callable[..., Any],
    result: Callable[[Any], Any],
    width: Callable[[], int],
    function: Callable[[T], R],
    items: Iterable[T],
) -> Iterator[R]:
    futures: deque[Any] = deque()
    for item in items:
        futures.append(submit(function, item))
        while len(futures) >= _AHEAD * width():
            yield result(futures.popleft())
    while futures:
        yield result(futures.popleft())


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent. It ends when that does, since a parent that is killed cannot stop it."""
    import multiprocessing

    def end_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()


@contextmanager
def _processes(count: int) -> Iterator[Map]:
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A forked worker starts with all that this process has solved. Only Linux forks safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, context, _follow_parent) as pool:
        try:
            yield partial(_in_order, pool.submit, Future.result, lambda: count)
        except BrokenProcessPool:
            raise InputError("worker-lost", "a worker process died", None, "if memory ran out, lower --jobs") from None
        finally:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()  # a forked worker has its parent's handler for SIGTERM


@contextmanager
def _dask(address: str) -> Iterator[Map]:
    span = Source("--scheduler", address).span
    try:
        import distributed
    except ImportError:
        hint = "run: pip install distributed"
        raise InputError("missing-extra", "--scheduler needs Dask, which is not installed", None, hint) from None
    dask: Any = distributed
    if ":" not in address:  # Dask would start a cluster of its own, or guess a port
        raise InputError("no-cluster", "this is not a scheduler's address", span, "write tcp://HOST:PORT")
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError("no-cluster", f"no Dask scheduler can be reached here: {error}", span) from None
    used = False

    def await_worker(code: str, message: str) -> None:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except dask.TimeoutError:
            raise InputError(code, message, span, "start one with `dask worker`") from None

    def result(future: Any) -> Any:
        """The scheduler gives the tasks of a lost worker to another. If there is none, it waits for ever."""
        nonlocal used
        used = True
        while True:
            try:
                return future.result(timeout=1)
            except dask.TimeoutError:
                await_worker("worker-lost", "this cluster has lost its last worker")

    with client:
        try:
            await_worker("no-cluster", "this cluster has no worker")
            submit = partial(client.submit, pure=False)
            yield partial(_in_order, submit, result, lambda: sum(client.nthreads().values()) or 1)
        except Exception as error:
            # Without its scheduler a client fails in many ways, by what it was doing.
            lost = (dask.KilledWorker, dask.CancelledError, dask.comm.CommClosedError, ImportError)
            if isinstance(error, InputError) or (client.status == "running" and not isinstance(error, lost)):
                raise
            hint = "the scheduler must stay up, and each worker needs this version of certify"
            raise InputError("worker-lost", f"the cluster could not finish the work: {error}", span, hint) from None
    if not used:
        cautions.warn("no-effect", "--scheduler has no effect: no step of this work was one to send to a cluster")
