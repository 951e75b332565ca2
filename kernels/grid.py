"""Pairs of units within reach of each other, found by grid binning.

Units are ordered by grid cell along a Z curve, and that order is cut into tiles. Only pairs of
tiles whose bounding boxes are in reach are visited. The boxes come from current positions, so a
stale order costs time but never changes a result, and a tile has no capacity to overflow.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.kernels import bits
from swjax.kernels.fusion import settled
from swjax.kernels.tables import Record, row, shape_of, take
from swjax.kernels.worklist import Combine, Item, Update, Visitor, visit_where

TILE = bits.WORD
MAX_COORDINATE = (1 << 15) - 1  # so that a squared distance fits int32
UNLIMITED_REACH = 46_340  # the longest diagonal, and the largest int32 square root
ABSENT = -1  # the reach of a unit that takes no part
NO_KEY = (1 << 31) - 1

# Up to here the few tiles are cut from the slots as they are, which keeps groups together anyway.
MOST_SLOTS_UNSORTED = 256

_CELL_BITS = 5

# Blocks of work. At a power of two, a kernel's many columns would evict each other from the cache.
_TILES_REDUCED, _TILES_SIEVED, _PAIRS_CONFIRMED = 63, 255, 528


class Bins(Record):
    """An order of slots, and each slot's place in it."""

    order: Int32[Array, " slot"]
    place: Int32[Array, " slot"]


class Crowd(Record):
    """One end of the pairs: positions from 0 to MAX_COORDINATE, and any other columns.

    A seeker pairs with every other at or within its `reach`. Others take part unless theirs is
    ABSENT.
    """

    x: Int32[Array, " slot"]
    y: Int32[Array, " slot"]
    reach: Int32[Array, " slot"]
    columns: Any


def crowd_of(x: Array, y: Array, present: Bool[Array, " slot"], columns: Any) -> Crowd:
    """A crowd to be sought."""
    return Crowd(x, y, jnp.where(present, 0, ABSENT), columns)


# (shared values, seekers' columns, others' columns, squared distance) -> a value for each pair
PairFunction = Callable[[Any, Any, Any, Int32[Array, "other seeker"]], Any]


def bin_by_cell(
    x: Int32[Array, " slot"], y: Int32[Array, " slot"], tier: Int32[Array, " slot"]
) -> Bins:
    """Order the slots by tier, from 0 to 7, and then by cell.

    Tiers keep apart those that would spoil each other's tiles: the absent, and the far-reaching.
    """
    cell = tier << 2 * (15 - _CELL_BITS)
    for place, bit in enumerate(range(_CELL_BITS, 15)):
        cell |= (((x >> bit) & 1) << 2 * place) | (((y >> bit) & 1) << 2 * place + 1)
    slots = jnp.arange(x.size)
    order = lax.sort_key_val(cell, slots)[1]
    return Bins(order, jnp.zeros_like(slots).at[order].set(slots, unique_indices=True))


def unsorted(slots: int) -> Bins:
    """The slots as they stand."""
    return Bins(jnp.arange(slots), jnp.arange(slots))


class Pairs(NamedTuple):
    """Two crowds as [tile, member] arrays, and which pairs of tiles to visit."""

    seekers: Crowd
    others: Crowd
    seeker_bins: Bins
    other_bins: Bins
    near: Bool[Array, "tile tile"]


def pair_up(
    seekers: Crowd, seeker_bins: Bins, others: Crowd, other_bins: Bins, culling: Bool[Array, ""]
) -> Pairs:
    """Tile two crowds. Without `culling` every pair of tiles is visited."""
    seekers, others = _tiled(seekers, seeker_bins), _tiled(others, other_bins)

    def gap(own: Array, other: Array) -> Array:
        (own_low, own_high), (low, high) = _extent(own, seekers), _extent(other, others)
        return jnp.maximum(low[None] - own_high[:, None], own_low[:, None] - high[None]).clip(0)

    reach = seekers.reach.max(1)[:, None]
    near = gap(seekers.x, others.x) ** 2 + gap(seekers.y, others.y) ** 2 <= reach**2
    near &= (reach != ABSENT) & (others.reach.max(1)[None] != ABSENT)
    return Pairs(seekers, others, seeker_bins, other_bins, near | ~culling)


def _tiled(crowd: Crowd, bins: Bins) -> Crowd:
    if bins.order.size > MOST_SLOTS_UNSORTED:
        crowd = row(settled(crowd), bins.order)
    tiled: Crowd = jax.tree.map(lambda column: column.reshape(-1, min(TILE, column.size)), crowd)
    return settled(tiled)


def _extent(coordinate: Array, crowd: Crowd) -> tuple[Array, Array]:
    present = crowd.reach != ABSENT
    low = jnp.where(present, coordinate, MAX_COORDINATE).min(1)
    return low, jnp.where(present, coordinate, 0).max(1)


def _in_slot_order(tiles: Any, bins: Bins) -> Any:
    columns = jax.tree.map(jnp.ravel, tiles)
    return row(columns, bins.place) if bins.place.size > MOST_SLOTS_UNSORTED else columns


def _evaluate_tiles(
    function: PairFunction, shared: Any, pairs: Pairs, item: Item
) -> tuple[Array, Array, Bool[Array, "other seeker"], Any]:
    tiles = shape_of(pairs.near)[1]
    own_tile, other_tile = lax.div(item.index, tiles), lax.rem(item.index, tiles)
    # The barrier keeps XLA from repeating the gathers inside the loop over pairs.
    seekers, others, shared = settled(
        (row(pairs.seekers, own_tile), row(pairs.others, other_tile), shared)
    )
    seekers = jax.tree.map(lambda column: column[None, :], seekers)
    others = jax.tree.map(lambda column: column[:, None], others)
    distance2 = (seekers.x - others.x) ** 2 + (seekers.y - others.y) ** 2
    in_reach = (distance2 <= seekers.reach * abs(seekers.reach)) & (others.reach != ABSENT)
    values = function(shared, seekers.columns, others.columns, distance2)
    return own_tile, other_tile, in_reach, values


@functools.cache
def _narrower(could_meet: PairFunction) -> Visitor:
    def visit(inputs: tuple[Any, Crowd, tuple[Array, ...], Any], item: Item) -> Update:
        shared, tiled, boxes, summaries = inputs
        own_tile, other_tile = (
            divide(item.index, shape_of(boxes[0])[0]) for divide in (lax.div, lax.rem)
        )
        seekers, (west, east, south, north), summary, shared = settled(
            (row(tiled, own_tile), row(boxes, other_tile), row(summaries, other_tile), shared)
        )
        distance2 = (seekers.x - seekers.x.clip(west, east)) ** 2
        distance2 += (seekers.y - seekers.y.clip(south, north)) ** 2
        in_reach = distance2 <= seekers.reach * abs(seekers.reach)
        return Update(
            item.index, (in_reach & could_meet(shared, seekers.columns, summary, distance2)).any()
        )

    return visit


def narrowed(pairs: Pairs, could_meet: PairFunction, shared: Any, summaries: Any) -> Pairs:
    """Drop the pairs of tiles in which no seeker could meet even the best case in the other's box.

    `summaries` has a row for each tile of others. It pays where the pass over pairs is costly.
    """
    boxes = (*_extent(pairs.others.x, pairs.others), *_extent(pairs.others.y, pairs.others))
    near = pairs.near.ravel()
    inputs = (shared, pairs.seekers, boxes, summaries)
    near = visit_where(near, _narrower(could_meet), inputs, near, block=_TILES_SIEVED)
    return pairs._replace(near=near.reshape(pairs.near.shape))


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
    empty = [jnp.full(pairs.seekers.x.shape, _EMPTY[combine], jnp.int32)] * outputs
    visitor = _reducer(function, combine)
    reduced = visit_where(pairs.near.ravel(), visitor, (shared, pairs), empty, block=_TILES_REDUCED)
    return list(_in_slot_order(reduced, pairs.seeker_bins))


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
    sieve: PairFunction, screen: Screen | None, confirm: Confirm, combines: Combines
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
        seeker_slot = take(pairs.seeker_bins.order, own_tile * TILE + own)
        other_slot = take(pairs.other_bins.order, other_tile * TILE + other)
        return (own, other), (exact_inputs, seeker_slot, other_slot, item.wanted)

    def screen_pair(inputs: Any, item: Item) -> Update:
        (own, other), arguments = pair_of(inputs, item)
        passes = screen is None or screen(*arguments)
        return Update(own, jnp.uint32(passes) << other.astype(jnp.uint32), "add")

    def visit_pair(inputs: Any, item: Item) -> list[list[Update]]:
        places, arguments = pair_of(inputs, item)
        return updates(places, confirm(*arguments))

    def visit_tiles(inputs: tuple[Any, Any, Pairs], item: Item) -> list[list[Update]]:
        shared, exact_inputs, pairs = inputs
        own_tile, other_tile, in_reach, passed = _evaluate_tiles(sieve, shared, pairs, item)
        words = bits.pack_axis(in_reach & passed & item.wanted, axis=0)
        of_pairs = (exact_inputs, pairs, own_tile, other_tile)
        if screen is not None:
            words = visit_where(words, screen_pair, of_pairs, 0 * words, block=_PAIRS_CONFIRMED)
        confirmed = visit_where(
            words,
            visit_pair,
            of_pairs,
            _blank(combines, [(size,) for size in in_reach.shape[::-1]]),
            block=_PAIRS_CONFIRMED,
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
) -> tuple[list[Int32[Array, " slot"]], list[Int32[Array, " slot"]]]:
    """The sums or the least of what `confirm` gives, for each seeker and for each other.

    The cheap `sieve` sees every pair in reach, and the costly `confirm` every pair that passes it
    and any `screen`. No pair is sampled away, so those that fail hide none that would succeed.
    """
    of_seekers, of_others = visit_where(
        pairs.near.ravel(),
        _sifter(sieve, screen, confirm, combines),
        (shared, inputs, pairs),
        _blank(combines, (pairs.seekers.x.shape, pairs.others.x.shape)),
        # Sorted crowds are sparse in pairs that pass, and few tiles would not fill a block of them.
        block=_TILES_SIEVED if pairs.others.x.size <= MOST_SLOTS_UNSORTED else 4 * _TILES_SIEVED,
    )
    return (
        _in_slot_order(of_seekers, pairs.seeker_bins),
        _in_slot_order(of_others, pairs.other_bins),
    )
