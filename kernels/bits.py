"""Masks packed into words, and finding their set bits.

`jnp.nonzero` pays for every element of a mask. Here the mask costs one count for each 32 elements,
and the rest is paid only for the bits that are set.
"""

import functools

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32, UInt32

from swjax.kernels.fusion import settled
from swjax.kernels.tables import Record, take

WORD = 32

_RUN = 16
_LEVELS_A_KERNEL = 5


def pack(mask: Bool[Array, " item"]) -> UInt32[Array, " word"]:
    """Item i becomes bit i % 32 of word i // 32."""
    return pack_axis(jnp.pad(mask, (0, -mask.size % WORD)).reshape(-1, WORD), axis=1)


def pack_axis(mask: Bool[Array, "..."], axis: int) -> UInt32[Array, "..."]:
    """Pack one axis, of at most 32 items, into single words."""
    bit = jnp.uint32(1) << lax.broadcasted_iota(jnp.uint32, mask.shape, axis)
    return jnp.where(mask, bit, 0).sum(axis, dtype=jnp.uint32)


def first(count: Int32[Array, ""], limit: int) -> UInt32[Array, " word"]:
    """The packed mask of the first `count` of `limit` items."""
    in_word = jnp.clip(count - jnp.arange(0, limit, WORD), 0, WORD).astype(jnp.uint32)
    return jnp.left_shift(jnp.uint32(1), in_word) - 1  # XLA defines a shift by 32 to give 0


def unpack(words: UInt32[Array, "*batch word"]) -> Bool[Array, "*batch item"]:
    """The inverse of `pack`, padded to whole words."""
    shifts = lax.broadcasted_iota(jnp.uint32, (*words.shape, WORD), words.ndim)
    return lax.collapse((words[..., None] >> shifts) & 1 == 1, words.ndim - 1)


class Index(Record):
    """Words, with the number of set bits before each and in all."""

    words: UInt32[Array, " word"]
    before: Int32[Array, " word"]
    count: Int32[Array, ""]


def short_running_totals(counts: Int32[Array, "row item"]) -> Int32[Array, "row item"]:
    """Along rows of a few items. On a CPU this is several times faster than `jnp.cumsum`."""
    place = lax.broadcasted_iota(jnp.int32, counts.shape, 1)
    terms = [jnp.where(place >= at, counts[:, at, None], 0) for at in range(counts.shape[1])]
    return settled(functools.reduce(jnp.add, terms))


def running_totals(counts: Int32[Array, " item"]) -> Int32[Array, " item"]:
    """`jnp.cumsum`."""
    if counts.size <= 4 * _RUN:
        return jnp.cumsum(counts)
    within = short_running_totals(
        settled(jnp.pad(counts, (0, -counts.size % _RUN))).reshape(-1, _RUN)
    )
    before = running_totals(within[:, -1]) - within[:, -1]
    return (within + before[:, None]).ravel()[: counts.size]


def build_index(words: UInt32[Array, " word"]) -> Index:
    """Count the set bits, for `locate`."""
    counts = lax.population_count(words).astype(jnp.int32)
    through = running_totals(counts)
    return Index(words, through - counts, through[-1])


def set_bits_first(index: Index) -> Int32[Array, " item"]:
    """Where each item goes if those that are set move to the front, and all else keep order."""
    words, bit = index.words[:, None], jnp.arange(WORD, dtype=jnp.uint32)[None]
    earlier = lax.population_count(words & (jnp.uint32(1) << bit) - 1).astype(jnp.int32)
    earlier = (index.before[:, None] + earlier).ravel()
    return jnp.where(unpack(index.words), earlier, index.count + jnp.arange(earlier.size) - earlier)


def locate(index: Index, rank: Int32[Array, " n"]) -> tuple[Int32[Array, " n"], Int32[Array, " n"]]:
    """The word and the bit of each `rank`-th set bit, by two binary searches."""
    last = index.words.size - 1
    word = jnp.zeros_like(rank)
    for level in reversed(range(last.bit_length())):
        probe = jnp.minimum(word + (1 << level), last)
        word = jnp.where(take(index.before, probe) <= rank, probe, word)
        # A CPU overlaps short chains of reads better than one long one.
        if level % _LEVELS_A_KERNEL == 0 and 0 < level < last.bit_length() - 3:
            word = settled(word)

    word = settled(word)
    pattern, skipped = settled((take(index.words, word), rank - take(index.before, word)))
    bit = jnp.zeros_like(pattern)
    for width in (16, 8, 4, 2, 1):
        below = lax.population_count(pattern << (WORD - bit - width)).astype(jnp.int32)
        bit = jnp.where(below <= skipped, bit + width, bit)
    return word, bit.astype(jnp.int32)
