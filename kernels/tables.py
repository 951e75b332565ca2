"""Tables: dataclasses of equally long arrays, which JAX treats as pytrees."""

import dataclasses
from collections.abc import Sequence
from typing import Any, Self, dataclass_transform

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
class Record:
    """Base of frozen dataclasses whose fields are the children of a pytree."""

    def __init_subclass__(cls) -> None:
        jax.tree_util.register_dataclass(dataclasses.dataclass(frozen=True)(cls))

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return dataclasses.replace(self, **changes)  # type: ignore[type-var]


class View(Record):
    """`array[prefix]`, not yet read.

    A work list hands these to its visitor in place of one battle's arrays, so that reading an
    element is one gather from the whole batch and never a copy of that battle's array.
    """

    array: Array
    prefix: tuple[Array, ...]


def take(array: Array | View, *index: Array | int) -> Array:
    """`array[index]` for indices known to be in bounds. With no index, the whole of it."""
    if isinstance(array, View):
        return take(array.array, *array.prefix, *index)
    if not index:
        return array
    flat = index[0]
    for size, position in zip(array.shape[1 : len(index)], index[1:], strict=True):
        flat = flat * size + position
    rows = lax.collapse(array, 0, len(index))
    taken: Array = _take_p.bind(rows, jnp.asarray(flat, jnp.int32))
    return taken


def _gather(rows: Array, index: Array) -> Array:
    kept_axes = tuple(range(index.ndim, index.ndim + rows.ndim - 1))
    numbers = lax.GatherDimensionNumbers(kept_axes, (0,), (0,))
    return lax.gather(
        rows, index[..., None], numbers, (1, *rows.shape[1:]), mode="promise_in_bounds"
    )


def _take_from_batch(operands: Sequence[Array], axes: Sequence[int | None]) -> tuple[Array, int]:
    """Fold the batch into the index.

    JAX's own rule would put the batch axis last when only the table has one, and the transposed
    layout would then spread through every kernel downstream.
    """
    rows, index = (
        each if axis is None else jnp.moveaxis(each, axis, 0)
        for each, axis in zip(operands, axes, strict=True)
    )
    if axes[0] is not None:
        if axes[1] is None:
            index = lax.broadcast(index, rows.shape[:1])
        index += lax.broadcasted_iota(index.dtype, index.shape, 0) * rows.shape[1]
        rows = lax.collapse(rows, 0, 2)
    return _take_p.bind(rows, index), 0


_take_p = Primitive("take")
_take_p.def_impl(_gather)
_take_p.def_abstract_eval(lambda rows, index: rows.update(shape=index.shape + rows.shape[1:]))
batching.primitive_batchers[_take_p] = _take_from_batch
ad.defjvp(_take_p, lambda tangent, _, index: _gather(tangent, index), None)
mlir.register_lowering(_take_p, mlir.lower_fun(_gather, multiple_results=False))


def shape_of(array: Array | View) -> tuple[int, ...]:
    """The shape of an array, or of what a view stands for."""
    return array.array.shape[len(array.prefix) :] if isinstance(array, View) else array.shape


def row[Tree](table: Tree, *index: Array | int) -> Tree:
    """`take` from every column. XLA drops the reads whose result nothing uses."""
    picked: Tree = jax.tree.map(
        lambda column: take(column, *index), table, is_leaf=lambda node: isinstance(node, View)
    )
    return picked


def select[Tree](condition: Array, chosen: Tree, otherwise: Tree) -> Tree:
    """`jnp.where` over two pytrees."""

    def pick(a: Array, b: Array) -> Array:
        return jnp.where(condition, a, b)

    merged: Tree = jax.tree.map(pick, chosen, otherwise)
    return merged
