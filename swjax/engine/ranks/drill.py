"""Stage: each frame pursues its order, as fast as its cohesion and its leash allow."""

import jax.numpy as jnp
from jax import Array

from swjax.engine import orders
from swjax.engine.battle import FINE_BITS, Legs
from swjax.engine.ranks.anatomy import Flags, Floats, Gauge, Ints, Real, Soldiers, share
from swjax.engine.ranks.dressing import Manoeuvre, dressed
from swjax.engine.ranks.lookout import Sighted
from swjax.engine.ranks.muster import Measures, Muster, Outline, front_of
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.ranks.tables import TURN, WHOLE, Formations
from swjax.engine.state import Purpose, Side, kept
from swjax.engine.system_tables import Tasks
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.draws import Dice
from swjax.kernels.formations import Shape
from swjax.kernels.precision import formula, narrow, narrowed, widen
from swjax.kernels.tables import Record, row, select, take
from swjax.kernels.vectors import Vector

_CLOSE_M = 2.0  # within which a frame has arrived, or is at grips
_SPARE_PACE = 0.85  # a frame leaves the rest of its men's speed for keeping station
_SPENT_PACE = 0.8  # of a walk
_FIGHTING_PACE = 0.15  # the least that fighting leaves of it
_HOLDING_SHARE = 0.01  # of its men at grips, who halve the pace of the rest


class _Situation(Record):
    """By group."""

    frame: Formations
    men: Soldiers  # its first, for what all have in common
    leg: Legs
    task: Tasks
    outline: Outline
    measures: Measures
    sighted: Sighted


class _Course(Record):
    heading: Vector
    speed_m_s: Real
    turns: Flags
    presses_on: Flags
    arrived: Flags
    slip_m: Real


def drill(view: Viewpoint, roll: Muster, sighted: Sighted) -> Side:
    """An order only says where to be and how to stand, so giving it again changes nothing."""
    first, frames = kept(view.force.support.files).first, kept(view.side.formations)
    men, index = Soldiers.own(view, first), take(orders.present_leg(view), first)
    leg, task = row((view.force.legs, view.force.support.tasks), jnp.arange(first.size), index)
    situation = _Situation(frames, men, leg, task, roll.outline, roll.measures, sighted)
    model, dice = view.world.model.ranks, view.clock.dice(men.unit.roster)
    moved, manoeuvre, arrived = _carried_out(model, Gauge.of(view.world), situation, dice)
    onward = index + (leg.leads_on & (arrived | ~leg.moves))
    units = dressed(view, roll.stations, manoeuvre)
    units = units.replace(leg=take(onward, view.force.roster.group))
    return view.side.replace(units=units, formations=select(roll.measures.files > 0, moved, frames))


@formula
def _carried_out(
    model: Ranks, gauge: Gauge, at: _Situation, dice: Dice
) -> tuple[Formations, Manoeuvre, Flags]:
    frame, measures, review_s = at.frame, at.measures, gauge.review_s
    order = model.disordered_pace + (1 - model.disordered_pace) * measures.cohesion
    drill_m = at.men.unit.type.speed_m_s * order * review_s  # that any one man is asked to go
    course = _course(model, gauge, at)
    shape, extent = _reformed(at, drill_m, dice)

    to_face = jnp.arctan2(course.heading.x, course.heading.y) * (TURN / (2 * jnp.pi))
    to_face = jnp.where(course.turns, dice.rounded(Purpose.WHEEL, to_face), frame.heading)
    to_face = jnp.where(at.task.front > 0, at.task.front - 1, to_face)
    to_turn = widen((to_face - frame.heading + TURN // 2) % TURN - TURN // 2) * (2 * jnp.pi / TURN)
    wing_m = jnp.maximum(
        Vector(at.outline.half_front_m, at.outline.half_depth_m).length, 2 * drill_m
    )
    turn = jnp.clip(to_turn, -drill_m / (wing_m + 1e-9), drill_m / (wing_m + 1e-9))

    is_awkward = (extent != frame.extent) | (shape == Shape.SQUARE)
    speed_m_s = course.speed_m_s * jnp.cos(to_turn).clip(0.0) ** 8 * jnp.where(is_awkward, 0.5, 1.0)
    wanted = _giving_way(at, course.heading * speed_m_s)
    # The leash: where the men cannot follow, the frame goes no faster than they do. Those at
    # grips count for most, or the rest would march on past the fight.
    going = at.outline.velocity
    held = jnp.where(
        course.presses_on, 0.0, measures.fighting / (measures.fighting + _HOLDING_SHARE)
    )
    lag = measures.lag * (1 - held) + measures.fighters_lag * held
    lead = (lag + (wanted - going) * review_s).at_most(model.leash_m * gauge.scale)
    shift = lead - lag + going * review_s

    steps = (shift * gauge.fine_per_m, turn * (TURN / (2 * jnp.pi)), 1000 * course.slip_m)
    east, north, turned, slip_mm = dice.rounded_each(
        Purpose.DRILL, steps[0].x, steps[0].y, *steps[1:]
    )
    moved = frame.replace(
        fine_x=frame.fine_x + east,
        fine_y=frame.fine_y + north,
        heading=(frame.heading + turned) % TURN,
        shape=shape,
        extent=extent,
        slip_mm=slip_mm,
    )
    motion = narrowed((shift / review_s, turn / review_s, order))
    return moved, Manoeuvre(*motion, course.presses_on), course.arrived


def _course(model: Ranks, gauge: Gauge, at: _Situation) -> _Course:
    """To the leg's end or, within the order's reach, after an enemy until he draws away."""
    leg, measures, seen, close_m = at.leg, at.measures, at.sighted, _CLOSE_M * gauge.scale
    walk_m_s, top_m_s = at.men.unit.type.speed_m_s, _SPARE_PACE * measures.top_m_s
    to_go = gauge.metres(
        (leg.x << FINE_BITS) - at.frame.fine_x, (leg.y << FINE_BITS) - at.frame.fine_y
    )
    has_quarry = seen.any & (seen.gap_m < at.task.pursue_within_m)
    opening_m_s = (seen.velocity - at.outline.velocity).dot(seen.run.unit)
    slip_m = widen(at.frame.slip_mm) / 1000 + opening_m_s * gauge.review_s
    slip_m = jnp.where(has_quarry, slip_m.clip(0.0, 2 * model.slip_m), 0.0)
    pursues = has_quarry & (slip_m < model.slip_m)

    advance_m_s = at.outline.velocity.dot(front_of(at.frame))
    is_spent = (measures.fighting > 0) & (advance_m_s < _SPENT_PACE * walk_m_s * measures.going)
    is_upon_them = widen(seen.gap_ahead) / gauge.steps_per_m < top_m_s * model.charge_s
    charges = at.task.charges & (is_upon_them | (measures.fighting > 0))
    chases = pursues & (seen.velocity.dot(seen.run.unit) > walk_m_s / 2)
    rushes = (charges | chases) & ~is_spent

    usual_m_s = jnp.where(jnp.isfinite(leg.speed_m_s), leg.speed_m_s, walk_m_s * measures.going)
    speed_m_s = jnp.where(rushes, top_m_s, jnp.minimum(usual_m_s, top_m_s)) * measures.willing
    speed_m_s *= jnp.clip(1 - measures.counter_press_m_s2 / model.ram_drag_m_s2, 0.0, 1.0)
    speed_m_s *= 1 - leg.halt_to_fire * jnp.minimum(4 * measures.shooting, 1.0)
    presses_on = rushes | (leg.moves & ~leg.turns)  # as it does when it withdraws
    unheld = jnp.maximum(1 / (1 + measures.fighting / _HOLDING_SHARE), _FIGHTING_PACE)
    speed_m_s *= jnp.where(presses_on, 1.0, unheld)
    remaining_m = jnp.where(leg.moves, to_go.length, 0.0)
    arrived = narrow(remaining_m) < narrow(close_m)
    return _Course(
        heading=select(pursues, seen.run.unit, to_go.unit),
        speed_m_s=jnp.where(
            pursues, speed_m_s, jnp.minimum(speed_m_s, remaining_m / gauge.review_s)
        ),
        turns=jnp.where(pursues, seen.gap_m > close_m, leg.turns & ~arrived),
        presses_on=presses_on,
        arrived=arrived & ~pursues,
        slip_m=slip_m,
    )


def _giving_way(at: _Situation, wanted: Vector) -> Vector:
    """Skirmishers fall back before an enemy who is coming on, unless they are to charge."""
    recoil = Vector.of(at.sighted.recoil_x, at.sighted.recoil_y)
    recoil /= widen(jnp.maximum(at.sighted.threat, 1000))
    loose = (at.frame.shape == Shape.SKIRMISH) & ~at.task.charges
    recoil *= jnp.where(loose, share(at.frame.extent), 0.0)
    top_m_s: Floats = _SPARE_PACE * at.measures.top_m_s
    return (wanted * jnp.clip(1 - recoil.length, 0.0, 1.0) + recoil).at_most(top_m_s)


def _reformed(at: _Situation, drill_m: Array, dice: Dice) -> tuple[Ints, Ints]:
    """From one shape to another, a group passes through line."""
    frame, wanted = at.frame, at.task.shape
    length_m = widen(at.measures.files) * at.men.spacing_m * at.men.abreast
    stride = dice.rounded(Purpose.REFORM, WHOLE * drill_m / (0.75 * length_m + 1))
    shape = jnp.where(frame.extent == 0, wanted, frame.shape)
    grows = (shape == wanted) & (wanted != Shape.LINE)
    return shape, jnp.clip(frame.extent + jnp.where(grows, stride, -stride), 0, WHOLE)
