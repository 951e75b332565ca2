"""Telling XLA to compute an array once.

XLA copies cheap arithmetic into every kernel that uses its result. That backfires where the kernel
is a gather, which runs one element at a time, or a loop over pairs, which repeats the work.
"""

import jax
from jax import lax
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir


def settled[Tree](tree: Tree) -> Tree:
    """The same values, each stored in memory before anything uses it. Unused ones cost nothing."""
    same: Tree = jax.tree.map(_settle_p.bind, tree)
    return same


_settle_p = Primitive("settle")
_settle_p.def_impl(lambda array: array)
_settle_p.def_abstract_eval(lambda array: array)
batching.defvectorized(_settle_p)
ad.deflinear2(_settle_p, lambda cotangent, _: [cotangent])
mlir.register_lowering(_settle_p, mlir.lower_fun(lax.optimization_barrier, multiple_results=False))
