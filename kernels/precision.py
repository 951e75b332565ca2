"""The arithmetic that gives the same bits on every device.

State is held in 32-bit integers and parameters in float32. Formulas run in float64, where devices
differ only in the last bit, and reach the state through a random draw. The one float32 operation
allowed elsewhere is a lone multiplication, which IEEE 754 rounds the same way everywhere.
"""

import functools
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import ArrayLike
from jaxtyping import Float32, Float64, Int32


def formula[**Arguments, Result](
    function: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """Run an elementwise function in float64, whatever the user's global setting.

    Every float32 argument is widened, inside pytrees too. Integers stay as they are, and JAX
    divides two int32 in float32, so `widen` one of them first.
    """

    def widen_floats(leaf: Any) -> Any:
        return widen(leaf) if getattr(leaf, "dtype", None) == jnp.float32 else leaf

    @functools.wraps(function)
    def in_float64(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with jax.enable_x64(True):
            args, kwargs = jax.tree.map(widen_floats, (args, kwargs))
            return function(*args, **kwargs)

    return in_float64


def widen(value: ArrayLike) -> Float64[Array, "..."]:
    """Convert to float64, inside a `formula`."""
    return lax.convert_element_type(value, jnp.float64)


def narrow(value: Float64[Array, "..."]) -> Float32[Array, "..."]:
    """Round a formula's result to float32, in a way that XLA may not optimise away."""
    return lax.reduce_precision(value, exponent_bits=8, mantissa_bits=23).astype(jnp.float32)


def narrowed[Result](tree: Result) -> Result:
    """`narrow` for every array of a pytree."""
    rounded: Result = jax.tree.map(narrow, tree)
    return rounded


def scaled(value: ArrayLike, factor: ArrayLike, limit: int = 1 << 30) -> Int32[Array, "..."]:
    """The integer nearest to `value * factor`, held within +-`limit`. Infinity is allowed."""
    product = jnp.asarray(value, jnp.float32) * jnp.asarray(factor, jnp.float32)
    return jnp.rint(jnp.clip(product, -limit, limit)).astype(jnp.int32)


LOG_STEPS_PER_DOUBLING = 128


def log_steps(value: ArrayLike) -> Int32[Array, "..."]:
    """A rising integer stand-in for 128 log2(value), within 12 steps of it, for value >= 1.

    These are the exponent and the first seven mantissa bits of the value as a float32.
    """
    bits = lax.bitcast_convert_type(jnp.asarray(value, jnp.float32), jnp.int32)
    return (bits >> 16) - 127 * LOG_STEPS_PER_DOUBLING
