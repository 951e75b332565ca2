"""`Effects`: what a tick's fire, bursts and mines do to a side's units."""

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine.battle import RANK_BITS, World
from swjax.engine.state import Purpose
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members
from swjax.engine.wounds import Blow, Harm
from swjax.kernels.draws import Dice
from swjax.kernels.grid import NO_KEY
from swjax.kernels.tables import Record


class Effects(Record):
    """By the slot of the unit that suffers them."""

    harm: Harm
    credit: Int32[Array, " slot"]  # a key naming one enemy who did harm, the deadliest first
    under_fire: Bool[Array, " slot"]

    def plus(self, other: "Effects") -> "Effects":
        return Effects(
            jax.tree.map(jnp.add, self.harm, other.harm),
            jnp.minimum(self.credit, other.credit),
            self.under_fire | other.under_fire,
        )


def credit_key(harm: Harm, firer_rank: Array, dice: Dice) -> Int32[Array, ""]:
    """NO_KEY if no harm was done."""
    luck = (dice.word(Purpose.CREDIT) >> (RANK_BITS + 3)).astype(jnp.int32)
    key = luck << RANK_BITS | firer_rank
    disabled = harm.mobility_hits + harm.firepower_hits > 0
    return jnp.where(harm.men > 0, key, jnp.where(disabled, key | 1 << 30, NO_KEY))


def blow_on(world: World, target: Members, warhead_kg: Array | float) -> Blow | None:
    """None in a battle with no hulls."""
    if not world.has(System.HULLS):
        return None
    return Blow(warhead_kg, target.platform(world).staying_power_kg)
