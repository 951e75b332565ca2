"""Stage: units take what was fired at them, and recover from what came before."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Int32

from swjax.engine.battle import LONG_AGO_MS, NEVER_MS, NONE
from swjax.engine.effects import Effects
from swjax.engine.state import SHOCK_PER_MAN, Purpose, Side
from swjax.engine.viewpoint import Viewpoint, slot_of_key
from swjax.engine.wounds import MAX_SUPPRESSION
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, widen


def take_damage(view: Viewpoint, suffered: Effects, inflicted: Effects) -> Side:
    """Apply both sides' fire at once, so a unit that dies has still fired in this tick."""
    units, harm, model = view.side.units, suffered.harm, view.world.model
    men = jnp.maximum(units.men - harm.men, 0)
    immobile = units.immobile | (harm.mobility_hits > 0)
    disarmed = units.disarmed | (harm.firepower_hits > 0)
    was_whole = ~units.immobile & ~units.disarmed
    destroyed, disabled = (men == 0) & (units.men > 0), was_whole & (immobile | disarmed)
    shocking_men = jnp.where(was_whole, jnp.where(disabled, units.men, units.men - men), 0)

    dice, tick_ms = view.clock.dice(view.force.roster), view.world.tick_ms
    suppression = _faded(
        units.suppression, model.suppression.decay_s, tick_ms, dice, Purpose.RECOVERY
    )
    shock = _faded(units.shock, model.morale.memory_s, tick_ms, dice, Purpose.FORGETTING)
    in_contact = suffered.under_fire | (units.sighting != NONE) | (units.target >= 0)
    met = view.most_in_group(in_contact.astype(jnp.int32)) > 0
    side = view.with_units(
        contact_ms=jnp.minimum(units.contact_ms, jnp.where(met, view.clock.now_ms, NEVER_MS)),
        present=units.present & (men > 0) & ~(immobile & disarmed),
        men=men,
        immobile=immobile,
        disarmed=disarmed,
        killer=jnp.where(
            destroyed | disabled,
            slot_of_key(view.enemy_force.roster, suffered.credit),
            units.killer,
        ),
        suppression=jnp.minimum(suppression + harm.suppression, MAX_SUPPRESSION),
        shock=shock + shocking_men * SHOCK_PER_MAN,
    )

    # Whoever destroys a unit has it in their sights, and sees it go.
    wrecked = inflicted.under_fire & (inflicted.harm.men >= view.enemy_units.men)
    contacts = side.contacts.replace(seen_ms=jnp.where(wrecked, LONG_AGO_MS, side.contacts.seen_ms))
    return side.replace(contacts=contacts)


@formula
def _faded(
    amount: Array, decay_s: float, tick_ms: Array, dice: Dice, purpose: Purpose
) -> Int32[Array, " slot"]:
    return dice.rounded(purpose, widen(amount) * jnp.exp(-widen(tick_ms) / (1000 * decay_s)))
