"""Where runs ran and how long they took. It decides nothing."""

import math
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class TickTimes(NamedTuple):
    """How long a tick of a whole chunk takes, averaged over each segment."""

    least_s: float = math.inf
    most_s: float = 0.0
    total_s: float = 0.0
    ticks: int = 0

    @classmethod
    def of_segment(cls, elapsed_s: float, ticks: int) -> "TickTimes":
        return cls(elapsed_s / ticks, elapsed_s / ticks, elapsed_s, ticks)


class Effort:
    """That of one call, from the moment it is made. Any thread may add to it."""

    def __init__(self) -> None:
        self.backend, self.device, self.chunk, self.compile_s = "", "", 0, 0.0
        self.tick_times = TickTimes()
        self._start_s, self._lock = time.perf_counter(), threading.Lock()

    def add(self, more: TickTimes) -> None:
        with self._lock:
            before = self.tick_times
            self.tick_times = TickTimes(
                min(before.least_s, more.least_s),
                max(before.most_s, more.most_s),
                before.total_s + more.total_s,
                before.ticks + more.ticks,
            )

    def as_attributes(self) -> dict[str, Any]:
        """So far, once a segment has run."""
        times = self.tick_times
        return {
            "backend": self.backend,
            "device": self.device,
            "compile_s": self.compile_s,
            "run_s": time.perf_counter() - self._start_s - self.compile_s,
            "chunk": self.chunk,
            "tick_min_s": times.least_s,
            "tick_mean_s": times.total_s / times.ticks,
            "tick_max_s": times.most_s,
        }


def combined(efforts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The attributes of several calls, one after another, as if of one."""
    totals = {key: sum(each[key] for each in efforts) for key in ("compile_s", "run_s")}
    return totals | {
        **{
            key: " and ".join(dict.fromkeys(e[key] for e in efforts))
            for key in ("backend", "device")
        },
        "chunk": efforts[-1]["chunk"],
        "tick_min_s": min(each["tick_min_s"] for each in efforts),
        "tick_mean_s": totals["run_s"] / sum(e["run_s"] / e["tick_mean_s"] for e in efforts),
        "tick_max_s": max(each["tick_max_s"] for each in efforts),
    }
