"""A weapon's shots on the millisecond clock, which keeps its rate of fire whatever the tick."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine import arms, crew
from swjax.engine.battle import NEVER_MS, Load
from swjax.engine.equipment import Weapons
from swjax.engine.parameters import Model
from swjax.engine.state import Purpose
from swjax.engine.viewpoint import Members
from swjax.kernels.draws import Dice, uniform
from swjax.kernels.precision import formula
from swjax.kernels.tables import Record

Whole = Int32[Array, ""]


class Volleys(Record):
    """What a weapon would fire from `start_ms` to the end of the tick."""

    start_ms: Whole
    shots: Whole
    rounds: Whole
    last_ms: Whole  # from the start to the last shot
    next_ms: Whole  # and to the one after
    interval_ms: Whole


def _same_weapon(firer: Members, load: Load) -> list[Bool[Array, ""]]:
    return [(other.weapon == load.weapon) & (other.full > 0) for other in firer.group.loads]


def barrels_left(firer: Members, load: Load) -> Whole:
    """A squad's weapons fall with its men, and a ship's with its hull."""
    return jnp.maximum(-(-load.barrels * firer.state.men // firer.type.men), 1)


def volleys(
    model: Model,
    firer: Members,
    index: Whole,
    weapon: Weapons,
    dice: Dice,
    *,
    barrels: Whole,
    ready_ms: Whole,
    end_ms: Whole,
    most_shots: Whole,
    most_rounds: Whole,
) -> Volleys:
    """For the load at `index`, once its crew is ready and its weapon is loaded."""
    loads, state = firer.group.loads, firer.state
    load, loaded_ms = arms.pick(index, list(zip(loads, state.loaded_ms, strict=True)))
    fired = sum(
        same * (each.rounds - left)
        for same, each, left in zip(_same_weapon(firer, load), loads, state.net_rounds, strict=True)
    )
    interval_ms, reload_ms = _intervals_ms(model, firer, weapon, dice)
    size, start_ms = weapon.magazine_shots, jnp.maximum(ready_ms, loaded_ms)
    cycle_ms = (size - 1) * interval_ms + reload_ms
    first = fired // jnp.maximum(load.barrels * weapon.burst_rounds, 1) % size

    def time_of(shot: Whole) -> Whole:
        return shot // size * cycle_ms + (shot % size - first) * interval_ms

    cycles, spare_ms = jnp.divmod(first * interval_ms + end_ms - start_ms - 1, cycle_ms)
    last = cycles * size + jnp.minimum(spare_ms // interval_ms, size - 1)
    volley = jnp.maximum(barrels, 1) * weapon.burst_rounds
    most = jnp.minimum(most_shots, -(-most_rounds // volley))
    shots = jnp.clip(last - first + 1, 1, jnp.maximum(most, 1))
    rounds = jnp.minimum(shots * volley, most_rounds)
    return Volleys(
        start_ms, shots, rounds, time_of(first + shots - 1), time_of(first + shots), interval_ms
    )


def after_firing(
    firer: Members, index: Whole, spent: Whole, loaded_ms: Whole
) -> dict[str, tuple[Whole, ...]]:
    """A unit's rounds and weapon clocks, once a load has spent some, or none."""
    same_weapon, state = _same_weapon(firer, arms.pick(index, firer.group.loads)), firer.state
    return {
        "rounds": tuple(left - spent * (index == at) for at, left in enumerate(state.rounds)),
        "loaded_ms": tuple(
            jnp.where((spent > 0) & same, loaded_ms, before)
            for same, before in zip(same_weapon, state.loaded_ms, strict=True)
        ),
    }


@formula
def _intervals_ms(model: Model, firer: Members, weapon: Weapons, dice: Dice) -> tuple[Whole, Whole]:
    ms_per_s = 1000 * crew.engagement_slowness(model, firer)
    longest_ms = NEVER_MS // 4 // weapon.magazine_shots  # so that a whole magazine's time fits
    interval_ms = dice.rounded(Purpose.INTERVAL, weapon.shot_interval_s * ms_per_s)
    interval_ms = jnp.clip(interval_ms, 1, longest_ms)
    reload_ms = dice.rounded(Purpose.RELOAD, weapon.reload_s * ms_per_s)
    return interval_ms, jnp.maximum(reload_ms, interval_ms)


@formula
def aim_time_ms(model: Model, unit: Members, aim_s: Array, dice: Dice) -> Whole:
    """From choosing a target to the first shot."""
    spread = 1 + model.fire.aim_time_spread * (2 * uniform(dice.word(Purpose.AIM_SPREAD)) - 1)
    return dice.rounded(
        Purpose.AIM_TIME, 1000 * aim_s * spread * crew.engagement_slowness(model, unit)
    )
