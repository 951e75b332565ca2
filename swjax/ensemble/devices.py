"""How many runs to advance at once, on which devices."""

import math
import os
from typing import Any, NamedTuple

import psutil

from swjax.engine.battle import Battle
from swjax.ensemble.placement import local_devices
from swjax.ensemble.program import Program, compile_segment
from swjax.ensemble.segment import Task
from swjax.kernels.grid import MOST_SLOTS_UNSORTED
from swjax.scenario.errors import InputError

# Slots in a chunk: what keeps a CPU core's work in its cache, and what keeps a GPU busy.
_CPU_SLOTS, _ACCELERATOR_SLOTS = 1 << 15, 1 << 22
_MEMORY_SHARE = 0.8  # of what is free


class Plan(NamedTuple):
    """Each of `lanes` threads keeps a chunk of runs going on every device, in one program."""

    devices: tuple[Any, ...]
    chunk: int
    lanes: int
    program: Program

    @property
    def places(self) -> int:
        """The runs of one lane."""
        return self.chunk * len(self.devices)


def plan_runs(
    task: Task, battle: Battle, runs: int, chunk: int | None, cores: int | None = None
) -> Plan:
    """Choose sizes that fit the devices' free memory, and compile for them.

    XLA spreads one small kernel over CPU cores poorly, so there each core gets a lane of its own.
    """
    devices = tuple(local_devices()[:runs])
    each, on_cpu = math.ceil(runs / len(devices)), devices[0].platform == "cpu"
    lanes = min(math.ceil((cores or own_cores()) / len(devices)), each) if on_cpu else 1
    size = min(chunk, each) if chunk else _bucket(battle, math.ceil(each / lanes))
    while True:
        program = compile_segment(task, battle, size, *devices)
        needed = program.memory_bytes * (len(devices) if on_cpu else 1)  # which share the host's
        free = int(_MEMORY_SHARE * min(map(free_bytes, devices)))
        if needed <= free:
            return Plan(devices, size, min(lanes, free // needed), program)
        if size == 1:
            raise InputError(
                f"one run needs {needed / 1e9:.2g} GB, and {free / 1e9:.2g} GB is free;"
                " use fewer units"
            )
        size = max(size >> math.ceil(math.log2(needed / max(free, 1))), 1)


def best_chunk(battle: Battle) -> int:
    """The runs to advance together on one device, given enough of them."""
    slots = _CPU_SLOTS if local_devices()[0].platform == "cpu" else _ACCELERATOR_SLOTS
    return max(slots // battle.forces.roster.real.size, 1)


def _bucket(battle: Battle, wanted: int) -> int:
    """The power of two under the best chunk, over a power of four: few sizes, few compilations.

    In a large battle empty places cost more than compiling does, so any power of two will do.
    """
    size = 1 << best_chunk(battle).bit_length() - 1
    if battle.forces.roster.real.shape[1] > MOST_SLOTS_UNSORTED:
        return min(size, 1 << (wanted - 1).bit_length())
    while size > 2 * wanted:
        size //= 4
    return max(size, 1)


def own_cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_bytes(device: Any = None) -> int:
    """The memory free on a device, or on the host."""
    stats = device and device.memory_stats()
    if not stats:
        return int(psutil.virtual_memory().available)
    return int(stats["bytes_limit"] - stats["bytes_in_use"])


def describe(devices: tuple[Any, ...], cores: int | None = None) -> str:
    """For people."""
    name, cores = devices[0].device_kind, cores or own_cores()
    if devices[0].platform == "cpu":
        name = f"CPU, {cores} core{'s' * (cores > 1)}"
    return f"{name}, {len(devices)} devices" if len(devices) > 1 else str(name)
