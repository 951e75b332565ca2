"""What a recording keeps of the events of a tick."""

import enum

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine import contacts, navigation
from swjax.engine.battle import NONE, Battle
from swjax.engine.effects import Effects
from swjax.engine.equipment import Flight
from swjax.engine.projectiles import on_the_map
from swjax.engine.state import Morale, Side, State, Units, kept, to_steps
from swjax.engine.system_state import PLANNED, Phase, Rounds, RoundState, Traces
from swjax.engine.systems import System
from swjax.engine.viewpoint import Viewpoint, for_both_sides, slot_of_key, swap_sides
from swjax.kernels.tables import Record, select

ByRow = Int32[Array, " row"]
Flags = Bool[Array, " row"]

# In the order in which they happen within a tick.
KINDS = (
    "detection", "shot", "interception", "burst", "hit", "kill", "mishap", "morale", "exit",
    "order", "landing", "takeoff", "works", "breakdown", "arrival", "weather",
)  # fmt: skip

_NEW_DESTINATION_SHARE = 50  # a commander's order is new if it moves by the map's width over this


class Detail(enum.IntEnum):
    """Of hits, kills, mishaps and exits."""

    DESTROYED = 0
    IMMOBILISED = 1
    DISARMED = 2
    CASUALTIES = 3
    ABANDONED = 4
    LEFT_THE_MAP = 5


class Cause(enum.IntEnum):
    """A mishap's detail is this times the number of details, plus its `Detail`."""

    UNKNOWN = 0  # a user's stage
    MINES = 1
    FRIENDLY_FIRE = 2
    OUT_OF_FUEL = 3
    BASE_LOST = 4


class Happening(Record):
    """One kind of event, by the slot of the unit that it concerns. None is a column it lacks."""

    happened: Flags
    enemy: ByRow | None = None
    detail: ByRow | None = None
    amount: ByRow | None = None
    place: tuple[ByRow, ByRow] | None = None  # where it leads or falls; NONE for the enemy's place
    slot: ByRow | None = None  # of the unit, or NONE, where the rows are not slots


def happenings(
    battle: Battle, before: State, after: State, suffered: Effects
) -> dict[str, Happening]:
    """By kind, of those that the battle's systems allow. Every array has a leading side axis."""
    enemy_traces = swap_sides(after.sides.traces)
    found = for_both_sides(_own_events, battle, before, after.sides, enemy_traces, suffered)
    found["detection"] = swap_sides(found["detection"])
    if before.sky is not None:
        spell, is_first_side = kept(after.sky).spell, jnp.array([[True], [False]])
        found["weather"] = Happening(
            is_first_side & (spell != before.sky.spell),
            detail=jnp.full((2, 1), spell),
            slot=jnp.full((2, 1), NONE),
        )
    return found


def _own_events(
    view: Viewpoint, after: Side, enemy_traces: Traces, suffered: Effects
) -> dict[str, Happening]:
    found = {
        "detection": _detections(view, after),
        "shot": _shots(view, after),
        **_damage(view, after, suffered),
        **_changes_of_heart(view, after),
        "order": _orders(view, after),
        **_comings_and_goings(view, after),
    }
    if view.world.has(System.ROUNDS):
        found["burst"] = _bursts(view, after)
    if view.world.has(System.INTERCEPTION):
        found["interception"] = _interceptions(view, after, kept(enemy_traces.rounds))
    if view.world.has(System.OBSTACLES):
        found["works"] = _works(view, view.replace(side=after, enemy_traces=enemy_traces))
    return found


def _one_for_each(size: int, wanted: Flags, at: ByRow, values: ByRow) -> ByRow:
    """For each of `size` places, one of the wanted values that are `at` it, or NONE."""
    return jnp.full(size, NONE).at[jnp.where(wanted, at, size)].max(values, mode="drop")


def _detections(view: Viewpoint, after: Side) -> Happening:
    """By enemy slot. An observer is known only for the nearest enemy that it found in the tick."""
    is_new = (after.contacts.seen_ms == view.clock.now_ms) & ~contacts.remembered(view)
    slots, found = jnp.arange(is_new.size), after.units.sighting
    looked = view.side.units.present & (found >= 0)
    return Happening(is_new, _one_for_each(slots.size, looked, found, slots))


def _shots(view: Viewpoint, after: Side) -> Happening:
    """A row for each unit's direct fire, and then one for what each launches."""
    spent = jnp.stack(view.side.units.net_rounds) - jnp.stack(after.units.net_rounds)
    kinds = jnp.stack([load.ammunition for load in view.own().group.loads])

    def of_loads(spent: Array) -> Happening:
        rounds, kind = jnp.maximum(spent, 0).sum(0), jnp.where(spent > 0, kinds, 0).max(0)
        shots = after.units.body and after.units.body.shots
        return Happening(rounds > 0, shots.mark if shots else after.units.target, kind, rounds)

    if after.traces.rounds is None:
        return of_loads(spent)
    flies = view.world.equipment.projectiles.flight[kinds] != Flight.DIRECT
    slots, (enemy, place) = jnp.arange(spent.shape[1]), _aims(view, after.traces.rounds)
    nowhere = jnp.full_like(slots, NONE)
    both: Happening = jax.tree.map(
        lambda *halves: jnp.concatenate(halves),
        of_loads(spent * ~flies).replace(place=(nowhere, nowhere), slot=slots),
        of_loads(spent * flies).replace(enemy=enemy, place=place, slot=slots),
    )
    return both


def _aims(view: Viewpoint, rounds: Rounds) -> tuple[ByRow, tuple[ByRow, ByRow]]:
    """For each unit that has just launched, its target and the place that it fired at."""
    units, legs, owner = view.side.units, view.force.legs, view.force.support.lanes.owner
    is_new = rounds.word != kept(view.side.traces.rounds).word
    lane = _one_for_each(units.men.size, is_new, owner, jnp.arange(owner.size))
    at = (view.force.roster.group, units.leg)
    aim = _place(view, rounds.aim_x[lane], rounds.aim_y[lane])
    place = select(rounds.target[lane] == PLANNED, (legs.x[at], legs.y[at]), aim)
    return _targets(rounds)[lane], place


def _targets(rounds: Rounds) -> ByRow:
    return jnp.where(rounds.intercepts | (rounds.target < 0), NONE, rounds.target)


def _place(view: Viewpoint, fine_x: ByRow, fine_y: ByRow) -> tuple[ByRow, ByRow]:
    x, y = on_the_map(view.world, fine_x, fine_y)
    return to_steps(x), to_steps(y)


def _ended(was: Rounds, now: Rounds, how: RoundState) -> Flags:
    """A round may be launched and arrive within one tick."""
    return (now.state == how) & (was.flying | (now.word != was.word))


def _bursts(view: Viewpoint, after: Side) -> Happening:
    """By lane."""
    was, now = kept(view.side.traces.rounds), kept(after.traces.rounds)
    return Happening(
        _ended(was, now, RoundState.BURST) & ~now.intercepts,
        enemy=_targets(now),
        detail=now.ammunition,
        place=_place(view, now.fine_x, now.fine_y),
        slot=view.force.support.lanes.owner,
    )


def _interceptions(view: Viewpoint, after: Side, theirs: Rounds) -> Happening:
    """By enemy lane."""
    own, owner = kept(after.traces.rounds), view.force.support.lanes.owner
    struck = _ended(kept(view.side.traces.rounds), own, RoundState.BURST) & own.intercepts
    return Happening(
        _ended(kept(view.enemy_traces.rounds), theirs, RoundState.SHOT_DOWN),
        enemy=view.enemy_force.support.lanes.owner,
        detail=theirs.ammunition,
        place=_place(view, theirs.fine_x, theirs.fine_y),
        slot=_one_for_each(owner.size, struck, own.target, owner),
    )


def _damage(view: Viewpoint, after: Side, suffered: Effects) -> dict[str, Happening]:
    """Harm that no enemy has the credit for is a mishap."""
    was, now, harm = view.side.units, after.units, suffered.harm
    destroyed = (now.men == 0) & (was.men > 0)
    disabled = (now.immobile | now.disarmed) & ~(was.immobile | was.disarmed)
    struck = harm.men + harm.mobility_hits + harm.firepower_hits > 0
    firer, men_lost = slot_of_key(view.enemy_force.roster, suffered.credit), was.men - now.men
    hit = struck & (firer != NONE)

    cause = jnp.where(
        struck & view.world.has(System.ROUNDS | System.VOLLEYS), int(Cause.FRIENDLY_FIRE), 0
    )
    if was.passage is not None:
        cause = jnp.where(struck & (was.passage.mines > 0), int(Cause.MINES), cause)
    crashed = jnp.zeros_like(hit)
    if now.sortie is not None:
        is_dry = (now.sortie.phase >= Phase.OUT) & (now.sortie.due_ms < view.clock.end_ms)
        crashed = destroyed & (harm.men < was.men) & (is_dry | (now.sortie.phase == Phase.PARKED))
        why = jnp.where(is_dry, int(Cause.OUT_OF_FUEL), int(Cause.BASE_LOST))
        cause = jnp.where(crashed, why, cause)

    def detail(*cases: Flags) -> ByRow:
        codes = [Detail.DESTROYED, Detail.IMMOBILISED, Detail.DISARMED]
        return jnp.select(list(cases), list(map(int, codes)), Detail.CASUALTIES)

    wrecked, blows = destroyed & ~crashed, (harm.mobility_hits > 0, harm.firepower_hits > 0)
    return {
        "hit": Happening(
            hit, firer, detail(wrecked, *blows), jnp.where(crashed, harm.men, men_lost)
        ),
        "kill": Happening(
            (wrecked | disabled) & hit, firer, detail(wrecked, now.immobile, now.disarmed)
        ),
        "mishap": Happening(
            ((destroyed | disabled | struck) & ~hit) | crashed,
            detail=cause * len(Detail) + detail(destroyed, now.immobile, now.disarmed),
            amount=men_lost - jnp.where(hit, harm.men, 0),
        ),
    }


def _leaves(was: Units, now: Units) -> Flags:
    """Alive and free."""
    return was.present & ~now.present & (now.men > 0) & (now.morale != Morale.SURRENDERED)


def _lands(was: Units, now: Units) -> Flags:
    if now.sortie is None:
        return jnp.zeros_like(now.present)
    return _leaves(was, now) & (now.sortie.phase == Phase.PARKED)


def _changes_of_heart(view: Viewpoint, after: Side) -> dict[str, Happening]:
    was, now = view.side.units, after.units
    how = jnp.where(now.immobile, int(Detail.ABANDONED), int(Detail.LEFT_THE_MAP))
    return {
        "morale": Happening(now.morale != was.morale, detail=now.morale),
        "exit": Happening(_leaves(was, now) & ~_lands(was, now), detail=how),
    }


def _comings_and_goings(view: Viewpoint, after: Side) -> dict[str, Happening]:
    was, now = view.side.units, after.units
    found: dict[str, Happening] = {}
    appears = now.present & ~was.present
    if was.sortie is not None:
        # An aircraft with no base comes to its first sortie from beyond the battle.
        takes_off = appears & (was.sortie.phase == Phase.PARKED)
        takes_off &= (view.force.support.base > 0) | (was.sortie.flown > 0)
        found |= {"takeoff": Happening(takes_off), "landing": Happening(_lands(was, now))}
        appears &= ~takes_off
    if was.awaited is not None:
        found["arrival"] = Happening(appears)
    if was.stalled_until_ms is not None:
        found["breakdown"] = Happening(kept(now.stalled_until_ms) != was.stalled_until_ms)
    return found


def _works(view: Viewpoint, later: Viewpoint) -> Happening:
    """By obstacle, for a side whose work finishes it. The unit is one of those sent to it."""
    own, legs, done = view.own(), view.force.legs, kept(later.side.traces.work_man_s)
    rows = jnp.arange(done.size)
    finished = navigation.is_worked(later, rows) & ~navigation.is_worked(view, rows)
    slot = _one_for_each(rows.size, own.state.present, own.task(view.force).obstacle, own.slot)
    at = (own.roster.group[slot], own.state.leg[slot])
    has_worked = done > kept(view.side.traces.work_man_s)
    return Happening(finished & has_worked, detail=rows, place=(legs.x[at], legs.y[at]), slot=slot)


def _orders(view: Viewpoint, after: Side) -> Happening:
    """The detail is the unit's leg, or NONE for its commander's order."""
    was, now, legs = view.side.units, after.units, view.force.legs
    at = (view.force.roster.group, now.leg)
    changed, leg, x, y = now.leg != was.leg, now.leg, legs.x[at], legs.y[at]
    if was.command is not None and now.command is not None:
        old, new = was.command, now.command
        shift = abs(new.x - old.x) + abs(new.y - old.y)
        altered = (shift * _NEW_DESTINATION_SHARE > view.world.terrain.width) | (
            new.hold_fire != old.hold_fire
        )
        changed = jnp.where(new.given, altered, changed) | (new.given != old.given)
        leg, x, y = select(new.given, (jnp.int32(NONE), new.x, new.y), (leg, x, y))
    return Happening(changed & now.present, detail=leg, place=(x, y))
