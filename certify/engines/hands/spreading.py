"""Where long enumerations run: on all of this machine's cores, or in part on a Dask cluster."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from certify import cluster, progress

T = TypeVar("T")

cluster_map: ContextVar[cluster.Map | None] = ContextVar("cluster_map", default=None)


@contextmanager
def on_cluster(scheduler: str) -> Iterator[None]:
    with cluster.workers(scheduler=scheduler) as spread:
        token = cluster_map.set(spread)
        try:
            yield
        finally:
            cluster_map.reset(token)


def on_all_cores(work: Callable[[slice], T], blocks: Sequence[slice], doing: str) -> Iterator[tuple[slice, T]]:
    """In order. Threads suffice, since numpy lets go of the interpreter while it works."""
    cores = cluster.cores()
    yield blocks[0], work(blocks[0])  # alone, so that tables built on first use are built once
    with ThreadPoolExecutor(cores) as threads:
        ahead: deque[Future[T]] = deque(threads.submit(work, block) for block in blocks[1 : 1 + 2 * cores])
        for done, block in enumerate(blocks[1:], 1):
            if done + 2 * cores < len(blocks):
                ahead.append(threads.submit(work, blocks[done + 2 * cores]))
            progress.report(doing, done / len(blocks))
            yield block, ahead.popleft().result()
