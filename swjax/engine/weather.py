"""Stage: the weather changes, by its timetable and as a continuous-time Markov chain."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Int32

from swjax.engine.battle import NEVER_MS, Battle, Climate
from swjax.engine.state import Purpose, State, kept
from swjax.engine.system_state import Sky
from swjax.kernels.draws import Dice, UnitId, uniform
from swjax.kernels.precision import formula
from swjax.kernels.tables import select, take

Whole = Int32[Array, ""]


def opening_sky(climate: Climate, seed: Array) -> Sky:
    """A timetable may change the weather at time 0."""
    zero = jnp.int32(0)
    spell = jnp.where(climate.start_ms == 0, climate.start_spell, 0).sum()
    return _entered(climate, seed, spell, zero, zero)


def change_weather(battle: Battle, state: State) -> State:
    """At most once a tick. Each change draws by its number, so the tick does not move it."""
    climate, sky, tick_ms = (
        lax.stop_gradient(battle.world.climate),
        kept(state.sky),
        battle.world.tick_ms,
    )
    now_ms, end_ms = state.tick * tick_ms, (state.tick + 1) * tick_ms
    timed_ms = jnp.where(climate.start_ms <= end_ms, climate.start_ms, -1).max(initial=-1)
    timed = jnp.where(climate.start_ms == timed_ms, climate.start_spell, 0).sum()
    drawn = _successor(take(climate.changes_per_h, sky.spell), _dice(state.seed, sky.changes))
    spell, at_ms = select(timed_ms > now_ms, (timed, timed_ms), (drawn, sky.until_ms))
    changed = _entered(climate, state.seed, spell, at_ms, sky.changes + 1)
    return state.replace(sky=select(at_ms <= end_ms, changed, sky))


def _dice(seed: Array, change: Whole) -> Dice:
    return Dice(seed, change, UnitId(jnp.uint32(0), jnp.uint32(0)))


def _entered(climate: Climate, seed: Array, spell: Whole, at_ms: Whole, change: Whole) -> Sky:
    lasts_ms = _holding_time_ms(take(climate.changes_per_h, spell), _dice(seed, change))
    return Sky(
        spell,
        jnp.where(lasts_ms < 1 << 29, jnp.minimum(at_ms + lasts_ms, NEVER_MS), NEVER_MS),
        change,
    )


@formula
def _holding_time_ms(changes_per_h: Array, dice: Dice) -> Whole:
    hours = -jnp.log(uniform(dice.word(Purpose.SPELL_TIME))) / (changes_per_h.sum() + 1e-30)
    return dice.rounded(Purpose.FLIGHT_TIME, 3.6e6 * hours)


@formula
def _successor(changes_per_h: Array, dice: Dice) -> Whole:
    up_to = jnp.cumsum(changes_per_h)
    return (up_to < uniform(dice.word(Purpose.SPELL)) * up_to[-1]).sum(dtype=jnp.int32)
