"""Run a function only where it is needed, from one list of work for a whole batch.

Under `vmap` a mask saves nothing, because every row is computed anyway. `visit_where` is a JAX
primitive whose batching rule instead pools the flagged items of all sides and seeds, and walks
through them in blocks. Its cost follows the number of flagged items, and it has no capacity that
could overflow. Visitors may call it again, to thin their own work further.

It is a primitive rather than a `custom_vmap` function so that a visitor is traced once, not once
for each level of `vmap`, and so that the block size follows the platform being compiled for.
"""

import dataclasses
import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.extend.core import Primitive
from jax.interpreters import batching, mlir
from jaxtyping import Bool, Int32, UInt32

from swjax.kernels import bits
from swjax.kernels.fusion import settled
from swjax.kernels.tables import Record, View, take

Combine = Literal["set", "add", "min", "max"]

# A GPU wants few large kernels. A CPU wants blocks that fit its cache and waste little at the end.
_ACCELERATOR_BLOCK_FACTOR = 512


class Update(Record):
    """What a visitor does to one output: `output.at[index].<combine>(value)`.

    Only `set` depends on order, so two items must never set the same index.
    """

    index: Array
    value: Any
    combine: Combine = dataclasses.field(default="set", metadata={"static": True})


class Item(Record):
    """The item being visited. The last block is filled up with items that are not `wanted`."""

    index: Int32[Array, ""]
    wanted: Bool[Array, ""]


Visitor = Callable[[Any, Item], Any]


def visit_where[Outputs](
    flags: Bool[Array, " item"] | UInt32[Array, " word"],
    visitor: Visitor,
    inputs: Any,
    outputs: Outputs,
    block: int = 272,
) -> Outputs:
    """Apply `visitor(inputs, item)` to every flagged item, and return the updated `outputs`.

    `flags` is a mask, or one packed by `bits.pack`. The visitor reads arrays of `inputs` with
    `take` or `row`, and must not close over traced values. It returns the structure of `outputs`
    with an `Update` in place of each array, or of each table of arrays. `block` is the number of
    items that a CPU handles at once.

    It has no derivative. `scoring.visit_scoring` is the form that has one.
    """
    size = flags.size if flags.dtype == bool else flags.size * bits.WORD
    words = bits.pack(flags) if flags.dtype == bool else flags
    input_leaves, input_tree = jax.tree.flatten(inputs)
    output_leaves, output_tree = jax.tree.flatten(outputs)
    plan = _Plan(visitor, input_tree, output_tree, ((),) * len(input_leaves), size, block)
    results = _visit_p.bind(words, *map(jnp.asarray, output_leaves + input_leaves), plan=plan)
    updated: Outputs = jax.tree.unflatten(output_tree, results)
    return updated


def unless_idle[Outputs](
    flags: Bool[Array, "..."], work: Callable[[], Outputs], idle_result: Outputs
) -> Outputs:
    """`work()`, skipped when no flag is set in any side or seed of the batch.

    Where no flag is set, `work()` must give `idle_result`, so that skipping changes nothing.
    """
    result: Outputs = lax.cond(_any_in_batch(flags), work, lambda: idle_result)
    return result


@jax.custom_batching.custom_vmap
def _any_in_batch(flags: Bool[Array, "..."]) -> Bool[Array, ""]:
    return flags.any()


# An unbatched answer keeps `cond` a branch under vmap, where otherwise both arms would run.
_any_in_batch.def_vmap(lambda _size, _batched, flags: (_any_in_batch(flags), False))


class _Plan(NamedTuple):
    visitor: Visitor
    input_tree: Any
    output_tree: Any
    # For each input, which of the batch axes it has. The flags and the outputs have them all.
    batched: tuple[tuple[bool, ...], ...]
    size: int
    block: int

    def split(self, operands: Sequence[Any]) -> tuple[list[Any], list[Any]]:
        count = self.output_tree.num_leaves
        return list(operands[:count]), list(operands[count:])


def _visit_block(
    plan: _Plan,
    batch_shape: tuple[int, ...],
    inputs: list[Array],
    outputs: list[Array],
    member: Int32[Array, " block"],
    items: Item,
) -> list[Array]:
    """Visit some items. `member` says which member of the flattened batch each belongs to."""

    def visit(member: Array, item: Item) -> list[Update]:
        place = [
            lax.rem(lax.div(member, math.prod(batch_shape[axis + 1 :])), size)
            for axis, size in enumerate(batch_shape)
        ]

        def own_part(leaf: Array, has_axis: tuple[bool, ...]) -> Array | View:
            prefix = tuple(at for at, has in zip(place, has_axis, strict=True) if has)
            if leaf.ndim == len(prefix):
                return take(leaf, *prefix)
            return View(leaf, prefix) if prefix else leaf

        leaves = map(own_part, inputs, plan.batched)
        updates = plan.visitor(jax.tree.unflatten(plan.input_tree, leaves), item)
        return [
            update.replace(value=column)
            for update in jax.tree.leaves(updates, is_leaf=lambda node: isinstance(node, Update))
            for column in jax.tree.leaves(update.value)
        ]

    def apply(output: Array, update: Update) -> Array:
        rows = lax.collapse(output, 0, len(batch_shape) + 1)
        index = member * output.shape[len(batch_shape)] + update.index
        at = rows.at[jnp.where(items.wanted, index, len(rows))]
        changed: Array = getattr(at, update.combine)(
            update.value, mode="drop", wrap_negative_indices=False
        )
        return changed.reshape(output.shape)

    updates = jax.vmap(visit)(member, items)
    return [apply(output, update) for output, update in zip(outputs, updates, strict=True)]


def _visit_flagged(words: Array, *operands: Array, plan: _Plan, block_factor: int) -> list[Array]:
    outputs, inputs = plan.split(operands)
    batch_shape = words.shape[:-1]
    block = min(plan.block * block_factor, math.prod(batch_shape) * plan.size)

    def visit_next(number: Array, outputs: list[Array]) -> list[Array]:
        rank = number * block + jnp.arange(block)
        word, bit = bits.locate(index, jnp.minimum(rank, index.count - 1))
        member = lax.div(word, words.shape[-1])
        item = lax.rem(word, words.shape[-1]) * bits.WORD + bit
        # Without the barrier XLA finds the items again inside every kernel that reads them.
        member, item = settled((member, item))
        return _visit_block(
            plan, batch_shape, inputs, outputs, member, Item(item, rank < index.count)
        )

    with jax.enable_x64(False):
        index = bits.build_index(words.ravel())
        visited: list[Array] = lax.fori_loop(0, -(-index.count // block), visit_next, outputs)
    return visited


def _visit_all(words: Array, *operands: Array, plan: _Plan) -> list[Array]:
    outputs, inputs = plan.split(operands)
    with jax.enable_x64(False):
        wanted = bits.unpack(words)[..., : plan.size].ravel()
        member, item = jnp.divmod(jnp.arange(wanted.size), plan.size)
        return _visit_block(plan, words.shape[:-1], inputs, outputs, member, Item(item, wanted))


def spelt_out(equation: Any) -> Any:
    """A `visit_where` in a jaxpr, as the jaxpr that visits every item under a mask."""
    visit = functools.partial(_visit_all, **equation.params)
    return jax.make_jaxpr(visit)(*(each.aval for each in equation.invars)).jaxpr


def _pool_batch(
    operands: Sequence[Array], axes: Sequence[int | None], *, plan: _Plan
) -> tuple[Sequence[Array], list[int]]:
    pairs = list(zip(operands, axes, strict=True))
    size = next(leaf.shape[axis] for leaf, axis in pairs if axis is not None)
    outputs, inputs = plan.split(pairs[1:])
    pooled = [
        lax.broadcast(leaf, (size,)) if axis is None else jnp.moveaxis(leaf, axis, 0)
        for leaf, axis in (pairs[0], *outputs)
    ]
    pooled += [leaf if axis is None else jnp.moveaxis(leaf, axis, 0) for leaf, axis in inputs]
    batched = tuple(
        (axis is not None, *inner) for (_, axis), inner in zip(inputs, plan.batched, strict=True)
    )
    return _visit_p.bind(*pooled, plan=plan._replace(batched=batched)), [0] * len(outputs)


def _lowering(block_factor: int) -> Any:
    return mlir.lower_fun(functools.partial(_visit_flagged, block_factor=block_factor))


_visit_p = Primitive("visit_where")
_visit_p.multiple_results = True
_visit_p.def_impl(functools.partial(_visit_flagged, block_factor=1))
_visit_p.def_abstract_eval(lambda _, *operands, plan: plan.split(operands)[0])
batching.primitive_batchers[_visit_p] = _pool_batch
mlir.register_lowering(_visit_p, _lowering(_ACCELERATOR_BLOCK_FACTOR))
mlir.register_lowering(_visit_p, _lowering(1), platform="cpu")
