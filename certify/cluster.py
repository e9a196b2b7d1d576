"""An ordered `map` over this machine's cores, or over the workers of a Dask cluster."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, Protocol, TypeVar

from certify.diagnostics import InputError, Source

T = TypeVar("T")
R = TypeVar("R")

_AHEAD = 4  # tasks in hand for each worker: enough to keep it busy, and memory constant
_PATIENCE = 10  # seconds, for a scheduler to answer and to have a worker


class Map(Protocol):
    def __call__(self, function: Callable[[T], R], items: Iterable[T], /) -> Iterator[R]: ...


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
    return _processes(count) if count > 1 else nullcontext(map)


def _in_order(
    submit: Callable[..., Any], width: Callable[[], int], function: Callable[[T], R], items: Iterable[T]
) -> Iterator[R]:
    futures: deque[Any] = deque()
    for item in items:
        futures.append(submit(function, item))
        while len(futures) >= _AHEAD * width():
            yield futures.popleft().result()
    while futures:
        yield futures.popleft().result()


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _processes(count: int) -> Iterator[Map]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A forked worker starts with all that this process has solved. Only Linux forks safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, context, _leave_interrupts_to_parent) as pool:
        try:
            yield partial(_in_order, pool.submit, lambda: count)
        except BrokenProcessPool:
            raise InputError("worker-lost", "a worker process died", None, "if memory ran out, lower --jobs") from None
        finally:
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()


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
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise InputError("no-cluster", "this cluster has no worker", span, "start one with `dask worker`") from None
        try:
            # The scheduler gives the tasks of a lost worker to another.
            yield partial(_in_order, partial(client.submit, pure=False), lambda: sum(client.nthreads().values()) or 1)
        except (dask.KilledWorker, dask.CancelledError, dask.comm.CommClosedError, ImportError) as error:
            hint = "the scheduler must stay up, and each worker needs this version of certify"
            raise InputError("worker-lost", f"the cluster could not finish the work: {error}", span, hint) from None
