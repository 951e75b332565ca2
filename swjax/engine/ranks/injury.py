"""Stage: wounds add up, and take men out of the fight."""

import jax.numpy as jnp

from swjax.engine.battle import RANK_BITS
from swjax.engine.effects import Effects
from swjax.engine.ranks.anatomy import Ints
from swjax.engine.ranks.tables import WHOLE
from swjax.engine.state import Side, kept
from swjax.engine.viewpoint import Viewpoint
from swjax.engine.wounds import Harm
from swjax.kernels.draws import Word
from swjax.kernels.grid import NO_KEY
from swjax.kernels.tables import Record


class Blows(Record):
    """By the slot of the body that takes them."""

    wounds: Ints
    credit: Ints  # a key that names one enemy who dealt them
    suppression: Ints

    @classmethod
    def none(cls, like: Ints) -> "Blows":
        zero = jnp.zeros_like(like)
        return cls(zero, zero + NO_KEY, zero)

    def plus(self, other: "Blows") -> "Blows":
        credit = jnp.minimum(self.credit, other.credit)
        return Blows(self.wounds + other.wounds, credit, self.suppression + other.suppression)


def blame(word: Word, rank: Ints) -> Ints:
    """A key by which one of several enemies is picked at random."""
    return (word >> RANK_BITS + 2).astype(jnp.int32) << RANK_BITS | rank


def bleed(view: Viewpoint, blows: Blows) -> tuple[Side, Effects]:
    """Returns the side, and what `take_damage` is to apply."""
    units = view.side.units
    body, zero = kept(units.body), jnp.zeros_like(units.men)
    fallen, wounds = jnp.divmod(body.wounds + blows.wounds * units.present, WHOLE)
    harm = Harm(fallen, zero, zero, blows.suppression)
    side = view.with_units(body=body.replace(wounds=wounds))
    return side, Effects(harm, blows.credit, blows.credit != NO_KEY)
