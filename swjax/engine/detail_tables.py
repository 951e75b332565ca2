"""What the speed switches keep in a `Battle` and in a `State`."""

import enum

from jax import Array
from jaxtyping import Bool, Int32

from swjax.kernels.tables import Record

Whole = Int32[Array, ""]
BySlot = Int32[Array, " slot"]

PARTY = 16  # the most units that are aggregated as one
NO_BUDGET = 1 << 30


class Tier(enum.IntEnum):
    ACTIVE = 0
    NEARBY = 1
    DISTANT = 2


class Duty(enum.IntEnum):
    """What a unit is about. Under a budget, the first of these is shed first."""

    SUPPORT = 0  # has no weapon of direct fire
    PATROL = 1  # on the move
    GARRISON = 2
    PROTECTED = 3  # in combat, on an objective or pinned; never shed


class Switches(Record):
    """A scenario's `engine:` section. One that is off changes nothing, though it is compiled."""

    culling: Bool[Array, ""]
    scan_scheduling: Bool[Array, ""]
    lod: Bool[Array, ""]
    aggregation: Bool[Array, ""]
    sight_interval_ms: Whole
    nearby_ticks: Whole
    distant_ticks: Whole
    hysteresis_ticks: Whole
    active_range_percent: Whole
    active_budget: Whole
    shed_after_ms: Whole
    stagger_from_tick: Int32[Array, " step"]
    stagger: Int32[Array, " step"]  # 0 for padding


class Parties(Record):
    """Each group, cut into parties of neighbours."""

    members: Int32[Array, "party member"]  # slots, plus 1
    party: BySlot


class BySensor(Record):
    """A figure for a unit's imagers together, and for each of its other sensors."""

    sights: BySlot
    scanners: dict[str, list[BySlot]]  # by table, for each of a group's places


class Detail(Record):
    """Each unit's level of detail."""

    tier: BySlot
    surveyed: BySlot  # the key of `survey`, for the nearest enemy that bears on it
    alerted: Bool[Array, " slot"]  # has just found an enemy that its side did not know of
    calm_ticks: BySlot  # for which it has warranted a lower tier
    doublings: BySlot  # of its hysteresis, by the thrash guard
    flipped_ms: tuple[BySlot, BySlot]  # when it last changed tier, and the time before


class Aggregate(Record):
    """A party that has joined up acts through one member, who is drawn anew each tick."""

    leader: BySlot  # that member's slot, or NONE for a unit on its own
    men: BySlot  # of the party, for that member; 0 for every other unit


class Count(enum.IntEnum):
    """The rows of `Workload.counts`. Those before `HEADROOM` say how things stand."""

    ACTIVE = 0
    NEARBY = 1
    DISTANT = 2
    AGGREGATED = 3
    HEADROOM = 4  # the least so far
    FLIPS = 5  # these are totals so far
    WIDENED = 6
    SHED_SUPPORT = 7
    SHED_PATROLS = 8
    SHED_GARRISONS = 9
    SATURATED_TICKS = 10
    OVER_BUDGET_TICKS = 11


class Workload(Record):
    """One side's use of its budget."""

    saturated_ms: Whole  # for how long it has been full without a break
    counts: Int32[Array, "count sample"]  # at the times of the tally; no rule reads them
