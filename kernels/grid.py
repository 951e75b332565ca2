"""Pairs of units within reach of each other, found by grid binning.

Units are ordered by grid cell along a Hilbert curve, and those that take part are cut into tiles
in that order. Only pairs of tiles whose bounding boxes are in reach are visited. The boxes come
from current positions, so a stale order costs time but never changes a result, and a tile has no
capacity to overflow.
"""

import dataclasses
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32, UInt32

from swjax.kernels import bits
from swjax.kernels.fusion import settled
from swjax.kernels.tables import Record, row, shape_of, take
from swjax.kernels.worklist import Item, Update, visit_where

TILE = bits.WORD
MAX_COORDINATE = (1 << 15) - 1  # so that a squared distance fits int32
UNLIMITED_REACH = 46_340  # the longest diagonal, and the largest int32 square root
ABSENT = -1  # the reach of a unit that takes no part
NO_KEY = (1 << 31) - 1

# Up to here the few tiles are cut from the slots as they are, which keeps groups together anyway.
MOST_SLOTS_UNSORTED = 256

# Up to here the box of every tile is tested against every other. Beyond, blocks of tiles go first.
MOST_TILES_UNBLOCKED = 256

_CELL_BITS = 2
_TILES_FILLED, _BLOCKS_TESTED = 63, 31
_PERMUTATION: dict[str, Any] = {
    "unique_indices": True, "mode": "promise_in_bounds", "wrap_negative_indices": False,
}  # fmt: skip


class Bins(Record):
    """An order of slots, and each slot's place in it."""

    order: Int32[Array, " slot"]
    place: Int32[Array, " slot"]


class Crowd(Record):
    """One end of the pairs: positions from 0 to MAX_COORDINATE, and other columns of 32 bits.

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


class Few(Record):
    """A crowd whose columns are worked out only for those that take part, if that saves time.

    `rows(inputs, slots)` gives the crowd of some slots, and `rows(inputs)` that of all. It reads
    `inputs` as the visitor of a work list does.
    """

    takes_part: Bool[Array, " slot"]
    inputs: Any
    rows: Callable[..., Crowd] = dataclasses.field(metadata={"static": True})

    def crowd(self, *slots: Array) -> Crowd:
        crowd = self.rows(self.inputs, *slots)
        return crowd.replace(reach=jnp.where(take(self.takes_part, *slots), crowd.reach, ABSENT))


def bin_by_cell(
    x: Int32[Array, " slot"], y: Int32[Array, " slot"], tier: Int32[Array, " slot"]
) -> Bins:
    """Order the slots by tier, from 0 to 7, and then by cell.

    Tiers keep apart those that would spoil each other's tiles: the absent, and the far-reaching.
    """

    def halve(level: Array, so_far: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        """Note the quadrant, and turn it so that its part of the curve joins on."""
        cell, x, y = so_far
        east, north = (x >> 14 - level) & 1, (y >> 14 - level) & 1
        mirror = -(east & ~north)
        turned = jnp.where(north == 0, y ^ mirror, x), jnp.where(north == 0, x ^ mirror, y)
        return cell << 2 | (3 * east) ^ north, *turned

    cell, _, _ = lax.fori_loop(0, 15 - _CELL_BITS, halve, (tier, x, y))
    slots = jnp.arange(x.size)
    order = lax.sort_key_val(cell, slots)[1]
    return Bins(order, jnp.zeros_like(slots).at[order].set(slots, unique_indices=True))


def unsorted(slots: int) -> Bins:
    """The slots as they stand."""
    return Bins(jnp.arange(slots), jnp.arange(slots))


class Boxes(Record):
    """The bounds of each tile, and the longest reach in it."""

    west: Int32[Array, " tile"]
    east: Int32[Array, " tile"]
    south: Int32[Array, " tile"]
    north: Int32[Array, " tile"]
    reach: Int32[Array, " tile"]


class Tiles(Record):
    """A crowd in tiles. Its columns share one array, so that one gather reads a whole tile."""

    words: Int32[Array, "tile column member"]
    bins: Bins  # the order of its members
    layout: tuple[Any, tuple[Any, ...]] = dataclasses.field(metadata={"static": True})

    @property
    def shape(self) -> tuple[int, ...]:
        """Tiles, and members of each."""
        return shape_of(self.words)[::2]

    def crowd(self, *tile: Array) -> Crowd:
        """Of one tile, or as [tile, member] arrays."""
        # The barrier keeps XLA from repeating the gather inside a loop over pairs.
        words, (structure, dtypes) = settled(take(self.words, *tile)), self.layout
        columns = [lax.bitcast_convert_type(words[..., at, :], to) for at, to in enumerate(dtypes)]
        crowd: Crowd = jax.tree.unflatten(structure, columns)
        return crowd

    def in_slot_order(self, by_tile: Any) -> Any:
        """Columns by [tile, member], as columns by slot."""
        columns, place = jax.tree.map(jnp.ravel, by_tile), self.bins.place
        return row(columns, place) if place.size > MOST_SLOTS_UNSORTED else columns


class Pairs(NamedTuple):
    """Two crowds, and which pairs of their tiles to visit."""

    seekers: Tiles
    others: Tiles
    near: Bool[Array, "tile tile"] | UInt32[Array, "tile word"]  # packed if the crowds are sorted

    @property
    def is_packed(self) -> bool:
        return bool(jax.tree.leaves(self.near)[0].dtype != bool)

    def tiles_of(self, item: Item) -> tuple[Array, Array]:
        """The seekers' and the others' tile for a place in `near`."""
        stride = shape_of(self.near)[1] * (bits.WORD if self.is_packed else 1)
        return lax.div(item.index, stride), lax.rem(item.index, stride)

    def tile_pairs(self) -> Int32[Array, ""]:
        """How many pairs of tiles are to be visited."""
        each = lax.population_count(self.near) if self.is_packed else self.near
        return each.sum(dtype=jnp.int32)


def pair_up(
    seekers: Crowd | Few,
    seeker_bins: Bins,
    others: Crowd | Few,
    other_bins: Bins,
    culling: Bool[Array, ""],
) -> Pairs:
    """Tile two crowds. Without `culling` tiles are paired however far apart they are."""
    return pair_tiles(tiled(seekers, seeker_bins), tiled(others, other_bins), culling)


def pair_tiles(seekers: Tiles, others: Tiles, culling: Bool[Array, ""]) -> Pairs:
    """`pair_up`, for crowds that are `tiled` already."""
    return _pair_boxes(seekers, others, boxes_of(seekers), boxes_of(others), culling)


def _pair_boxes(
    seekers: Tiles, others: Tiles, own: Boxes, theirs: Boxes, culling: Bool[Array, ""]
) -> Pairs:
    own = own.replace(reach=jnp.where(culling | (own.reach == ABSENT), own.reach, UNLIMITED_REACH))
    if max(seekers.bins.order.size, others.bins.order.size) <= MOST_SLOTS_UNSORTED:
        return Pairs(seekers, others, _are_near(own, theirs))
    return Pairs(seekers, others, _packed_near(*settled((own, theirs))))


def pair_within(tiles: Tiles, wanted: Bool[Array, " slot"], culling: Bool[Array, ""]) -> Pairs:
    """Each pair of tiles of one crowd once, if either has a member that is `wanted`.

    Here two members are in reach if squares of their two reaches about them overlap.
    """
    grown, number = grown_boxes(tiles), jnp.arange(tiles.shape[0])
    pairs = _pair_boxes(tiles, tiles, grown, grown, culling)
    has_any = take(wanted, tiles.bins.order).reshape(tiles.shape).any(1)
    if not pairs.is_packed:
        chosen = (number[:, None] <= number[None]) & (has_any[:, None] | has_any[None])
        return pairs._replace(near=pairs.near & chosen)
    earlier = jax.vmap(bits.first, (0, None))(number, number.size)
    either = jnp.where(has_any[:, None], ~jnp.uint32(0), bits.pack(has_any)[None])
    return pairs._replace(near=pairs.near & ~earlier & either)


def tiled(crowd: Crowd | Few, bins: Bins) -> Tiles:
    """In a large crowd those that take part close up, so that a few of them fill few tiles."""
    if bins.order.size <= MOST_SLOTS_UNSORTED:
        whole = crowd.crowd() if isinstance(crowd, Few) else crowd
        cut = jax.tree.map(lambda column: column.reshape(-1, min(TILE, column.size)), whole)
        return Tiles(_words(cut), bins, _layout(cut))
    few = settled(crowd if isinstance(crowd, Few) else Few(crowd.reach != ABSENT, crowd, row))
    index = bits.build_index(bits.pack(take(few.takes_part, bins.order)))
    place = settled(bits.set_bits_first(index))
    order = jnp.zeros_like(place).at[place].set(bins.order, **_PERMUTATION).reshape(-1, TILE)
    layout = _layout(jax.eval_shape(Few.crowd, few, order))
    words = visit_where(
        bits.first(-(-index.count // TILE), len(order)),
        _fill_tile,
        (few, order),
        jnp.full((len(order), len(layout[1]), TILE), ABSENT),
        block=_TILES_FILLED,
    )
    return Tiles(words, Bins(order.ravel(), take(place, bins.place)), layout)


def _layout(crowd: Crowd) -> tuple[Any, tuple[Any, ...]]:
    columns, structure = jax.tree.flatten(crowd)
    return structure, tuple(each.dtype for each in columns)


def _words(crowd: Crowd) -> Int32[Array, "... column member"]:
    columns = [lax.bitcast_convert_type(each, jnp.int32) for each in jax.tree.leaves(crowd)]
    return settled(jnp.concatenate(settled([each[..., None, :] for each in columns]), axis=-2))


def _fill_tile(inputs: tuple[Few, Array], item: Item) -> Update:
    few, order = inputs
    return Update(item.index, _words(few.crowd(settled(take(order, item.index)))))


def boxes_of(tiles: Tiles) -> Boxes:
    """Round those in each tile that take part."""
    crowd = tiles.crowd()
    return _bounds(Boxes(crowd.x, crowd.x, crowd.y, crowd.y, crowd.reach))


def grown_boxes(tiles: Tiles) -> Boxes:
    """Round all that their members reach."""
    box = boxes_of(tiles)
    west, south = ((at - box.reach).clip(0, MAX_COORDINATE) for at in (box.west, box.south))
    east, north = ((at + box.reach).clip(0, MAX_COORDINATE) for at in (box.east, box.north))
    return Boxes(west, east, south, north, jnp.minimum(box.reach, 0))


def _bounds(parts: Boxes) -> Boxes:
    """One box round each row of boxes."""
    present = parts.reach != ABSENT
    west, south = (
        jnp.where(present, at, MAX_COORDINATE).min(1) for at in (parts.west, parts.south)
    )
    east, north = (jnp.where(present, at, 0).max(1) for at in (parts.east, parts.north))
    return Boxes(west, east, south, north, parts.reach.max(1))


def _are_near(own: Boxes, theirs: Boxes) -> Bool[Array, "own theirs"]:
    own = jax.tree.map(lambda column: column[:, None], own)
    theirs = jax.tree.map(lambda column: column[None], theirs)
    across = jnp.maximum(theirs.west - own.east, own.west - theirs.east).clip(0)
    along = jnp.maximum(theirs.south - own.north, own.south - theirs.north).clip(0)
    in_reach = across**2 + along**2 <= own.reach**2
    near: Array = in_reach & (own.reach != ABSENT) & (theirs.reach != ABSENT)
    return near


def _packed_near(own: Boxes, theirs: Boxes) -> UInt32[Array, "tile word"]:
    tiles, their_blocks = own.reach.size, _in_blocks(theirs)
    if max(tiles, theirs.reach.size) <= MOST_TILES_UNBLOCKED:
        near = _are_near(own, jax.tree.map(jnp.ravel, their_blocks))
        return bits.pack_axis(near.reshape(tiles, -1, bits.WORD), axis=2)
    blocks = _in_blocks(own), their_blocks
    near = _are_near(*map(_bounds, blocks))
    empty = jnp.zeros((near.size, bits.WORD), jnp.uint32)
    words = visit_where(near.ravel(), _test_blocks, blocks, empty, block=_BLOCKS_TESTED)
    by_tile: Array = lax.collapse(words.reshape(*near.shape, -1).swapaxes(1, 2), 0, 2)
    return by_tile[:tiles]


def _in_blocks(boxes: Boxes) -> Boxes:
    def blocked(column: Array) -> Array:
        return jnp.pad(column, (0, -column.size % bits.WORD), constant_values=ABSENT).reshape(
            -1, bits.WORD
        )

    blocks: Boxes = jax.tree.map(blocked, boxes)
    return blocks


def _test_blocks(blocks: tuple[Boxes, Boxes], item: Item) -> Update:
    own, theirs = blocks
    own_block, their_block = jnp.divmod(item.index, shape_of(theirs.reach)[0])
    near = _are_near(*settled((row(own, own_block), row(theirs, their_block))))
    return Update(item.index, bits.pack_axis(near, axis=1))
