"""Stage: units leave their stations to pursue a contact, or to search an area at random."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Int32

from swjax.engine import arms, contacts, crew, exposure, missions
from swjax.engine.battle import NONE, Legs, milliseconds
from swjax.engine.state import LOST, Purpose, Side, kept
from swjax.engine.system_state import Errand, Phase
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels.draws import Dice
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, widen
from swjax.kernels.tables import row, select, take
from swjax.kernels.worklist import Item, Update, visit_where

BySlot = Int32[Array, " slot"]


def run_errands(view: Viewpoint) -> Side:
    """Pursuit comes before search."""
    view = lax.stop_gradient(view)  # no draw here is scored
    world, own, units, picture = view.world, view.own(), view.side.units, view.side.contacts
    task, before = own.task(view.force), kept(units.errand)
    quarry = _quarry(view, own, world.reach(task.pursue_within_m))
    # A pursuer that is stopped by the ground goes back to its orders for the rest of the leg.
    gives_up = before.quarry == LOST
    if units.passage is not None:
        gives_up |= (before.quarry >= 0) & units.passage.stuck
    quarry = jnp.where(gives_up, NONE, quarry)
    at = jnp.maximum(quarry, 0)
    pursuit = Errand(jnp.ones_like(before.active), take(picture.x, at), take(picture.y, at), quarry)

    leg = row(view.force.legs, own.roster.group, units.leg)
    searches = task.searches & units.present & (quarry == NONE) & view.clock.running
    on_a_chord = searches & before.active & (before.quarry < 0)
    radius = world.reach(task.radius_m)
    has_come = exposure.length(leg.x - units.x, leg.y - units.y) <= radius + 2
    is_between = (before.quarry < 0) & (before.x + before.y > 0)
    zero = jnp.zeros_like(quarry)
    errand = select(on_a_chord, before, Errand(zero > 0, zero, zero, zero + NONE))
    errand = visit_where(
        searches & ~on_a_chord & (has_come | is_between), _next_chord, view, errand, block=72
    )
    errand = errand.replace(quarry=jnp.where(gives_up, LOST, NONE))
    return view.with_units(errand=select(quarry != NONE, pursuit, errand))


def _quarry(view: Viewpoint, own: Members, within: BySlot) -> BySlot:
    """Chosen afresh at each review, among the contacts that the unit has rounds for."""
    world, units, held = view.world, view.side.units, kept(view.side.units.errand).quarry
    standing_by = units.present
    if units.sortie is not None:
        standing_by |= (units.sortie.phase == Phase.PARKED) & (units.men > 0)
    able = crew.is_fit(view, own.replace(state=units.replace(present=standing_by)))
    able &= crew.may_fire(view, own) & (within > 0)

    reviews = view.clock.periods_ending(milliseconds(world.model.targeting.review_s)) > 0
    keeps = able & ~reviews & (held >= 0)
    keeps &= take(settled(contacts.remembered(view)), jnp.maximum(held, 0))
    choosing, no = able & ~keeps & (reviews | (held >= 0)), jnp.zeros_like(able)
    chosen = missions.choose(
        view, choosing, _wishes, Purpose.QUARRY, held=held, at_random=no, passed_over=no
    )
    return jnp.where(keeps, held, chosen)


def _wishes(view: Viewpoint, own: Members) -> missions.Wishes:
    within = view.world.reach(own.task(view.force).pursue_within_m)
    launchers, guns = missions.wishes(view, own), arms.reach_by_class(view.world, own)
    guns += [jnp.full_like(within, -1)] * (len(launchers.reach) - len(guns))
    armed = [jnp.maximum(*each) >= 0 for each in zip(launchers.reach, guns, strict=True)]
    return missions.Wishes(
        reach=[jnp.where(each, within, -1) for each in armed],
        preference=[jnp.minimum(each, len(guns)) for each in launchers.preference],
        nearest=jnp.zeros_like(within),
    )


def _next_chord(view: Viewpoint, item: Item) -> Update:
    world, unit = view.world, view.own(item.index)
    leg = row(view.force.legs, unit.roster.group, unit.state.leg)
    radius = world.reach(unit.task(view.force).radius_m)
    x, y = _chord_end(unit, leg, radius, view.clock.dice(unit.roster))
    place = x.clip(1, world.terrain.width), y.clip(1, world.terrain.depth)
    return Update(item.index, Errand(jnp.bool(True), *place, jnp.int32(NONE)))


@formula
def _chord_end(unit: Members, leg: Legs, radius: Array, dice: Dice) -> list[Int32[Array, ""]]:
    """Chords whose distance from the centre is uniform cover a circle evenly, as Koopman's do."""
    offset, _ = dice.uniforms(Purpose.CHORD)
    here = jnp.arctan2(widen(unit.state.x - leg.x), widen(unit.state.y - leg.y))
    there = here + 2 * jnp.arccos(2 * offset - 1)
    return dice.rounded_each(
        Purpose.FALL,
        widen(leg.x) + widen(radius) * jnp.sin(there),
        widen(leg.y) + widen(radius) * jnp.cos(there),
    )
