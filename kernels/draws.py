"""Random draws, each addressed by (seed, tick, unit, purpose).

The generator is Threefry-2x32 with 20 rounds (Salmon, Moraes, Dror and Shaw, "Parallel random
numbers: as easy as 1, 2, 3", 2011). It is written out here because `jax.random` does not promise
the same streams in every version.
"""

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike
from jaxtyping import Bool, Float32, Float64, Int32, UInt32

from swjax.kernels.precision import formula, widen
from swjax.kernels.tables import Record

Word = UInt32[Array, "..."]
Real = Float64[Array, "..."]
Flags = Bool[Array, "..."]

_ROTATIONS = ((13, 15, 26, 6), (17, 29, 16, 24))
_KEY_PARITY = 0x1BD11BDA
_PURPOSE_BITS = 8
_LARGEST_ROUNDED = 2.0**29  # devices disagree on converting a float that overflows


@jax.jit
def threefry(key: tuple[Word, Word], counter: tuple[Word, Word]) -> tuple[Word, Word]:
    """Two random words for each key and counter."""
    keys = (*key, key[0] ^ key[1] ^ jnp.uint32(_KEY_PARITY))
    a, b = counter[0] + keys[0], counter[1] + keys[1]
    for group in range(5):
        for rotation in _ROTATIONS[group % 2]:
            a += b
            b = ((b << rotation) | (b >> (32 - rotation))) ^ a
        a += keys[(group + 1) % 3]
        b += keys[(group + 2) % 3] + (group + 1)
    return a, b


def pair_word(own: Word, other: Word) -> Word:
    """A random word for an ordered pair of units, from a Threefry word of each.

    Pairs are too many for Threefry itself. The mixing is MurmurHash3's 32-bit finaliser without
    its first and last shifts, which the random inputs and the use of the high bits make needless.
    """
    return joined(*halves(own, other))


def halves(own: Word, other: Word) -> tuple[Word, Word]:
    """The part of `pair_word` that a pass over pairs can work out once for each unit."""
    return own * jnp.uint32(0x85EBCA6B), other * jnp.uint32(0x9E3779B1 * 0x85EBCA6B % 2**32)


def joined(own_half: Word, other_half: Word) -> Word:
    """The rest of it."""
    word = own_half + other_half
    return jnp.multiply(word ^ (word >> 13), jnp.uint32(0xC2B2AE35))


@formula
def uniform(word: Word) -> Real:
    """A number strictly between 0 and 1."""
    return (widen(word) + 0.5) * 2.0**-32


@formula
def rounded_by(word: Word, value: Real) -> Int32[Array, "..."]:
    """floor(value + u), where u comes of a random word."""
    value = jnp.clip(value, -_LARGEST_ROUNDED, _LARGEST_ROUNDED)
    return jnp.floor(value + uniform(word)).astype(jnp.int32)


def each_rounded_by(word: Word, *values: Real) -> list[Int32[Array, "..."]]:
    """`rounded_by` for several values."""
    return [rounded_by(pair_word(word, jnp.uint32(at)), each) for at, each in enumerate(values)]


@jax.jit
def scored(chance: Real) -> Real:
    """The same chance. Its name tells `dataflow` that the score accounts for what follows."""
    return chance


class UnitId(Record):
    """A name for a unit that edits elsewhere in its scenario do not change."""

    group_hash: Word
    index: Word


class Dice:
    """The draws of some units in one tick. Each purpose must be drawn at most once.

    `log_chance` adds up the log-probability of what `count` and `choice` drew. Its gradient is
    the score, from which follows the derivative of any expected outcome.
    """

    def __init__(self, seed: Word, tick: ArrayLike, unit: UnitId) -> None:
        self._key = (seed, unit.group_hash)
        self._tick = jnp.asarray(tick).astype(jnp.uint32)
        self._unit = unit.index << _PURPOSE_BITS
        self.log_chance: Float32[Array, ...] = jnp.zeros(unit.index.shape, jnp.float32)

    def word(self, purpose: int) -> Word:
        """32 random bits."""
        return self._words(purpose)[0]

    def _words(self, purpose: int) -> tuple[Word, Word]:
        words: tuple[Word, Word] = threefry(self._key, (self._tick, self._unit | int(purpose)))
        return words

    def apart(self, stream: Word | int) -> "Dice":
        """Independent draws for the same units, for which each purpose is fresh."""
        seed, group_hash = self._key
        salt = pair_word(jnp.asarray(stream, jnp.uint32), jnp.uint32(1))
        return Dice(seed, self._tick, UnitId(group_hash ^ salt, self._unit >> _PURPOSE_BITS))

    @formula
    def uniforms(self, purpose: int) -> tuple[Real, Real]:
        """Two independent numbers strictly between 0 and 1."""
        first, second = self._words(purpose)
        return uniform(first), uniform(second)

    @formula
    def normals(self, purpose: int) -> tuple[Real, Real]:
        """Two independent standard normal numbers, by the method of Box and Muller."""
        size, turn = self.uniforms(purpose)
        radius, angle = jnp.sqrt(-2 * jnp.log(size)), 2 * jnp.pi * turn
        return radius * jnp.cos(angle), radius * jnp.sin(angle)

    @formula
    def count(self, purpose: int, mean: Real, when: Flags) -> Int32[Array, "..."]:
        """One of the two integers either side of `mean`, without bias; 0 unless `when`.

        For a mean below 1 this is whether an event of that chance happens.
        """
        certain = jnp.floor(scored(mean))
        chance = mean - certain
        one_more = uniform(self.word(purpose)) < scored(chance)
        self._score(jnp.where(one_more, chance, 1 - chance), when)
        return jnp.where(when, certain.astype(jnp.int32) + one_more, 0)

    @formula
    def choice(self, purpose: int, chances: list[Real], when: Flags) -> Int32[Array, "..."]:
        """The index of one outcome, given chances that add up to 1. Scored only `when`."""
        left = uniform(self.word(purpose))
        chosen, its_chance = jnp.zeros(left.shape, jnp.int32), chances[0]
        for index, chance in enumerate(chances[1:], start=1):
            left -= scored(chances[index - 1])
            passed = (left >= 0) & (scored(chance) > 0)
            chosen = jnp.where(passed, index, chosen)
            its_chance = jnp.where(passed, chance, its_chance)
        self._score(its_chance, when)
        return chosen

    @formula
    def rounded(self, purpose: int, value: Real) -> Int32[Array, "..."]:
        """floor(value + u): an integer whose mean is `value`. It is not scored."""
        return rounded_by(self.word(purpose), value)

    @formula
    def rounded_each(self, purpose: int, *values: Real) -> list[Int32[Array, "..."]]:
        """`rounded` for several values, at the cost of one draw."""
        first, second = self._words(purpose)
        return [rounded_by(pair_word(first, second + at), each) for at, each in enumerate(values)]

    def _score(self, chance: Real, when: Flags) -> None:
        self.log_chance += jnp.log(jnp.where(when, chance, 1.0)).astype(jnp.float32)
