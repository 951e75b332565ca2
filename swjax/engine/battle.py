"""`Battle`: every number of a scenario, as arrays that can be traced and vmapped.

What is static shows in shapes and in `World.systems`. What a battle lacks is not in its program.
Lengths with no unit in their name are in the battle's steps, and "fine" ones in 256ths of a step.
"""

import dataclasses
import enum
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

import jax
from jax import Array
from jax.typing import ArrayLike
from jaxtyping import Bool, Float32, Int16, Int32

from swjax.engine.detail_tables import Switches
from swjax.engine.equipment import Equipment, TargetClass
from swjax.engine.parameters import Model
from swjax.engine.ranks.tables import Grain
from swjax.engine.rules import Rules, Stage
from swjax.engine.system_tables import Sun, Support, Ways
from swjax.engine.systems import System
from swjax.kernels.draws import UnitId
from swjax.kernels.grid import UNLIMITED_REACH
from swjax.kernels.precision import scaled
from swjax.kernels.sight import Ground
from swjax.kernels.tables import Record

if TYPE_CHECKING:
    from swjax.engine.state import State

Figure = Float32[Array, ""]
Whole = Int32[Array, ""]

FINE_BITS = 8
RANK_BITS = 18  # a unit's rank fills the low bits of a key, to say whose key it is
NONE = -1  # no slot, sensor or side

# Clocks are int32 milliseconds. These keep every sum and difference of them in range.
MAX_TIME_MS = 864_000_000
NEVER_MS = 1_000_000_000
LONG_AGO_MS = -1_100_000_000


class Posture(enum.IntEnum):
    """How a unit is protected for as long as it stays where it was deployed."""

    OPEN = 0
    HULL_DOWN = 1
    DUG_IN = 2


class Areas(Record):
    """Kinds of ground. Row 0 is open country."""

    cover: Float32[Array, " area"]
    concealment: Float32[Array, " area"]
    going: Float32[Array, " area"]
    trench: Bool[Array, " area"]


class Terrain(Record):
    """The map, from (0, 0) at its south-west corner."""

    width: Whole
    depth: Whole
    ground: Ground
    surface: Int16[Array, "north east"]  # twice the row in `areas`, plus 1 if hull-down
    surface_cells_per_step: Figure
    areas: Areas


class Weather(Record):
    """Air and light. Times of day are in seconds from midnight."""

    start_time_s: Figure
    sunrise_s: Figure
    sunset_s: Figure
    night_lux: Figure
    visibility_m: Figure
    rain_mm_h: Figure
    icing: Figure
    ambient_noise_db: Figure
    visual_obscurant_per_km: Figure
    thermal_obscurant_per_km: Figure
    radar_obscurant_per_km: Figure
    wind_m_s: Figure
    wind_from_deg: Figure
    sea_state: Figure


class Climate(Record):
    """How the weather changes. Spell 0 is the opening weather."""

    spells: Weather  # with a row for each
    changes_per_h: Float32[Array, "spell spell"]
    start_ms: Int32[Array, " change"]  # the timetable
    start_spell: Int32[Array, " change"]


class Objectives(Record):
    """Circles on the map. Padding has no value."""

    x: Int32[Array, " objective"]
    y: Int32[Array, " objective"]
    radius_m: Float32[Array, " objective"]
    value: Int32[Array, " objective"]
    held_by: Int32[Array, " objective"]


class EndConditions(Record):
    time_limit_ms: Whole
    record_until_ms: Whole  # the last sample of strength; at least the time limit
    destroyed_share: Figure
    collapse_share: Figure
    exhausted_share: Figure  # 0 if that ends nothing
    hold_s: Figure


class Load(Record):
    """One kind of ammunition for one of a group's weapons. Padding has no rounds."""

    weapon: Int32[Array, " group"]
    ammunition: Int32[Array, " group"]
    barrels: Int32[Array, " group"]
    rounds: Int32[Array, " group"]  # at the start
    full: Int32[Array, " group"]


class Groups(Record):
    """What the members of a group share. Sensors are rows in their tables, or NONE."""

    unit_type: Int32[Array, " group"]
    training: Float32[Array, " group"]
    cohesion: Float32[Array, " group"]
    readiness: Float32[Array, " group"]
    posture: Int32[Array, " group"]
    protective_gear: Bool[Array, " group"]
    engage_within_m: Float32[Array, " group"]
    fuel_share: Float32[Array, " group"]
    facing_x: Int32[Array, " group"]
    facing_y: Int32[Array, " group"]
    loads: tuple[Load, ...]
    imagers: tuple[Int32[Array, " group"], ...]
    radars: tuple[Int32[Array, " group"], ...]
    microphones: tuple[Int32[Array, " group"], ...]
    receivers: tuple[Int32[Array, " group"], ...]
    sonars: tuple[Int32[Array, " group"], ...]
    locators: tuple[Int32[Array, " group"], ...]


class Legs(Record):
    """Orders, cut into straight legs. Leg 0 is to hold where deployed."""

    moves: Bool[Array, "group leg"]
    x: Int32[Array, "group leg"]  # where the group's centre is to go
    y: Int32[Array, "group leg"]
    turns: Bool[Array, "group leg"]  # whether the formation takes the turn below, or keeps its last
    turn_cos: Float32[Array, "group leg"]  # turns and shrinks the members' offsets from it
    turn_sin: Float32[Array, "group leg"]
    beyond: Int32[Array, "group leg"]  # the length of the later legs
    speed_m_s: Float32[Array, "group leg"]
    halt_to_fire: Bool[Array, "group leg"]
    leads_on: Bool[Array, "group leg"]  # whether arriving starts the next leg
    start_ms: Int32[Array, "group leg"]
    start_on_contact: Bool[Array, "group leg"]
    start_on_report: Bool[Array, "group leg"]


class Roster(Record):
    """Who is in each slot, and where they start."""

    real: Bool[Array, " slot"]
    id: UnitId
    rank: Int32[Array, " slot"]  # in an order hashed from the ids, which breaks ties
    slot_of_rank: Int32[Array, " slot"]
    group: Int32[Array, " slot"]
    fine_x: Int32[Array, " slot"]
    fine_y: Int32[Array, " slot"]
    offset_x: Int32[Array, " slot"]  # from the group's centre
    offset_y: Int32[Array, " slot"]


class Force(Record):
    """One side's order of battle. In `Battle.forces` every array has a leading side axis."""

    report_delay_s: Figure
    roster: Roster
    groups: Groups
    legs: Legs
    support: Support


class World(Record):
    """All that the two sides share."""

    tick_ms: Whole
    steps_per_m: Figure  # a power of two, so converting is exact
    switches: Switches
    terrain: Terrain
    weather: Weather
    objectives: Objectives
    end: EndConditions
    equipment: Equipment
    model: Model
    tracking: Bool[Array, ""]  # whether contacts are estimates
    climate: Climate
    sun: Sun
    ways: Ways
    systems: System = dataclasses.field(metadata={"static": True})
    grain: Grain | None = None  # in a battle of soldiers

    def has(self, systems: System) -> bool:
        """Whether any of them is in the program."""
        return bool(self.systems & systems)

    @property
    def classes(self) -> int:
        """How many of `TargetClass` the program has to tell apart."""
        last = TargetClass.HELICOPTER if self.has(System.AIR) else TargetClass.INFANTRY
        return len(TargetClass) if self.has(System.SEA) else last + 1

    @property
    def fine_per_m(self) -> Figure:
        return self.steps_per_m * (1 << FINE_BITS)

    def reach(self, length_m: ArrayLike) -> Int32[Array, "..."]:
        """A range in steps. Anything longer than the map, infinity too, covers all of it."""
        return scaled(length_m, self.steps_per_m, UNLIMITED_REACH)


def milliseconds(duration_s: ArrayLike) -> Int32[Array, "..."]:
    """A duration in the units of the clocks."""
    return scaled(duration_s, 1000.0, NEVER_MS)


class Source(Protocol):
    """The scenario that a battle was built from."""

    @property
    def is_uncertain(self) -> bool: ...

    def build_with(self, changes: Mapping[str, Any]) -> "Battle": ...

    def build_under(self, rules: Rules) -> "Battle": ...

    def build_from(self, state: "State") -> "Battle": ...

    def get(self, path: str) -> Any: ...


@dataclasses.dataclass(frozen=True, repr=False)
class Battle:
    """A scenario, ready to run. Make one with `swjax.load`.

    Its `source` is no part of the pytree, so battles of equal shapes share one compiled program
    and can be stacked. A battle that comes out of a JAX transformation has no source.
    """

    world: World
    forces: Force
    start: "State | None" = None  # from which every seed goes on, in place of the deployment
    rules: Rules = dataclasses.field(default_factory=Rules)
    source: Source | None = None

    def set(self, changes: Mapping[str, Any]) -> "Battle":
        """The battle that the scenario would give with values changed, by dotted path."""
        return self.require_source().build_with(changes)

    def get(self, path: str) -> Any:
        """The scenario's value at a dotted path, defaults and catalogue included."""
        return self.require_source().get(path)

    def with_stage(
        self,
        stage: Stage,
        *,
        after: str | None = None,
        instead_of: str | None = None,
        memory: Iterable[str] = (),
    ) -> "Battle":
        """The battle with your own stage in its tick, run for each side.

        One added `after` a stage takes a `Viewpoint` and returns its side. One `instead_of` a stage
        takes and returns the same as that stage in `swjax.stages`. `memory` names integer columns
        for your own use, which start at zero.
        """
        rules = self.rules.with_stage(stage, after, instead_of)
        return self.require_source().build_under(rules.with_memory(memory))

    def with_commander(
        self, side: str, commander: Stage, *, memory: Iterable[str] = ()
    ) -> "Battle":
        """The battle with a JAX function from a side's `Picture` to `Commands`, run every tick."""
        rules = self.rules.with_commander(side, commander)
        return self.require_source().build_under(rules.with_memory(memory))

    def starting_from(self, state: "State") -> "Battle":
        """The rest of the battle: each seed is one future of a state that it has reached."""
        return self.require_source().build_from(state)

    def require_source(self) -> Source:
        """The source, or an error that says why there is none."""
        if self.source is None:
            raise ValueError(
                "this Battle came out of jit, vmap or tree.map and has lost its scenario;"
                " use the Battle that swjax.load or Battle.set returned"
            )
        return self.source

    def __repr__(self) -> str:
        return f"Battle({self.source or 'arrays only'})"

    def _repr_png_(self) -> bytes | None:
        from swjax.view.maps import map_as_png

        return map_as_png(self) if self.source else None


jax.tree_util.register_dataclass(
    Battle, ["world", "forces", "start"], ["rules"], drop_fields=["source"]
)
