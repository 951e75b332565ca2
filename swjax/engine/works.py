"""Stages: mines go off, and troops dig in, breach, bridge and demolish."""

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.engine import crew, exposure, navigation, wounds
from swjax.engine.battle import FINE_BITS
from swjax.engine.effects import Effects, blow_on
from swjax.engine.parameters import Model
from swjax.engine.state import Morale, Purpose, Side, kept
from swjax.engine.system_tables import MINE_BITS
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.engine.wounds import Blow, Harm
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, widen
from swjax.kernels.tables import row
from swjax.kernels.worklist import Item, Update, visit_where

_WORK_REACH_M, _WORK_REACH_CELLS = 60.0, 3  # from the site; they add up
_MINE_SUPPRESSION = 1.0


def strike_mines(view: Viewpoint, suffered: Effects) -> tuple[Side, Effects]:
    """For the ground that units crossed in the last tick."""
    view, passage = lax.stop_gradient(view), kept(view.side.units.passage)  # no draw is scored
    crossed = (passage.mines > 0) & view.side.units.present & view.clock.running
    harm = visit_where(crossed, _tread, view, suffered.harm, block=72)
    side = view.with_units(passage=passage.replace(mines=jnp.zeros_like(passage.mines)))
    return side, suffered.replace(harm=harm)


def _tread(view: Viewpoint, item: Item) -> Update:
    world, unit = view.world, view.own(item.index)
    dice = view.clock.dice(unit.roster).apart(Purpose.MINES)
    blow = blow_on(world, unit, world.model.works.mine_warhead_kg)
    harm = _mined(world.model, unit, dice, blow, item.wanted, world.tick_ms)
    struck = harm.men + harm.mobility_hits + harm.firepower_hits > 0
    # What does not destroy a vehicle breaks its tracks.
    harm = harm.replace(
        mobility_hits=harm.mobility_hits + harm.firepower_hits, firepower_hits=jnp.int32(0)
    )
    return Update(item.index, jax.tree.map(lambda each: each * struck, harm), "add")


@formula
def _mined(
    model: Model, unit: Members, dice: Dice, blow: Blow | None, wanted: Array, tick_ms: Array
) -> Harm:
    """Mines lie at random, so a body meets none with the chance exp(-density x ground swept)."""
    swept_m = model.works.track_share * unit.signature.width_m
    met = swept_m * widen(kept(unit.state.passage).mines) * 2.0**-MINE_BITS
    return wounds.draw_harm(
        model,
        unit,
        dice,
        per_body=-jnp.expm1(-met),
        rounds=1.0,
        level=_MINE_SUPPRESSION,
        blow=blow,
        wanted=wanted,
        tick_ms=tick_ms,
    )


def work(view: Viewpoint) -> Side:
    """What has been dug is lost by moving."""
    view = lax.stop_gradient(view)  # no draw here is scored
    world, own, units, side = view.world, view.own(), view.side.units, view.side
    task = own.task(view.force)
    willing = units.present & (units.morale < Morale.BROKEN) & view.clock.running
    if world.has(System.DIGGING):
        dug_ms = kept(units.dug_ms) + jnp.where(willing & task.digs, world.tick_ms, 0)
        side = view.with_units(dug_ms=jnp.where(units.speed_cm_s > 0, 0, dug_ms))
    if world.has(System.OBSTACLES):
        at_work = willing & (task.obstacle > 0) & _is_at_the_site(view, own)
        at_work &= ~navigation.is_worked(view, task.obstacle)
        done = visit_where(at_work, _labour, view, kept(side.traces.work_man_s), block=72)
        side = side.replace(traces=side.traces.replace(work_man_s=done))
    return side


def _is_at_the_site(view: Viewpoint, own: Members) -> Bool[Array, " slot"]:
    world, leg = view.world, row(view.force.legs, own.roster.group, own.state.leg)
    reach = world.reach(_WORK_REACH_M) + _WORK_REACH_CELLS * (world.ways.cell_fine >> FINE_BITS)
    return exposure.length(leg.x - own.state.x, leg.y - own.state.y) <= reach


def _labour(view: Viewpoint, item: Item) -> Update:
    world, unit = view.world, view.own(item.index)
    skill, dice = unit.platform(world).engineering, view.clock.dice(unit.roster)
    done = _man_seconds(world.model, unit, skill, world.tick_ms, dice)
    return Update(unit.task(view.force).obstacle, done, "add")


@formula
def _man_seconds(
    model: Model, unit: Members, skill: Array, tick_ms: Array, dice: Dice
) -> Int32[Array, ""]:
    hands = widen(unit.state.men) * skill / crew.engagement_slowness(model, unit)
    return dice.rounded(Purpose.WORK, hands * widen(tick_ms) / 1000)
