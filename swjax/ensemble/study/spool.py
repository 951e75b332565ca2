"""Saving finished runs in the background, in parts that are neither tiny nor long in coming."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from typing import Any

import jax

from swjax.ensemble.lanes import joined

PART_BYTES = 16 << 20  # of runs in memory, which are then saved at once
# A crash loses the runs that ended in the last tenth of the time so far, within these bounds.
LEAST_WAIT_S, MOST_WAIT_S = 5.0, 60.0


class _Spool:
    def __init__(self) -> None:
        self._waiting: list[tuple[Any, ...]] = []
        self._bytes, self._closed, self._changed = 0, False, threading.Condition()

    def add(self, rows: tuple[Any, ...]) -> bool:
        """Wait for room. False if nothing more will be saved."""
        with self._changed:
            self._changed.wait_for(lambda: self._bytes < PART_BYTES or self._closed)
            self._waiting.append(rows)
            self._bytes += sum(leaf.nbytes for leaf in jax.tree.leaves(rows))
            if self._bytes >= PART_BYTES:
                self._changed.notify_all()
            return not self._closed

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def drain(self, save: Callable[..., None]) -> None:
        start_s, is_last = time.monotonic(), False
        while not is_last:
            wait_s = min(max((time.monotonic() - start_s) / 10, LEAST_WAIT_S), MOST_WAIT_S)
            with self._changed:
                self._changed.wait_for(lambda: self._bytes >= PART_BYTES or self._closed, wait_s)
                taken, self._waiting, self._bytes, is_last = self._waiting, [], 0, self._closed
                self._changed.notify_all()
            if taken:
                save(*joined(taken))


@contextlib.contextmanager
def spooled(save: Callable[..., None]) -> Iterator[Callable[..., None]]:
    """A collector of pytrees of arrays by run, which `save` gets joined together.

    What has been collected is saved however the block ends. If saving fails, collecting does too.
    """
    spool = _Spool()
    with futures.ThreadPoolExecutor(1) as pool:
        saving = pool.submit(spool.drain, save)
        saving.add_done_callback(lambda _: spool.close())

        def collect(*rows: Any) -> None:
            if not spool.add(rows):
                saving.result()

        try:
            yield collect
        finally:
            spool.close()
    saving.result()
