"""Whole programs kept between launches of the command, which then need not trace them again.

JAX's own cache is looked up by the lowered program, and tracing and lowering are most of a second
launch. This one is looked up by shapes and by the state of swjax's files. That is sound only where
no other code can have altered swjax, so Python's users go without it.
"""

import contextlib
import contextvars
import hashlib
import os
import pickle
import platform
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax.experimental import serialize_executable

from swjax.ensemble.study.folder import write_whole

_MOST_PROGRAMS = 32
_NEWLY_COMPILED = "/jax/compilation_cache/cache_misses"
_SETTING: contextvars.ContextVar[str | None] = contextvars.ContextVar("setting", default=None)


@contextlib.contextmanager
def shelving() -> Iterator[None]:
    """Within this block, programs are kept."""
    token = _SETTING.set(_setting())
    try:
        yield
    finally:
        _SETTING.reset(token)


def _setting() -> str:
    """All that a program depends on, besides its arguments and its devices."""
    package = Path(__file__).parents[1]
    files = sorted({*package.rglob("*.py"), *(package / "kernels").rglob("*.py")})
    code = hashlib.sha256(b"".join(each.read_bytes() for each in files)).hexdigest()
    flags = sorted(each for each in os.environ.items() if each[0].startswith(("JAX_", "XLA_")))
    machine = (platform.node(), np.show_config("dicts")["SIMD Extensions"])
    return repr((code, jax.__version__, np.__version__, platform.python_version(), flags, machine))


@contextlib.contextmanager
def _events() -> Iterator[list[str]]:
    heard: list[str] = []

    def listen(event: str, **_: str | int) -> None:
        heard.append(event)

    jax.monitoring.register_event_listener(listen)
    try:
        yield heard
    finally:
        jax.monitoring.unregister_event_listener(listen)


def shelved(
    key: object, devices: tuple[Any, ...], compile_afresh: Callable[[], jax.stages.Compiled]
) -> jax.stages.Compiled:
    """The program that `key` describes. It is kept in JAX's cache, and trusted as that is."""
    setting, cache = _SETTING.get(), jax.config.values["jax_compilation_cache_dir"]
    is_local = cache and "://" not in cache
    if not (setting and is_local and jax.config.values["jax_enable_compilation_cache"]):
        return compile_afresh()
    client = devices[0].client
    hardware = [client.platform_version, *((each.id, each.device_kind) for each in devices)]
    name = hashlib.sha256(repr((setting, hardware, key)).encode()).hexdigest()
    path = Path(cache, "swjax-programs", name)
    with contextlib.suppress(OSError, pickle.UnpicklingError, EOFError):
        program, inputs, outputs = pickle.loads(path.read_bytes())
        path.touch()
        kept: jax.stages.Compiled = serialize_executable.deserialize_and_load(
            program, inputs, outputs, client, devices
        )
        return kept
    with _events() as events:
        compiled = compile_afresh()
    if _NEWLY_COMPILED not in events:
        return compiled  # XLA cannot write out again what it has read from JAX's cache
    with contextlib.suppress(OSError):  # a cache that cannot be written costs only time
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, pickle.dumps(serialize_executable.serialize(compiled)))
        newest_first = sorted(path.parent.iterdir(), key=lambda each: -each.stat().st_mtime)
        for each in newest_first[_MOST_PROGRAMS:]:
            each.unlink()
    return compiled
