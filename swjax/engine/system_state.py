"""The parts of a `State` that only optional systems keep. Each is None in a battle without it."""

import enum

from jax import Array
from jaxtyping import Bool, Int32, UInt32

from swjax.kernels.tables import Record

BySlot = Int32[Array, " slot"]
ByLane = Int32[Array, " lane"]

PLANNED = -3  # as a target: the place that an order names
PACE_BITS = 16  # a track's velocity is in fine steps every 2^16 ms
CORRELATION_BITS = 24


class Mission(Record):
    """A launcher's task. It has a crew of its own, apart from the unit's direct fire."""

    target: BySlot  # an enemy slot, NONE, PLANNED, or LOST if the last choice could not be engaged
    ready_ms: BySlot
    shots_left: BySlot
    launched: BySlot  # rounds so far, which numbers them
    planned_shots: BySlot  # fired on its present leg


class Phase(enum.IntEnum):
    NO_AIRCRAFT = 0
    PARKED = 1
    OUT = 2
    HOMEWARD = 3


class Sortie(Record):
    phase: BySlot
    due_ms: BySlot  # when it is ready to take off, or else when its fuel runs out
    flown: BySlot
    altitude_cm: BySlot  # above the ground


class Errand(Record):
    """A place that a unit makes for in place of its station."""

    active: Bool[Array, " slot"]
    x: BySlot
    y: BySlot
    quarry: BySlot  # the enemy slot that it pursues, NONE, or LOST if it has given up


class Discipline(Record):
    fired_on: Bool[Array, " slot"]  # whether any of its group has been
    ordered_leg: BySlot
    ordered_ms: BySlot  # when it acts on that


class Approach(enum.IntEnum):
    """How a unit goes the last of a leg, from the group's flow field to its own station."""

    FAR = 0
    CUTTING_ACROSS = 1
    BY_THE_CENTRE = 2  # since something barred the short cut
    LAST = 3  # from the centre; if barred now, it is as near as it will get


class Passage(Record):
    approach: BySlot
    detour: BySlot  # the obstacle that it has given up waiting at, or 0
    stopped_by: BySlot  # an obstacle, or 0
    stuck: Bool[Array, " slot"]
    barred: Bool[Array, " slot"]  # stuck at ground that will never let it through
    mines: BySlot  # met in the last tick for each metre of track, times 2^MINE_BITS


class Stores(Record):
    kg: BySlot  # a little below zero if it has issued a whole round for the last of them
    settled: Bool[Array, " slot"]  # whether it stood at the last issue and was given no more


class Tracks(Record):
    """The Kalman filter of each contact, as of its last measurement. Both axes share variances."""

    fine_x: BySlot
    fine_y: BySlot
    pace_x: BySlot
    pace_y: BySlot
    place_error_mm: BySlot  # a standard deviation; 0 before the first measurement
    speed_error_mm_s: BySlot
    correlation: BySlot
    measured_ms: BySlot
    altitude_cm: BySlot
    emitting: Bool[Array, " slot"]
    finding: BySlot  # the error of this tick's best finding in m, as the bits of a float32; or 0


class RoundState(enum.IntEnum):
    SPENT = 0  # or never fired
    FLYING = 1
    BURST = 2
    SHOT_DOWN = 3


class Rounds(Record):
    """Shells, bombs, missiles and torpedoes. An unguided one stays at its start until it lands."""

    state: ByLane
    word: UInt32[Array, " lane"]  # names it for random draws
    load: ByLane
    ammunition: ByLane
    fine_x: ByLane
    fine_y: ByLane
    aim_x: ByLane  # in fine steps
    aim_y: ByLane
    target: ByLane  # an enemy slot or PLANNED; for an interceptor, an enemy lane
    intercepts: Bool[Array, " lane"]
    screen: ByLane  # plus 1
    launched_ms: ByLane
    ends_ms: ByLane  # when it lands or, if guided, runs out of range

    @property
    def flying(self) -> Bool[Array, " lane"]:
        return self.state == RoundState.FLYING


class Traces(Record):
    """What a side has put into the world, which both sides feel."""

    rounds: Rounds | None = None
    smoke_m2: Int32[Array, " screen"] | None = None  # the cross-section of all its particles
    work_man_s: Int32[Array, " obstacle"] | None = None


class Sky(Record):
    spell: Int32[Array, ""]
    until_ms: Int32[Array, ""]  # when it gives way by chance
    changes: Int32[Array, ""]
