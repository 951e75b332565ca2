"""Stage: units choose targets among the contacts that they know of."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Int32, UInt32

from swjax.engine import arms, cadence, contacts, crew, exposure, schedule, sensors
from swjax.engine.battle import LONG_AGO_MS, NONE, RANK_BITS, milliseconds
from swjax.engine.optics import Seeing
from swjax.engine.parameters import Targeting
from swjax.engine.sensors import within
from swjax.engine.state import Purpose, Side
from swjax.engine.viewpoint import Members, Viewpoint, slot_of_key
from swjax.kernels import grid, pairwise
from swjax.kernels.draws import pair_word
from swjax.kernels.precision import log_steps
from swjax.kernels.sight import HIDDEN
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import Item, Update, unless_idle, visit_where

BySlot = Int32[Array, " slot"]


class _Chooser(Record):
    word: UInt32[Array, " slot"]
    target_class: BySlot
    nearest: list[BySlot]
    reach: list[BySlot]
    target: BySlot
    sighting: BySlot


class _Candidate(Record):
    word: UInt32[Array, " slot"]
    target_class: BySlot
    feared_reach: list[BySlot]
    slot: BySlot
    rank: BySlot
    shared: BySlot
    firing: BySlot


class _Options(Record):
    held: BySlot
    best: BySlot
    just_found: BySlot


def choose_targets(view: Viewpoint, seeing: Seeing, just_found: BySlot) -> Side:
    """A crew chooses when it loses its target, when idle and finding one, and at each review."""
    view, seeing = lax.stop_gradient((view, seeing))  # no draw here is scored
    own, units = view.own(), view.side.units
    fights = crew.will_fight(view, own)
    struck_out = take(view.side.contacts.seen_ms, jnp.maximum(units.target, 0)) == LONG_AGO_MS
    keeps = fights & (units.target >= 0) & ~struck_out
    held = jnp.where(keeps, units.target, NONE)
    missiles = jnp.where(keeps, units.missiles, 0)

    review_ms = milliseconds(view.world.model.targeting.review_s)
    reviews = (view.clock.periods_ending(review_ms) > 0) & (missiles == 0)
    wants_one = ~keeps & ((units.target != NONE) | (just_found != NONE))
    choosing = fights & ((reviews & schedule.is_active(view.world, units)) | wants_one)
    best = unless_idle(
        choosing.any() & contacts.remembered(view).any(),
        lambda: _most_threatening(view, choosing, held),
        jnp.full_like(held, NONE),
    )

    target, ready_ms = visit_where(
        choosing & (best != NONE) & (best != held),
        _take_aim,
        (view, seeing, _Options(held, best, just_found)),
        (held, units.ready_ms),
    )
    return view.with_units(target=target, ready_ms=ready_ms, missiles=missiles)


def _most_threatening(view: Viewpoint, choosing: Array, held: BySlot) -> BySlot:
    pairs = view.pair_with_enemy(
        grid.Few(choosing, (view, held), _choosers),
        grid.Few(contacts.remembered(view), (view, contacts.shared(view)), _candidates),
    )
    (key,) = pairwise.reduce_pairs(pairs, _threat_key, view.world.model.targeting, "min")
    return slot_of_key(view.enemy_force.roster, key)


def _choosers(inputs: tuple[Viewpoint, BySlot], *slots: Array) -> grid.Crowd:
    view, held = inputs
    own = view.own(*slots)
    chooser = _Chooser(
        word=view.clock.dice(own.roster).word(Purpose.CHOICE),
        target_class=own.type.target_class,
        nearest=arms.nearest_by_class(view.world, own),
        reach=arms.reach_by_class(view.world, own),
        target=take(held, *slots),
        sighting=own.state.sighting,
    )
    return grid.Crowd(own.state.x, own.state.y, arms.longest(chooser.reach), chooser)


def _candidates(inputs: tuple[Viewpoint, Array], *slots: Array) -> grid.Crowd:
    view, shared = inputs
    picture, enemy = row(view.side.contacts, *slots), view.enemy(*slots)
    candidate = _Candidate(
        word=enemy.state.lasting_word,
        target_class=enemy.type.target_class,
        feared_reach=arms.feared_reach_by_class(view.world, enemy),
        slot=enemy.slot,
        rank=enemy.roster.rank,
        shared=take(shared, *slots).astype(jnp.int32),
        firing=picture.firing.astype(jnp.int32),
    )
    return grid.Crowd(picture.x, picture.y, jnp.zeros_like(picture.x), candidate)


def _threat_key(
    factors: Targeting, chooser: _Chooser, candidate: _Candidate, distance2: Array
) -> list[Array]:
    """The log of the squared distance, lengthened by each factor that applies. Least is best."""
    harmless, quiet, scatter = (
        log_steps(factor * factor)
        for factor in (factors.harmless_factor, factors.quiet_factor, factors.scatter_factor)
    )
    is_held = candidate.slot == chooser.target
    can_hurt = within(distance2, arms.pick(chooser.target_class, candidate.feared_reach))
    luck = (pair_word(chooser.word, candidate.word) >> 16).astype(jnp.int32)
    score = (
        log_steps(distance2 | 1)
        + jnp.where(can_hurt, 0, harmless)
        + jnp.where(candidate.firing > 0, 0, quiet)
        # Changing targets costs time, so a rival must beat the held one's best possible luck.
        + jnp.where(is_held, 0, scatter + ((luck * scatter) >> 16))
    )
    known = (candidate.shared > 0) | is_held | (candidate.slot == chooser.sighting)
    in_range = within(distance2, arms.pick(candidate.target_class, chooser.reach))
    in_range &= distance2 >= arms.pick(candidate.target_class, chooser.nearest) ** 2
    return [jnp.where(known & in_range, score << RANK_BITS | candidate.rank, grid.NO_KEY)]


def _take_aim(inputs: tuple[Viewpoint, Seeing, _Options], item: Item) -> tuple[Update, Update]:
    """Look for the chosen contact. If it cannot be engaged, make do with what is in sight."""
    view, seeing, all_options = inputs
    world, options, unit = view.world, row(all_options, item.index), view.own(item.index)

    def load_for(enemy: Members) -> Array:
        distance2 = exposure.squared_range(world, unit.state, enemy.state)
        return arms.best_load(world, unit, enemy.type.target_class, distance2, view.clock.now_ms)

    best, fallback = (view.enemy(jnp.maximum(at, 0)) for at in (options.best, options.just_found))
    load, fallback_load = load_for(best), load_for(fallback)
    must_look = item.wanted & (options.best != options.just_found) & (load != NONE)
    in_sight = sensors.in_sights(view, seeing, unit, best, must_look) != HIDDEN
    makes_do = (options.held == NONE) & (fallback_load != NONE)
    target = jnp.where(makes_do, options.just_found, options.held)
    target = jnp.where(in_sight, options.best, target)
    load = jnp.where(in_sight, load, fallback_load)

    # On average a target is found halfway through this tick, and was lost halfway through the last.
    half_tick_ms = world.tick_ms // 2
    start_ms = view.clock.now_ms + jnp.where(unit.state.target == NONE, half_tick_ms, -half_tick_ms)
    aim_s = take(world.equipment.weapons.aim_s, arms.pick(load, unit.group.loads).weapon)
    aimed_ms = start_ms + cadence.aim_time_ms(
        world.model, unit, aim_s, view.clock.dice(unit.roster)
    )
    ready_ms = jnp.where(target == options.held, unit.state.ready_ms, aimed_ms)
    return Update(item.index, target), Update(item.index, ready_ms)
