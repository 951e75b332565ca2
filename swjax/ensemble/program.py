"""Compiling the program of an ensemble, and keeping it."""

import contextlib
import functools
import gc
import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import platformdirs
from jax.experimental.compilation_cache import compilation_cache
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from swjax.engine.battle import Battle
from swjax.ensemble.segment import Run, Task, run_segment, start_run
from swjax.ensemble.shelf import shelved

_CACHE_BYTES = 2 << 30
_COMPILING = threading.Lock()  # a Dask worker's threads all want the same program at once

# XLA leaves AVX-512 unused unless asked. LLVM's higher levels cost time here and gain nothing.
CPU_COMPILER_OPTIONS = {"xla_cpu_prefer_vector_width": 512, "xla_backend_optimization_level": 1}


def segment_shapes(task: Task, battle: Battle, chunk: int) -> tuple[Any, ...]:
    """The arguments of `run_segment` after the task, for a chunk of runs, as shapes."""
    battle, seeds = jax.tree.map(_shape, battle), jax.ShapeDtypeStruct((chunk,), jnp.uint32)
    leaves = jax.tree.leaves(battle)
    varied = [leaves[at].update(shape=(chunk, *leaves[at].shape)) for at in task.varied]
    runs = jax.eval_shape(jax.vmap(functools.partial(start_run, task), (None, 0)), battle, seeds)
    restart, ticks = jax.ShapeDtypeStruct((chunk,), bool), jax.ShapeDtypeStruct((), jnp.int32)
    return battle, varied, runs, restart, seeds, ticks


class Program(NamedTuple):
    """`run_segment`, compiled."""

    call: jax.stages.Compiled
    runs: Run  # as shapes
    memory_bytes: int  # what one call holds on each device


def compile_segment(task: Task, battle: Battle, chunk: int, *devices: Any) -> Program:
    """For a chunk on each device, and any battle of the same shapes. It may come from a cache."""
    leaves, structure = jax.tree.flatten(battle)
    with _COMPILING:
        return _compile(task, tuple(map(_shape, leaves)), structure, chunk, devices)


def _shape(leaf: Any) -> jax.ShapeDtypeStruct:
    return jax.ShapeDtypeStruct(leaf.shape, leaf.dtype)


@functools.lru_cache(maxsize=32)
def _compile(
    task: Task, leaves: tuple[Any, ...], structure: Any, chunk: int, devices: tuple[Any, ...]
) -> Program:
    with _compiling_for(devices[0]) as options:
        shapes = segment_shapes(task, jax.tree.unflatten(structure, leaves), chunk * len(devices))
        segment, layout = functools.partial(run_segment, task), {}
        if len(devices) > 1:  # each device loops over its own runs, and they exchange nothing
            whole, by_run = shardings(devices)
            inputs = (whole, by_run, by_run, by_run, by_run, whole)
            segment = jax.shard_map(
                segment,
                mesh=whole.mesh,
                in_specs=tuple(each.spec for each in inputs),
                out_specs=by_run.spec,
                check_vma=False,
            )
            layout = {"in_shardings": inputs, "out_shardings": by_run}
        jitted = jax.jit(segment, donate_argnums=2, compiler_options=options, **layout)
        key = (task, leaves, structure, chunk)
        compiled = shelved(key, devices, lambda: jitted.lower(*shapes).compile())
    use: Any = compiled.memory_analysis()
    held = use.argument_size_in_bytes + use.output_size_in_bytes - use.alias_size_in_bytes
    return Program(compiled, shapes[2], held + use.temp_size_in_bytes)


def shardings(devices: tuple[Any, ...]) -> tuple[Any, Any]:
    """Where to put what all runs share, and what each run has for itself."""
    if len(devices) == 1:
        return devices[0], devices[0]
    mesh = Mesh(devices, ("run",))
    return NamedSharding(mesh, PartitionSpec()), NamedSharding(mesh, PartitionSpec("run"))


def compile_once(function: Callable[..., Any], *arguments: Any) -> jax.stages.Compiled:
    """Any other function for arguments of these shapes, from memory or disk if it is there."""
    leaves, structure = jax.tree.flatten(arguments)
    return _compile_function(function, tuple(map(_shape, leaves)), structure, default_device())


@functools.lru_cache(maxsize=32)
def _compile_function(
    function: Callable[..., Any], leaves: tuple[Any, ...], structure: Any, device: Any
) -> jax.stages.Compiled:
    with _compiling_for(device) as options:
        shapes = jax.tree.unflatten(structure, leaves)
        jitted = jax.jit(function, compiler_options=options)
        key = (function.__module__, function.__qualname__, leaves, structure)
        return shelved(key, (device,), lambda: jitted.lower(*shapes).compile())


def default_device() -> Any:
    """Where JAX puts a new array."""
    return jnp.zeros(()).device


@contextlib.contextmanager
def _compiling_for(device: Any) -> Iterator[dict[str, Any] | None]:
    """Gives the compiler's options."""
    with jax.default_device(device), persistent_cache(), _without_collecting():
        yield CPU_COMPILER_OPTIONS if device.platform == "cpu" else None


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """Tracing makes many objects that last, and Python would spend a fifth of it on them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextlib.contextmanager
def persistent_cache() -> Iterator[None]:
    """Use the user's compilation cache or, for this block alone, swjax's own."""
    if jax.config.values["jax_compilation_cache_dir"] is not None:
        yield
        return
    ours = {
        "jax_compilation_cache_dir": platformdirs.user_cache_dir("swjax"),
        "jax_compilation_cache_max_size": _CACHE_BYTES,
    }
    theirs = {name: jax.config.values[name] for name in ours}
    try:
        _configure_cache(ours)
        yield
    finally:
        _configure_cache(theirs)


def _configure_cache(settings: dict[str, Any]) -> None:
    for name, value in settings.items():
        jax.config.update(name, value)
    compilation_cache.reset_cache()  # JAX reads these settings only once otherwise
