"""Work lists whose draws are scored, with a gradient that visits only the flagged items."""

import functools
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from jax.custom_derivatives import SymbolicZero
from jaxtyping import Bool, Float32

from swjax.kernels.tables import View, take
from swjax.kernels.worklist import Item, Update, Visitor, visit_where

# As a Visitor, but it also returns the log-chance of what it drew for its item.
ScoringVisitor = Callable[[Any, Item], tuple[Any, Float32[Array, ""]]]


def visit_scoring[Outputs](
    flags: Bool[Array, " item"], visitor: ScoringVisitor, inputs: Any, outputs: Outputs
) -> tuple[Outputs, Float32[Array, ""]]:
    """`visit_where` for integer outputs, and the total log-chance, which `jax.grad` can follow."""
    leaves, structure = jax.tree.flatten(inputs)
    result: tuple[Outputs, Array] = _visit(visitor, structure, flags, leaves, outputs)
    return result


@functools.cache
def _summing(visitor: ScoringVisitor) -> Visitor:
    def visit(inputs: Any, item: Item) -> Any:
        updates, log_chance = visitor(inputs, item)
        return updates, Update(jnp.int32(0), log_chance, "add")

    return visit


@functools.partial(jax.custom_vjp, nondiff_argnums=(0, 1))
def _visit(
    visitor: ScoringVisitor, structure: Any, flags: Array, leaves: list[Array], outputs: Any
) -> Any:
    inputs, total = jax.tree.unflatten(structure, leaves), jnp.zeros(1, jnp.float32)
    outputs, total = visit_where(flags, _summing(visitor), inputs, (outputs, total))
    return outputs, total[0]


def _forward(visitor: ScoringVisitor, structure: Any, *primals: Any) -> Any:
    flags, leaves, outputs = jax.custom_derivatives.custom_vjp_primal_tree_values(primals)
    # A dict's keys are static, so they can tell the backward pass what is being differentiated.
    moving = {
        at: None
        for at, leaf in enumerate(primals[1])
        if leaf.perturbed and leaf.value.dtype == jnp.float32
    }
    return _visit(visitor, structure, flags, leaves, outputs), (flags, leaves, moving)


@functools.cache
def _differentiating(visitor: ScoringVisitor, structure: Any, moving: tuple[int, ...]) -> Visitor:
    def visit(leaves: list[Array | View], item: Item) -> Update:
        def log_chance(values: dict[int, Array]) -> Array:
            changed = [values.get(at, leaf) for at, leaf in enumerate(leaves)]
            return visitor(jax.tree.unflatten(structure, changed), item)[1]

        _, pull_back = jax.vjp(log_chance, {at: take(leaves[at]) for at in moving})
        with jax.enable_x64(True):  # the way back leads through the float64 formulas
            return Update(jnp.int32(0), pull_back(jnp.float32(1))[0], "add")

    return visit


def _backward(visitor: ScoringVisitor, structure: Any, saved: Any, cotangents: Any) -> Any:
    (flags, leaves, moving), weight = saved, cotangents[1]
    if isinstance(weight, SymbolicZero) or not moving:
        return None, None, None
    zeros = {at: jnp.zeros((1, *leaves[at].shape), jnp.float32) for at in moving}
    sums = visit_where(flags, _differentiating(visitor, structure, tuple(moving)), leaves, zeros)
    return None, [weight * sums[at][0] if at in moving else None for at in range(len(leaves))], None


_visit.defvjp(_forward, _backward, symbolic_zeros=True)
