"""Choosing where runs go: to this machine's devices, or to a Dask cluster."""

import contextlib
import contextvars
from collections.abc import Iterator
from typing import Any, NamedTuple

import jax

from swjax.scenario.errors import InputError, quoted, unknown

KINDS = ("cpu", "gpu")

_HOW_TO_GET_A_GPU = (
    "For an NVIDIA card, install the CUDA build with: pip install 'swjax[cuda]'. Then check that"
    " nvidia-smi lists the card, and that JAX_PLATFORMS and CUDA_VISIBLE_DEVICES do not hide it"
)


class Cluster(NamedTuple):
    client: Any  # a distributed.Client
    device: str | None  # the kind that its workers must use


CLUSTER: contextvars.ContextVar[Cluster | None] = contextvars.ContextVar("cluster", default=None)


@contextlib.contextmanager
def running_on(device: str | None = None, client: Any = None) -> Iterator[None]:
    """Within this block, runs use every "cpu" or "gpu" device, or the workers of a Dask `client`.

    `client` may be a scheduler's address, and `device` is then asked of the workers. Whatever is
    left out stays as it was: at first, all the devices of JAX's default kind.
    """
    kind = device.lower() if isinstance(device, str) else device
    if kind not in (None, *KINDS):
        raise InputError(unknown("device", device, KINDS))
    outer = CLUSTER.get()
    with contextlib.ExitStack() as stack:
        if isinstance(client, str):
            client = stack.enter_context(_connected(client))
        if client is not None or (outer and kind):
            cluster = Cluster(client or (outer and outer.client), kind or (outer and outer.device))
            stack.callback(CLUSTER.reset, CLUSTER.set(cluster))
        elif kind:
            stack.enter_context(jax.default_device(kind))
        local_devices()
        yield


def local_devices() -> list[Any]:
    """All those of JAX's default kind, unless `jax.default_device` has picked one."""
    chosen = jax.config.values["jax_default_device"]
    if not (chosen is None or isinstance(chosen, str)):
        return [chosen]
    try:
        return list(jax.local_devices(backend=chosen))
    except (RuntimeError, AssertionError):  # JAX asserts, if JAX_PLATFORMS leaves it no backend
        if chosen == "cpu":
            raise InputError("JAX_PLATFORMS leaves out the CPU; add cpu to it") from None
        raise InputError(f"a GPU was asked for, and JAX finds none. {_HOW_TO_GET_A_GPU}") from None


def _connected(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError("a cluster needs Dask: pip install 'swjax[cluster]'") from None
    try:
        return distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"no Dask scheduler answers at {quoted(address)} ({error});"
            " give the address that it printed, such as tcp://HOST:8786"
        ) from None
