"""Passes over the pairs of units that `grid` finds in reach, a pair of tiles at a time."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.kernels import bits
from swjax.kernels.fusion import settled
from swjax.kernels.grid import (
    ABSENT,
    NO_KEY,
    TILE,
    UNLIMITED_REACH,
    Boxes,
    Pairs,
    boxes_of,
    grown_boxes,
)
from swjax.kernels.tables import row, take
from swjax.kernels.worklist import Combine, Item, Update, Visitor, visit_where

# (shared values, seekers' columns, others' columns, squared distance) -> a value for each pair
PairFunction = Callable[[Any, Any, Any, Int32[Array, "other seeker"]], Any]

# Blocks of work. At a power of two, a kernel's many columns would evict each other from the cache.
_TILES_REDUCED, _TILES_SIEVED, _PAIRS_CONFIRMED = 63, 255, 528


def _evaluate_tiles(
    function: PairFunction, shared: Any, pairs: Pairs, item: Item
) -> tuple[Array, Array, Bool[Array, "other seeker"], Any]:
    own_tile, other_tile = pairs.tiles_of(item)
    seekers = jax.tree.map(lambda column: column[None, :], pairs.seekers.crowd(own_tile))
    others = jax.tree.map(lambda column: column[:, None], pairs.others.crowd(other_tile))
    distance2 = (seekers.x - others.x) ** 2 + (seekers.y - others.y) ** 2
    in_reach = (distance2 <= seekers.reach * abs(seekers.reach)) & (others.reach != ABSENT)
    values = function(settled(shared), seekers.columns, others.columns, distance2)
    return own_tile, other_tile, in_reach, values


@functools.cache
def _narrower(could_meet: PairFunction) -> Visitor:
    def visit(inputs: tuple[Any, Pairs, Boxes, Any], item: Item) -> Update:
        shared, pairs, boxes, summaries = inputs
        own_tile, other_tile = pairs.tiles_of(item)
        seekers = pairs.seekers.crowd(own_tile)
        box, summary, shared = settled((*row((boxes, summaries), other_tile), shared))
        distance2 = (seekers.x - seekers.x.clip(box.west, box.east)) ** 2
        distance2 += (seekers.y - seekers.y.clip(box.south, box.north)) ** 2
        in_reach = distance2 <= seekers.reach * abs(seekers.reach)
        stays = (in_reach & could_meet(shared, seekers.columns, summary, distance2)).any()
        return _bit_update(item.index, stays)

    return visit


def _bit_update(index: Array, is_set: Array | bool) -> Update:
    """Sets one bit of a packed mask that starts clear."""
    return Update(index >> 5, jnp.uint32(is_set) << (index & 31).astype(jnp.uint32), "add")


def narrowed(
    pairs: Pairs, could_meet: PairFunction, shared: Any, summaries: Any, culling: Bool[Array, ""]
) -> Pairs:
    """Drop the pairs of tiles in which no seeker could meet even the best case in the other's box.

    `summaries` has a row for each tile of others. It pays where the crowds are sorted and the pass
    over pairs is costly.
    """
    near, inputs = pairs.near.ravel(), (shared, pairs, boxes_of(pairs.others), summaries)
    fewer = visit_where(near, _narrower(could_meet), inputs, 0 * near, block=_TILES_SIEVED)
    return pairs._replace(near=jnp.where(culling, fewer, near).reshape(pairs.near.shape))


def _visit_edges(inputs: tuple[Pairs, Array, Boxes], item: Item) -> Update:
    pairs, spans, boxes = inputs

    def meets(tile: Array, other_tile: Array) -> Array:
        own, box = row(spans, tile), settled(row(boxes, other_tile))
        west, east, south, north = settled(own)
        is_level = (west <= box.east) & (east >= box.west)
        return jnp.any(is_level & (south <= box.north) & (north >= box.south))

    first, second = pairs.tiles_of(item)
    return _bit_update(item.index, meets(first, second) & meets(second, first))


def meeting(pairs: Pairs, culling: Bool[Array, ""]) -> Pairs:
    """Of the pairs of tiles from `grid.pair_within`, those with members in each other's boxes.

    That drops most of the pairs of a tile whose members are in two clumps, far apart.
    """
    if not pairs.is_packed:
        return pairs
    crowd, near = pairs.seekers.crowd(), pairs.near.ravel()
    reach = jnp.where(crowd.reach == ABSENT, -UNLIMITED_REACH, crowd.reach)
    spans = jnp.stack([at + way * reach for at in (crowd.x, crowd.y) for way in (-1, 1)], axis=1)
    inputs = (pairs, spans, grown_boxes(pairs.seekers))
    fewer = visit_where(near, _visit_edges, inputs, 0 * near, block=_TILES_SIEVED)
    return pairs._replace(near=jnp.where(culling, fewer, near).reshape(pairs.near.shape))


_EMPTY = {"add": 0, "min": NO_KEY}


@functools.cache
def _reducer(function: PairFunction, combine: Combine) -> Callable[[Any, Item], Update]:
    def visit(inputs: tuple[Any, Pairs], item: Item) -> Update:
        own_tile, _, in_reach, values = _evaluate_tiles(function, *inputs, item)
        reduce = jnp.sum if combine == "add" else jnp.min
        reduced = [reduce(jnp.where(in_reach, value, _EMPTY[combine]), 0) for value in values]
        return Update(own_tile, reduced, combine)

    return visit


def reduce_pairs(
    pairs: Pairs, function: PairFunction, shared: Any, combine: Combine, outputs: int = 1
) -> list[Int32[Array, " slot"]]:
    """For each seeker, the sum or the least of `outputs` integers over the others in its reach.

    With nobody in reach a sum is 0 and a least is NO_KEY.
    """
    empty = [jnp.full(pairs.seekers.shape, _EMPTY[combine], jnp.int32)] * outputs
    visitor = _reducer(function, combine)
    reduced = visit_where(pairs.near.ravel(), visitor, (shared, pairs), empty, block=_TILES_REDUCED)
    return list(pairs.seekers.in_slot_order(reduced))


@functools.cache
def _two_ended(function: PairFunction) -> Visitor:
    def visit(inputs: tuple[Any, Pairs], item: Item) -> tuple[Update, Update]:
        own_tile, other_tile, in_reach, value = _evaluate_tiles(function, *inputs, item)
        keys = jnp.where(in_reach, value, NO_KEY)
        return Update(own_tile, keys.min(0), "min"), Update(other_tile, keys.min(1), "min")

    return visit


def least_at_both_ends(
    pairs: Pairs, function: PairFunction, shared: Any
) -> tuple[Int32[Array, " slot"], Int32[Array, " slot"]]:
    """The least of an integer over the pairs in reach, for each seeker and for each other."""
    empty = tuple(
        jnp.full(tiles.shape, NO_KEY, jnp.int32) for tiles in (pairs.seekers, pairs.others)
    )
    of_seekers, of_others = visit_where(
        pairs.near.ravel(), _two_ended(function), (shared, pairs), empty, block=_TILES_REDUCED
    )
    return pairs.seekers.in_slot_order(of_seekers), pairs.others.in_slot_order(of_others)


# (inputs, seeker's slot, other's slot, wanted) -> integers for the seeker, and for the other
Confirm = Callable[[Any, Array, Array, Array], tuple[Sequence[Array], Sequence[Array]]]
Screen = Callable[[Any, Array, Array, Array], Bool[Array, ""]]  # of the same arguments
Combines = tuple[tuple[Combine, ...], tuple[Combine, ...]]


def _blank(combines: Combines, shapes: Sequence[tuple[int, ...]]) -> list[list[Array]]:
    return [
        [jnp.full(shape, _EMPTY[combine], jnp.int32) for combine in each]
        for each, shape in zip(combines, shapes, strict=True)
    ]


@functools.cache
def _sifter(
    sieve: PairFunction, screen: Screen | None, confirm: Confirm, combines: Combines, once: bool
) -> Visitor:
    def updates(places: Sequence[Array], values: Sequence[Sequence[Array]]) -> list[list[Update]]:
        return [
            [Update(place, *each) for each in zip(of_one_end, how, strict=True)]
            for place, of_one_end, how in zip(places, values, combines, strict=True)
        ]

    def pair_of(inputs: Any, item: Item) -> tuple[tuple[Array, Array], tuple[Any, ...]]:
        """Its places in the two tiles, and the arguments of a `Confirm`."""
        exact_inputs, pairs, own_tile, other_tile = inputs
        own, other = lax.div(item.index, bits.WORD), lax.rem(item.index, bits.WORD)
        seeker_slot = take(pairs.seekers.bins.order, own_tile * TILE + own)
        other_slot = take(pairs.others.bins.order, other_tile * TILE + other)
        return (own, other), (exact_inputs, seeker_slot, other_slot, item.wanted)

    def screen_pair(inputs: Any, item: Item) -> Update:
        _, arguments = pair_of(inputs, item)
        return _bit_update(item.index, screen is None or screen(*arguments))

    def visit_pair(inputs: Any, item: Item) -> list[list[Update]]:
        places, arguments = pair_of(inputs, item)
        return updates(places, confirm(*arguments))

    def visit_tiles(inputs: tuple[Any, Any, Pairs], item: Item) -> list[list[Update]]:
        shared, exact_inputs, pairs = inputs
        own_tile, other_tile, in_reach, passed = _evaluate_tiles(sieve, shared, pairs, item)
        if once:
            later = ~jnp.uint32(1) << jnp.arange(in_reach.shape[1], dtype=jnp.uint32)
            words = settled(bits.pack_axis(passed, axis=0))
            words = jnp.where(own_tile == other_tile, words & later, words) * item.wanted
        else:
            words = bits.pack_axis(in_reach & passed & item.wanted, axis=0)
        of_pairs = (exact_inputs, pairs, own_tile, other_tile)
        # In sorted crowds few pairs pass the screen, and would not fill a whole block.
        block = _PAIRS_CONFIRMED // (2 if pairs.is_packed else 1)
        if screen is not None:
            words = visit_where(words, screen_pair, of_pairs, 0 * words, block=_PAIRS_CONFIRMED)
        confirmed = visit_where(
            words,
            visit_pair,
            of_pairs,
            _blank(combines, [(size,) for size in in_reach.shape[::-1]]),
            block=block,
        )
        return updates((own_tile, other_tile), confirmed)

    return visit_tiles


def sift_pairs(
    pairs: Pairs,
    sieve: PairFunction,
    shared: Any,
    confirm: Confirm,
    inputs: Any,
    combines: Combines = (("min",), ("min",)),
    screen: Screen | None = None,
    *,
    once: bool = False,
) -> tuple[list[Int32[Array, " slot"]], list[Int32[Array, " slot"]]]:
    """The sums or the least of what `confirm` gives, for each seeker and for each other.

    The cheap `sieve` sees every pair in reach, and the costly `confirm` every pair that passes it
    and any `screen`. No pair is sampled away, so those that fail hide none that would succeed.
    `once` is for `grid.pair_within`: two members of one tile then meet in one order only, and it
    is for the sieve to judge distance and absence.
    """
    of_seekers, of_others = visit_where(
        pairs.near.ravel(),
        _sifter(sieve, screen, confirm, combines, once),
        (shared, inputs, pairs),
        _blank(combines, (pairs.seekers.shape, pairs.others.shape)),
        block=_TILES_SIEVED * (2 if pairs.is_packed and screen else 1),
    )
    return pairs.seekers.in_slot_order(of_seekers), pairs.others.in_slot_order(of_others)
