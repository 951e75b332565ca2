"""How many runs to advance at once, on which device."""

import math
import os
from typing import Any, NamedTuple

import psutil

from swjax.engine.battle import Battle
from swjax.ensemble.program import Program, compile_segment, default_device
from swjax.ensemble.segment import Task
from swjax.kernels.grid import MOST_SLOTS_UNSORTED
from swjax.scenario.errors import InputError

# Slots in a chunk: what keeps a CPU core's work in its cache, and what keeps a GPU busy.
_CPU_SLOTS, _ACCELERATOR_SLOTS = 1 << 15, 1 << 22
_MEMORY_SHARE = 0.8  # of what is free


class Plan(NamedTuple):
    """Each of `lanes` threads keeps a chunk of runs going through the same program."""

    device: Any
    chunk: int
    lanes: int
    program: Program


def plan_runs(task: Task, battle: Battle, runs: int, chunk: int | None) -> Plan:
    """Choose sizes that fit the free memory of JAX's default device, and compile for them.

    XLA spreads one small kernel over CPU cores poorly, so there each core gets a lane of its own.
    """
    device = default_device()
    lanes = min(_cores(), runs) if device.platform == "cpu" else 1
    size = min(chunk, runs) if chunk else _bucket(battle, math.ceil(runs / lanes))
    while True:
        program = compile_segment(task, battle, size, device)
        needed, free = program.memory_bytes, int(_MEMORY_SHARE * free_bytes(device))
        if needed <= free:
            return Plan(device, size, min(lanes, free // needed), program)
        if chunk or size == 1:
            raise InputError(
                f"{size:,} runs at once need {needed / 1e9:.2g} GB, and {free / 1e9:.2g} GB is"
                f" free; use {'a smaller chunk' if size > 1 else 'fewer units'}"
            )
        size = max(size >> math.ceil(math.log2(needed / free)), 1)


def best_chunk(battle: Battle) -> int:
    """The runs to advance together on the default device, given enough of them."""
    slots = _CPU_SLOTS if default_device().platform == "cpu" else _ACCELERATOR_SLOTS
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_bytes(device: Any = None) -> int:
    """The memory free on a device, or on the host."""
    stats = device and device.memory_stats()
    if not stats:
        return int(psutil.virtual_memory().available)
    return int(stats["bytes_limit"] - stats["bytes_in_use"])


def describe(device: Any) -> str:
    """The device, for people."""
    if device.platform == "cpu":
        return f"CPU, {_cores()} core{'s' * (_cores() > 1)}"
    return str(device.device_kind)
