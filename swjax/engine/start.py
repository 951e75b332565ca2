"""The state before the first tick."""

import functools

import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import ArrayLike

from swjax.engine.battle import LONG_AGO_MS, NEVER_MS, NONE, Battle, Force, World
from swjax.engine.endings import strength
from swjax.engine.fitting_out import fitted_out
from swjax.engine.movement import surface_at
from swjax.engine.ranks.opening import drawn_up
from swjax.engine.rules import Rules
from swjax.engine.state import (
    STRENGTH_SAMPLES,
    Command,
    Contacts,
    Ending,
    Purpose,
    Side,
    State,
    Tally,
    Units,
    to_steps,
)
from swjax.engine.sustainment import full_tank_cm
from swjax.engine.system_state import Traces
from swjax.engine.systems import System
from swjax.engine.viewpoint import rows_of
from swjax.engine.weather import opening_sky
from swjax.kernels import grid, sight
from swjax.kernels.draws import Dice, pair_word
from swjax.kernels.precision import log_steps, scaled

MAX_SEED = (1 << 32) - 1


def init(battle: Battle, seed: ArrayLike) -> State:
    """The opening state for one seed, from 0 to 2^32 - 1. Works under jit, vmap and scan."""
    if battle.source and battle.source.is_uncertain:
        raise ValueError("this battle has uncertain inputs; step swjax.drawn(battle, seed) instead")
    if isinstance(seed, int):
        if not 0 <= seed <= MAX_SEED:
            raise ValueError(f"a seed must be from 0 to {MAX_SEED}, not {seed}")
        seed = jnp.uint32(seed)
    if jnp.ndim(seed) or not jnp.issubdtype(jnp.result_type(seed), jnp.integer):
        raise TypeError("a seed must be one integer; use jax.vmap for several")
    state: State = _init(battle, jnp.asarray(seed).astype(jnp.uint32))
    return state


@jax.jit
def _init(battle: Battle, seed: Array) -> State:
    with jax.enable_x64(False):
        sides = jax.vmap(_deploy, (None, 0, None))(battle.world, battle.forces, seed)
        opening = State(
            seed=seed,
            origin=_checksum(battle, sides.units),
            tick=jnp.int32(0),
            sides=sides,
            held_by=battle.world.objectives.held_by,
            held_since_ms=jnp.int32(0),
            ending=jnp.int32(Ending.RUNNING),
            winner=jnp.int32(NONE),
            sky=opening_sky(battle.world.climate, seed)
            if battle.world.has(System.WEATHER)
            else None,
        )
        state = opening if battle.start is None else battle.start.replace(seed=seed)
        return state.with_sides(state.sides.replace(units=_fitted(state.sides.units, battle.rules)))


def _checksum(battle: Battle, units: Units) -> Array:
    world, roster = battle.world, battle.forces.roster

    def mixed(word: Array, column: Array) -> Array:
        return pair_word(word, column.astype(jnp.uint32))

    slot = jnp.arange(roster.real.size, dtype=jnp.uint32).reshape(roster.real.shape)
    who = [roster.id.group_hash, roster.id.index, roster.group, units.men]
    where = [units.fine_x, units.fine_y, units.facing_x, units.facing_y]
    by_unit = functools.reduce(mixed, [*who, *where, units.fuel_cm, *units.rounds], slot)
    holders = jnp.sum(world.objectives.held_by * (1 + jnp.arange(world.objectives.held_by.size)))
    shared = [world.tick_ms, world.end.time_limit_ms, log_steps(world.steps_per_m), holders]
    return functools.reduce(mixed, shared, jnp.where(roster.real, by_unit, 0).sum())


def _fitted(units: Units, rules: Rules) -> Units:
    """With the columns that the user's functions need. Commanders give orders anew each tick."""
    zero, false = jnp.zeros_like(units.men), jnp.zeros_like(units.present)
    return units.replace(
        command=Command(false, zero, zero, zero, false, false) if rules.commanders else None,
        memory={name: units.memory.get(name, zero) for name in rules.memory},
    )


def _deploy(world: World, force: Force, seed: Array) -> Side:
    roster, group, unit_type = rows_of(world, force)
    x, y = to_steps(roster.fine_x), to_steps(roster.fine_y)
    zero, false, never_ms = jnp.zeros_like(x), jnp.zeros_like(roster.real), jnp.int32(NEVER_MS)
    units = Units(
        present=roster.real,
        fine_x=roster.fine_x,
        fine_y=roster.fine_y,
        z_cm=sight.height_cm(world.terrain.ground, x, y),
        surface=surface_at(world.terrain, x, y),
        facing_x=group.facing_x,
        facing_y=group.facing_y,
        speed_cm_s=zero,
        leg=zero,
        formed_on_leg=zero,
        fuel_cm=scaled(full_tank_cm(unit_type), group.fuel_share),
        men=jnp.where(roster.real, unit_type.men, 0),
        immobile=false,
        disarmed=false,
        killer=zero + NONE,
        morale=zero,
        suppression=zero,
        shock=zero,
        lasting_word=Dice(seed, 0, roster.id).word(Purpose.LASTING),
        contact_ms=zero + NEVER_MS,
        sighting=zero + NONE,
        target=zero + NONE,
        ready_ms=zero,
        fired_ms=zero + LONG_AGO_MS,
        missiles=zero,
        missile_load=zero,
        rounds=tuple(jnp.where(roster.real, load.rounds, 0) for load in group.loads),
        loaded_ms=(zero,) * len(group.loads),
        command=None,
        memory={},
    )
    side = Side(
        units=units,
        contacts=Contacts(zero, zero, false, seen_ms=zero + LONG_AGO_MS, shared_ms=zero + NEVER_MS),
        first_detection_ms=never_ms,
        bins=grid.unsorted(x.size),
        tally=Tally(
            first_shot_ms=never_ms,
            first_rout_ms=never_ms,
            units=jnp.full(STRENGTH_SAMPLES, strength(units)[0]),
            men=jnp.full(STRENGTH_SAMPLES, strength(units)[1]),
            tiles_searched=jnp.zeros(2, jnp.int32),
        ),
        traces=Traces(),
    )
    side = fitted_out(world, force, side)
    return drawn_up(world, force, side) if world.has(System.RANKS) else side
