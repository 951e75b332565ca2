"""Stage: guns, launchers and bombers take on targets, and put rounds in flight.

They aim at their side's estimate of a contact, or at the place that an order names. Only a round
under command guidance needs its firer to hold the target.
"""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.engine import (
    arcs,
    arms,
    cadence,
    contacts,
    crew,
    exposure,
    interception,
    missions,
    sensors,
    tracks,
)
from swjax.engine.battle import FINE_BITS, NONE, Load, World, milliseconds
from swjax.engine.equipment import UNSUITABLE, Flight, Sign, is_aircraft, is_on_land
from swjax.engine.optics import Seeing
from swjax.engine.parameters import Model
from swjax.engine.projectiles import Launch, places_in_turn, put_in_flight
from swjax.engine.state import LOST, Purpose, Side, Units, kept, to_steps
from swjax.engine.system_state import PLANNED, Mission
from swjax.engine.system_tables import Until
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels.precision import formula, narrow, scaled
from swjax.kernels.sight import HIDDEN
from swjax.kernels.tables import Record, row, select, take
from swjax.kernels.worklist import Item, Update, visit_where

BySlot = Int32[Array, " slot"]
Whole = Int32[Array, ""]

_ENOUGH = 1 << 12


class _Calls(Record):
    """What each launcher has to attend to."""

    held: BySlot  # the target of its mission, if that goes on
    chosen: BySlot  # a new one
    threat: BySlot  # an enemy lane, which comes before either
    room: BySlot  # free lanes
    channels: list[BySlot]  # free, for each load


class _Mark(Record):
    """What a launcher believes of its target."""

    fine_x: Whole
    fine_y: Whole
    altitude_cm: Whole
    kinds: list[tuple[Bool[Array, ""], Whole]]  # whether it is of each class or sign


def launch(view: Viewpoint, seeing: Seeing) -> Side:
    """Planned fires and self-defence go ahead whatever the rules of engagement."""
    view, seeing = lax.stop_gradient((view, seeing))  # no draw here is scored
    world, own, mission = view.world, view.own(), kept(view.side.units.mission)
    able = crew.is_fit(view, own) & own.role(view.force).launches
    planned = able & has_planned_shots(view, own)
    free = able & ~planned & crew.may_fire(view, own)
    goes_on = (mission.target >= 0) & take(
        contacts.remembered(view), jnp.maximum(mission.target, 0)
    )
    goes_on = jnp.where(planned, mission.target == PLANNED, free & goes_on)
    held, aloft = jnp.where(goes_on, mission.target, NONE), _aloft(view)
    hunted = aloft.enough >= _ENOUGH  # the side looks before it shoots again
    chosen = missions.choose(
        view,
        free & ~goes_on,
        missions.wishes,
        Purpose.MISSION,
        held=held,
        at_random=mission.target == LOST,
        passed_over=hunted,
    )
    chosen = jnp.where(planned & ~goes_on, PLANNED, chosen)
    channels, threat = _free_channels(world, own, aloft.by_load), jnp.full_like(held, NONE)
    if world.has(System.INTERCEPTION):
        threat = interception.assign_threats(view, seeing, own, able, channels)

    due = (held != NONE) & (mission.ready_ms < view.clock.end_ms)
    columns = _launcher_columns(own.state.replace(mission=mission.replace(target=held)))
    columns, launched = visit_where(
        due | (chosen != NONE) | (threat != NONE),
        _serve,
        (view, seeing, _Calls(held, chosen, threat, aloft.room, channels), hunted),
        (columns, Launch(*[jnp.zeros_like(held)] * 7)),
        block=136,
    )
    traces = view.side.traces.replace(rounds=put_in_flight(view, launched))
    return view.with_units(**columns).replace(traces=traces)


def has_planned_shots(view: Viewpoint, units: Members) -> Bool[Array, "..."]:
    """Whether their legs are bombardments that they can go on with."""
    task, state = units.task(view.force), units.state
    unfinished = kept(state.mission).planned_shots < task.shots
    load, left = arms.pick(task.load, list(zip(units.group.loads, state.rounds, strict=True)))
    leg = row(view.force.legs, units.roster.group, state.leg)
    in_range = _is_in_range(
        view.world, units, load, (leg.x - state.x) ** 2 + (leg.y - state.y) ** 2
    )
    is_to_fire = jnp.equal(task.until, Until.FIRED)
    return is_to_fire & unfinished & (left > 0) & (in_range | leg.moves)


def _is_in_range(world: World, unit: Members, load: Load, distance2: Array) -> Bool[Array, "..."]:
    least, longest = missions.launch_reach(world, unit, load)
    return (distance2 >= least**2) & (distance2 <= longest**2)


def _launcher_columns(state: Units) -> dict[str, Array]:
    return {name: getattr(state, name) for name in ("mission", "rounds", "loaded_ms", "fired_ms")}


class _Aloft(Record):
    """What the side's rounds in flight come to."""

    enough: BySlot  # by enemy slot, in parts of _ENOUGH
    by_load: list[BySlot]
    room: BySlot


def _aloft(view: Viewpoint) -> _Aloft:
    """`room` is how many rounds each unit can launch without overwriting one in flight.

    The rings are sized so that this never holds a launcher up. It is what makes sure that no
    round is lost if a user's stage should load one faster.
    """
    zero, flying = jnp.zeros_like(view.side.units.men), kept(view.side.traces.rounds).flying
    none = _Aloft(zero, [zero] * len(view.force.groups.loads), view.force.support.lanes.count)
    return visit_where(flying, _count_round, view, none, block=136)


def _count_round(view: Viewpoint, item: Item) -> list[Update]:
    world, round_ = view.world, row(kept(view.side.traces.rounds), item.index)
    kind = row(world.equipment.projectiles, round_.ammunition)
    homes = ~round_.intercepts & (round_.target >= 0) & (kind.flight != Flight.BALLISTIC)
    target = view.enemy(jnp.where(homes, round_.target, 0))
    part = _part_of_enough(world.model, kind.warhead_kg, target.platform(world).staying_power_kg)
    owner, loads = take(view.force.support.lanes.owner, item.index), view.force.groups.loads
    return [
        Update(target.slot, scaled(part, _ENOUGH) * homes, "add"),
        Update(owner, [(round_.load == at).astype(jnp.int32) for at in range(len(loads))], "add"),
        Update(owner, places_in_turn(view, item.index), "min"),
    ]


@formula
def _part_of_enough(model: Model, warhead_kg: Array, staying_power_kg: Array) -> Array:
    """One round is enough for anything but a hull."""
    enough_kg = model.bursts.salvo_weight * staying_power_kg
    return narrow(jnp.where(enough_kg > warhead_kg, warhead_kg / enough_kg, 1.0))


def _free_channels(world: World, units: Members, in_flight: list[Array]) -> list[Array]:
    """For each load, how many more of its rounds could be under guidance."""
    equipment, loads = world.equipment, units.group.loads
    return [
        take(equipment.launchers.fire_channels, load.weapon)
        - sum(
            jnp.where(other.weapon == load.weapon, busy, 0)
            for other, busy in zip(loads, in_flight, strict=True)
        )
        for load in loads
    ]


def _mark(
    view: Viewpoint, unit: Members, target: Members, aimed_at: Whole, intercepts: Array
) -> _Mark:
    track = row(kept(view.side.tracks), target.slot)
    emitter, artillery = missions.known_signs(view, target)
    kinds = [
        (jnp.bool(True), target.type.target_class),
        (emitter & ~intercepts, jnp.int32(Sign.EMITTER)),
        (artillery & ~intercepts, jnp.int32(Sign.ARTILLERY)),
    ]
    leg = row(view.force.legs, unit.roster.group, unit.state.leg)
    place = tracks.estimate(view.world, track, view.clock.now_ms)
    place = select(aimed_at == PLANNED, (leg.x << FINE_BITS, leg.y << FINE_BITS), place)
    place = select(intercepts, (target.state.fine_x, target.state.fine_y), place)
    return _Mark(*place, track.altitude_cm, kinds)


def _squared_distance(unit: Members, fine_x: Whole, fine_y: Whole) -> Whole:
    return (to_steps(fine_x) - unit.state.x) ** 2 + (to_steps(fine_y) - unit.state.y) ** 2


def _best_load(
    view: Viewpoint, unit: Members, mark: _Mark, channels: list[Whole], bearing: Whole | None
) -> Whole:
    """The most preferred whose envelope holds the target, or NONE. One that can fire now leads."""
    world, state = view.world, unit.state
    distance2 = _squared_distance(unit, mark.fine_x, mark.fine_y)
    best: Whole = jnp.int32(NONE)
    best_preference: Whole = jnp.int32(UNSUITABLE)
    for index, load in enumerate(unit.group.loads):
        kind, by_kind = (
            row(world.equipment.projectiles, load.ammunition),
            missions.preferences(world, load),
        )
        preference = jnp.stack(
            [
                jnp.where(applies, arms.pick(each, by_kind), UNSUITABLE)
                for applies, each in mark.kinds
            ]
        ).min()
        fits = (state.rounds[index] > 0) & _is_in_range(world, unit, load, distance2)
        height_cm = mark.altitude_cm.clip(
            scaled(kind.floor_m, 100.0), scaled(kind.ceiling_m, 100.0)
        )
        fits &= (height_cm == mark.altitude_cm) | ~is_aircraft(mark.kinds[0][1])
        fits &= arcs.bearing_barrels(world, load.weapon, load.barrels, bearing) > 0
        busy = (state.loaded_ms[index] >= view.clock.end_ms) | (channels[index] <= 0)
        preference += len(by_kind) * busy
        better = fits & (preference < best_preference)
        best = jnp.where(better, index, best)
        best_preference = jnp.where(better, preference, best_preference)
    return best


def _serve(inputs: tuple[Viewpoint, Seeing, _Calls, Array], item: Item) -> tuple[Update, Update]:
    view, seeing, calls, hunted = inputs
    world, clock, unit, call = view.world, view.clock, view.own(item.index), row(calls, item.index)
    state, mission, task = unit.state, kept(unit.state.mission), unit.task(view.force)
    dice = clock.dice(unit.roster).apart(Purpose.LAUNCH)

    intercepts, is_new = call.threat != NONE, call.held == NONE
    aimed_at = jnp.where(intercepts, call.threat, jnp.where(is_new, call.chosen, call.held))
    planned = aimed_at == PLANNED
    target = view.enemy(jnp.where(intercepts | planned, 0, aimed_at).clip(0))
    if world.has(System.INTERCEPTION):
        missile = interception.as_target(view, jnp.maximum(call.threat, 0), target, 0.0)
        target = select(intercepts, missile, target)
    mark = _mark(view, unit, target, aimed_at, intercepts)
    bearing = arcs.bearing_deg(world, unit, to_steps(mark.fine_x), to_steps(mark.fine_y))
    index = jnp.where(planned, task.load, _best_load(view, unit, mark, call.channels, bearing))
    stocks = list(zip(unit.group.loads, state.rounds, call.channels, strict=True))
    load, rounds_left, channels = arms.pick(index, stocks)
    weapon = row(world.equipment.weapons, load.weapon)
    flight = take(world.equipment.projectiles.flight, load.ammunition)

    must_hold = ~intercepts & (flight == Flight.COMMAND)
    looks = item.wanted & must_hold & (index != NONE) & target.state.present
    is_held = sensors.in_sights(view, seeing, unit, target, looks) != HIDDEN
    engages = (index != NONE) & (~must_hold | is_held)
    salvo_shots = take(world.equipment.launchers.salvo_shots, load.weapon)
    opens = is_new | (mission.shots_left == salvo_shots)
    engages &= intercepts | planned | ~(opens & take(hunted, target.slot))

    aim_ms = cadence.aim_time_ms(world.model, unit, weapon.aim_s, dice)
    called = (flight == Flight.BALLISTIC) & ~planned & ~is_aircraft(unit.type.target_class)
    aimed_ms = (
        clock.now_ms + aim_ms + jnp.where(called & (aimed_at != state.sighting), _call_ms(view), 0)
    )
    ready_ms = jnp.where(intercepts, clock.now_ms, jnp.where(is_new, aimed_ms, mission.ready_ms))
    shots_left = jnp.where(is_new, salvo_shots, mission.shots_left)
    barrels = arcs.bearing_barrels(world, load.weapon, cadence.barrels_left(unit, load), bearing)
    most_rounds = jnp.minimum(jnp.minimum(rounds_left, call.room), channels)
    volleys = cadence.volleys(
        world.model,
        unit,
        index,
        weapon,
        dice,
        barrels=barrels,
        ready_ms=jnp.maximum(ready_ms, clock.now_ms),
        end_ms=clock.end_ms,
        most_shots=jnp.where(planned, task.shots - mission.planned_shots, shots_left),
        most_rounds=jnp.where(intercepts, jnp.minimum(most_rounds, 1), most_rounds),
    )
    fires = engages & (volleys.start_ms < clock.end_ms) & (most_rounds > 0) & (barrels > 0)
    fires &= _is_set(world, unit, load, mark, flight)
    spent, shots = (jnp.where(fires, each, 0) for each in (volleys.rounds, volleys.shots))

    is_over = ~planned & (shots >= shots_left)
    served = Mission(
        target=jnp.where(engages, jnp.where(is_over, NONE, aimed_at), LOST),
        ready_ms=volleys.start_ms + jnp.where(fires, volleys.next_ms, 0),
        shots_left=jnp.where(planned, 0, shots_left - shots),
        launched=mission.launched,
        planned_shots=mission.planned_shots + shots * planned,
    )
    mission = select(intercepts, mission.replace(target=call.held), served)
    busy_ms = jnp.maximum(volleys.next_ms, aim_ms * intercepts)  # it aims at the next as it loads
    after = state.replace(
        **cadence.after_firing(unit, index, spent, volleys.start_ms + busy_ms),
        mission=mission.replace(launched=mission.launched + spent),
        fired_ms=jnp.where(fires, volleys.start_ms + volleys.last_ms, state.fired_ms),
    )
    ahead = _lead(view, unit, target.slot, mark, load.ammunition, volleys.start_ms)
    aim = select(intercepts | planned, (mark.fine_x, mark.fine_y), ahead)
    launched = Launch(spent, index, aimed_at, intercepts.astype(jnp.int32), *aim, volleys.start_ms)
    return Update(item.index, _launcher_columns(after)), Update(item.index, launched)


def _call_ms(view: Viewpoint) -> Whole:
    return milliseconds(view.force.support.call_for_fire_s) + crew.lag_ms(view)


def _is_set(world: World, unit: Members, load: Load, mark: _Mark, flight: Whole) -> Array:
    """Whether the target is in range and, for a gun on land, whether it has halted."""
    distance2 = _squared_distance(unit, mark.fine_x, mark.fine_y)
    must_halt = is_on_land(unit.type.target_class) & (flight == Flight.BALLISTIC)
    steady = ~must_halt | (unit.state.speed_cm_s == 0)
    return steady & _is_in_range(world, unit, load, distance2)


def _lead(
    view: Viewpoint, unit: Members, slot: Whole, mark: _Mark, ammunition: Whole, start_ms: Whole
) -> tuple[Whole, Whole]:
    """Where the track will be when a round gets there, to a second approximation."""
    world, track = view.world, row(kept(view.side.tracks), slot)
    ms_per_step = _ms_per_step(
        take(world.equipment.ammunition.muzzle_m_s, ammunition), world.steps_per_m
    )
    place = (mark.fine_x, mark.fine_y)
    for _ in range(2):
        steps = exposure.length(
            to_steps(place[0]) - unit.state.x, to_steps(place[1]) - unit.state.y
        )
        place = tracks.estimate(world, track, start_ms + scaled(steps, ms_per_step, 1 << 27))
    return place


@formula
def _ms_per_step(speed_m_s: Array, steps_per_m: Array) -> Array:
    return narrow(1000 / (speed_m_s * steps_per_m))
