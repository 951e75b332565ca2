"""What a recording keeps of a tick: a frame of the state before it, and what happened in it."""

import dataclasses
import enum

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine import contacts
from swjax.engine.battle import NONE, Battle
from swjax.engine.effects import Effects
from swjax.engine.search import slot_of_key
from swjax.engine.state import Morale, Side, State
from swjax.engine.viewpoint import Viewpoint, for_both_sides, swap_sides
from swjax.kernels.tables import Record, select

BySlot = Int32[Array, " slot"]
Flags = Bool[Array, " slot"]

KINDS = ("detection", "shot", "hit", "kill", "mishap", "morale", "exit", "order")

_NEW_DESTINATION_SHARE = 50  # a commander's order is new if it moves by the map's width over this


class Detail(enum.IntEnum):
    """Of hits, kills, mishaps and exits."""

    DESTROYED = 0
    IMMOBILISED = 1
    DISARMED = 2
    CASUALTIES = 3
    ABANDONED = 4
    LEFT_THE_MAP = 5


class Belief(Record):
    """What the enemy believes of each unit."""

    x: BySlot
    y: BySlot
    age_ms: BySlot  # negative if it has no contact
    reported: Flags


class Frame(Record):
    x: BySlot
    y: BySlot
    facing_x: BySlot
    facing_y: BySlot
    present: Flags
    on_map: Flags
    men: BySlot
    morale: BySlot
    suppression: BySlot
    fate: BySlot
    belief: Belief


class Happening(Record):
    """One kind of event, by the slot of the unit that it concerns. None is a column it lacks."""

    happened: Flags
    enemy: BySlot | None = None
    detail: BySlot | None = None
    amount: BySlot | None = None
    place: tuple[BySlot, BySlot] | None = None  # where an order leads


def frame_of(battle: Battle, state: State) -> Frame:
    """Every array has a leading side axis."""
    units, belief = state.sides.units, swap_sides(for_both_sides(_belief, battle, state))
    columns = [field.name for field in dataclasses.fields(Frame) if field.name != "belief"]
    return Frame(**{name: getattr(units, name) for name in columns}, belief=belief)


def _belief(view: Viewpoint) -> Belief:
    picture = view.side.contacts
    age_ms = jnp.where(contacts.remembered(view), view.clock.now_ms - picture.seen_ms, NONE)
    return Belief(picture.x, picture.y, age_ms, contacts.shared(view))


def happenings(
    battle: Battle, before: State, after: State, suffered: Effects
) -> dict[str, Happening]:
    """In the order in which they happen within a tick."""

    def own_events(view: Viewpoint, side: Side, harmed: Effects) -> list[Happening]:
        fire = (_shots(view, side), *_damage(view, side, harmed))
        return [_detections(view, side), *fire, *_changes_of_heart(view, side), _orders(view, side)]

    detections, *others = for_both_sides(own_events, battle, before, after.sides, suffered)
    return dict(zip(KINDS, [swap_sides(detections), *others], strict=True))


def _detections(view: Viewpoint, after: Side) -> Happening:
    """By enemy slot. An observer is known only for the nearest enemy that it found in the tick."""
    is_new = (after.contacts.seen_ms == view.clock.now_ms) & ~contacts.remembered(view)
    slots, found = jnp.arange(is_new.size), after.units.sighting
    looked = view.side.units.present & (found >= 0)
    observer = jnp.full_like(found, NONE).at[jnp.where(looked, found, slots.size)]
    return Happening(is_new, observer.max(slots, mode="drop"))


def _shots(view: Viewpoint, after: Side) -> Happening:
    spent = jnp.stack(view.side.units.rounds) - jnp.stack(after.units.rounds)
    kinds = jnp.stack([load.ammunition for load in view.own().group.loads])
    rounds = jnp.maximum(spent, 0).sum(0)
    return Happening(rounds > 0, after.units.target, jnp.where(spent > 0, kinds, 0).max(0), rounds)


def _damage(view: Viewpoint, after: Side, suffered: Effects) -> tuple[Happening, ...]:
    """Hits, kills, and losses to anything but fire, which only a user's stage can cause."""
    was, now, harm = view.side.units, after.units, suffered.harm
    destroyed = (now.men == 0) & (was.men > 0)
    disabled = (now.immobile | now.disarmed) & ~(was.immobile | was.disarmed)
    struck = harm.men + harm.mobility_hits + harm.firepower_hits > 0
    firer, men_lost = slot_of_key(view, suffered.credit), was.men - now.men

    def detail(stopped: Flags, silenced: Flags) -> BySlot:
        codes = [Detail.DESTROYED, Detail.IMMOBILISED, Detail.DISARMED]
        return jnp.select([destroyed, stopped, silenced], list(map(int, codes)), Detail.CASUALTIES)

    return (
        Happening(struck, firer, detail(harm.mobility_hits > 0, harm.firepower_hits > 0), men_lost),
        Happening((destroyed | disabled) & struck, firer, detail(now.immobile, now.disarmed)),
        Happening((destroyed | disabled) & ~struck, detail=detail(now.immobile, now.disarmed)),
    )


def _changes_of_heart(view: Viewpoint, after: Side) -> tuple[Happening, Happening]:
    was, now = view.side.units, after.units
    exits = was.present & ~now.present & (now.men > 0) & (now.morale != Morale.SURRENDERED)
    how = jnp.where(now.immobile, int(Detail.ABANDONED), int(Detail.LEFT_THE_MAP))
    return Happening(now.morale != was.morale, detail=now.morale), Happening(exits, detail=how)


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
