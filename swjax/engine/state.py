"""`State`: all that changes in a battle, as integers."""

import enum

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32, UInt32

from swjax.engine.battle import FINE_BITS
from swjax.engine.detail_tables import Aggregate, BySensor, Detail, Workload
from swjax.engine.ranks.tables import Bodies, Formations
from swjax.engine.system_state import (
    Discipline,
    Errand,
    Mission,
    Passage,
    Sky,
    Sortie,
    Stores,
    Traces,
    Tracks,
)
from swjax.kernels.grid import Bins
from swjax.kernels.tables import Record

BySlot = Int32[Array, " slot"]

LEVEL = 1 << 14  # suppression level 1
SHOCK_PER_MAN = 256
STRENGTH_SAMPLES = 41  # evenly spaced from the start to the time limit
LOW_BITS = 24
LOST = -2  # as a target: had one a moment ago, and should choose another at once


class Morale(enum.IntEnum):
    STEADY = 0
    SHAKEN = 1  # fights worse
    BROKEN = 2  # neither fires nor advances
    ROUTED = 3  # runs
    SURRENDERED = 4


class Fate(enum.IntEnum):
    """How a unit was lost. Where several apply, the first counts."""

    DESTROYED = 0
    DISABLED = 1
    CAPTURED = 2
    FLED = 3
    NOT_LOST = 4


class Ending(enum.IntEnum):
    RUNNING = 0
    DESTROYED = 1
    MORALE = 2
    OBJECTIVES = 3
    TIME = 4
    SUPPLY = 5


class Purpose(enum.IntEnum):
    """Why a unit draws. The numbers address the random streams: add to them, never renumber."""

    LASTING = 0
    SEARCH = 1
    CHOICE = 2
    AIM_SPREAD = 3
    AIM_TIME = 4
    INTERVAL = 5
    RELOAD = 6
    FLIGHT_TIME = 7
    DAMAGE = 8
    SEVERITY = 9
    CREDIT = 10
    SUPPRESSION = 11
    RECOVERY = 12
    FORGETTING = 13
    MORALE = 14
    STEP_EAST = 15
    STEP_NORTH = 16
    SPEED = 17
    FUEL = 18
    FINGERPRINT = 19
    CUSTOM = 20
    MEASUREMENT = 21
    TRACK = 22
    LAUNCH = 23
    MISSION = 24
    DEFENDER = 25
    ROUND = 27
    SCATTER = 28
    SHEAF = 29
    FALL = 30
    RELIABILITY = 31
    DECOY = 32
    TERMINAL = 33
    HOMING = 34
    HULL = 35
    WEAR = 36
    SMOKE = 37
    FLYING = 38
    QUARRY = 39
    CHORD = 40
    WALK = 41
    MINES = 42
    WORK = 43
    BREAKDOWN = 44
    ISSUE = 45
    SPELL = 46
    SPELL_TIME = 47
    LEADER = 48
    WHEEL = 49
    DRILL = 50
    REFORM = 51
    DRESSING = 52
    STEER = 53
    COLLISION = 54
    PRESS = 55


def kept[Part](part: Part | None) -> Part:
    """An optional part of the state, for the stages that run only where it is kept."""
    assert part is not None
    return part


class Command(Record):
    """What a commander wants of each unit in this tick. All is zero where none is `given`."""

    given: Bool[Array, " slot"]
    x: BySlot
    y: BySlot
    speed_cm_s: BySlot
    halt_to_fire: Bool[Array, " slot"]
    hold_fire: Bool[Array, " slot"]


class Units(Record):
    """One side's units."""

    present: Bool[Array, " slot"]  # real, and not destroyed, abandoned, captured or off the map
    fine_x: BySlot
    fine_y: BySlot
    z_cm: BySlot
    surface: BySlot  # the value of Terrain.surface underfoot
    facing_x: BySlot  # a direction, of any length up to the map's
    facing_y: BySlot
    speed_cm_s: BySlot  # as measured over the last tick
    leg: BySlot
    formed_on_leg: BySlot  # the leg along which its formation last turned
    fuel_cm: BySlot  # the distance left on good going
    men: BySlot
    immobile: Bool[Array, " slot"]
    disarmed: Bool[Array, " slot"]
    killer: BySlot  # the enemy slot that destroyed it, or else first disabled it
    morale: BySlot
    suppression: BySlot
    shock: BySlot  # men lost, fading with time
    lasting_word: UInt32[Array, " slot"]  # fixes who can ever make out whom at a given range
    contact_ms: BySlot  # when any of its group first saw an enemy or came under fire
    sighting: BySlot  # the enemy slot that it last found for itself
    target: BySlot
    ready_ms: BySlot  # when its crew has aimed and is free, or when its missiles arrive
    fired_ms: BySlot
    missiles: BySlot  # in flight under its guidance
    missile_load: BySlot
    rounds: tuple[BySlot, ...]  # for each of its group's loads
    loaded_ms: tuple[BySlot, ...]  # when each load's weapon can next fire
    command: Command | None  # None in a battle with no commander
    memory: dict[str, BySlot]  # columns for the user's stages and commanders
    received: tuple[BySlot, ...] | None = None  # rounds of each load, since the start
    mission: Mission | None = None
    sortie: Sortie | None = None
    errand: Errand | None = None
    discipline: Discipline | None = None
    passage: Passage | None = None
    stores: Stores | None = None
    stalled_until_ms: BySlot | None = None
    dug_ms: BySlot | None = None  # spent digging where it stands
    awaited: Bool[Array, " slot"] | None = None  # a reinforcement yet to arrive
    scanned_tick: BySensor | None = None  # NONE before the first scan
    detail: Detail | None = None
    aggregate: Aggregate | None = None
    body: Bodies | None = None

    @property
    def altitude_cm(self) -> BySlot:
        """Above the ground."""
        return jnp.zeros_like(self.z_cm) if self.sortie is None else self.sortie.altitude_cm

    @property
    def net_rounds(self) -> tuple[BySlot, ...]:
        """What each load would hold had it received none, so that it falls only by firing."""
        if self.received is None:
            return self.rounds
        return tuple(left - more for left, more in zip(self.rounds, self.received, strict=True))

    @property
    def x(self) -> BySlot:
        """Steps east of the map's south-west corner."""
        return to_steps(self.fine_x)

    @property
    def y(self) -> BySlot:
        """Steps north of the map's south-west corner."""
        return to_steps(self.fine_y)

    @property
    def running_away(self) -> Bool[Array, " slot"]:
        """Making for the rear: routed, or with nothing left to fight with."""
        return self.present & ((self.morale == Morale.ROUTED) | self.disarmed)

    @property
    def on_map(self) -> Bool[Array, " slot"]:
        """Of real units, all but those that have run off its edge."""
        return self.present | self.left_behind

    @property
    def left_behind(self) -> Bool[Array, " slot"]:
        """Of real units, those that stay where they were lost."""
        return (self.men == 0) | self.immobile | (self.morale == Morale.SURRENDERED)

    @property
    def fate(self) -> BySlot:
        """Each real unit's `Fate` if the battle ended now."""
        cases = {
            Fate.DESTROYED: self.men == 0,
            Fate.DISABLED: self.immobile | self.disarmed,
            Fate.CAPTURED: self.morale == Morale.SURRENDERED,
            Fate.FLED: self.morale == Morale.ROUTED,
        }
        fate = jnp.full_like(self.men, Fate.NOT_LOST)
        for case, applies in reversed(cases.items()):
            fate = jnp.where(applies, int(case), fate)
        return fate


def to_steps(fine: BySlot) -> BySlot:
    """The nearest whole step."""
    return (fine + (1 << FINE_BITS - 1)) >> FINE_BITS


class Contacts(Record):
    """What a side believes about the enemy, by enemy slot."""

    x: BySlot
    y: BySlot
    firing: Bool[Array, " slot"]
    seen_ms: BySlot  # LONG_AGO_MS if never seen, or seen to be out of the battle
    shared_ms: BySlot  # when the report reaches the rest of the side


class Tally(Record):
    """Records of the battle so far, which no rule reads."""

    first_shot_ms: Int32[Array, ""]
    first_rout_ms: Int32[Array, ""]
    units: Int32[Array, " sample"]
    men: Int32[Array, " sample"]
    tiles_searched: Int32[Array, "2"]  # pairs of tiles: the bits above LOW_BITS, and those below


class Side(Record):
    """One side's state. In `State.sides` every array has a leading side axis."""

    units: Units
    contacts: Contacts
    first_detection_ms: Int32[Array, ""]
    bins: Bins
    tally: Tally
    traces: Traces
    tracks: Tracks | None = None
    lag_ms: Int32[Array, ""] | None = None  # that the loss of headquarters adds to every message
    workload: Workload | None = None
    formations: Formations | None = None


class State(Record):
    """One run of a battle, between two ticks."""

    seed: UInt32[Array, ""]
    origin: UInt32[Array, ""]  # a checksum of the deployment and the clock that it comes of
    tick: Int32[Array, ""]
    sides: Side
    held_by: Int32[Array, " objective"]
    held_since_ms: Int32[Array, ""]  # when an objective last changed hands or was contested
    ending: Int32[Array, ""]
    winner: Int32[Array, ""]  # a side's index, or NONE
    sky: Sky | None = None

    @property
    def finished(self) -> Bool[Array, ""]:
        """Whether the battle is over. A finished state steps to itself."""
        return self.ending != Ending.RUNNING

    def with_sides(self, sides: Side) -> "State":
        """This state, after a stage has run for both sides."""
        return self.replace(sides=sides)
