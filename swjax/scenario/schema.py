"""The schema of a scenario. x runs east and y north, in metres from the map's south-west corner."""

import itertools
import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from swjax.engine.parameters import Model
from swjax.scenario import limits
from swjax.scenario.catalogue import Catalogue, Mount
from swjax.scenario.errors import PlacedError, unknown
from swjax.scenario.fields import (
    AnyCase,
    Cohesion,
    Decibels,
    Length,
    Line,
    Name,
    Point,
    Polygon,
    Range,
    Readiness,
    Recorded,
    Seconds,
    Section,
    Share,
    TimeOfDay,
    Training,
    Whole,
)

LOSS_KINDS = {"losses": "lost_units", "lost_vehicles": "lost_vehicles", "lost_men": "lost_men"}

Height = Annotated[float, Field(ge=-5000, le=5000)]
Going = Annotated[float, Field(ge=0.01, le=4)]
Extinction = Annotated[float, Field(ge=0, le=1000)]
FewFeatures = Field(max_length=limits.TERRAIN_FEATURES)


class About(Section):
    """Words for readers. Nothing here reaches the battle."""

    title: str = ""
    notes: str = ""
    sources: list[str] = Field(default_factory=list)
    historical_winner: Name | None = None
    recorded: dict[str, Recorded] = Field(default_factory=dict)
    """What happened, for plots to mark, as in {duration_s: 1380, losses.SIDE: 71..83}."""


class Relief(Section):
    """Rolling ground from smooth noise. It is the same in every run."""

    amplitude_m: Annotated[float, Field(ge=0, le=3000)]
    """The ground stays within this of level 0."""
    wavelength_m: Length
    """Roughly, the distance from one rise to the next."""
    seed: Annotated[int, Field(ge=0, lt=2**32), Whole] = 0


class Hill(Section):
    at_m: Point
    radius_m: Length
    """To its foot."""
    height_m: Height
    """Negative for a hollow."""


class Ridge(Section):
    line_m: Line
    """Its crest."""
    width_m: Length
    """From foot to foot."""
    height_m: Height
    """Negative for a valley."""


class Berm(Section):
    """A bank too narrow to stand on. Its crest blocks sight exactly, however thin it is."""

    line_m: Line
    width_m: Length
    """Of the strip that is slow to cross."""
    height_m: Annotated[float, Field(ge=0.01, le=1000)]
    going: Going = 0.3
    """The factor on speed while crossing."""


class Shape(Section):
    """A polygon, or a strip along a line."""

    polygon_m: Polygon | None = None
    line_m: Line | None = None
    width_m: Length | None = None
    """Of the strip along line_m."""

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        chosen = self.one_of("polygon_m", "line_m")
        self.allow_for(chosen, chosen, {"polygon_m": (), "line_m": ("width_m",)})
        return self


class Area(Shape):
    """A kind of ground. Where areas overlap, the last one listed holds."""

    cover: Share = 0.0
    """The share of otherwise damaging rounds that walls, trunks and rocks stop."""
    concealment: Annotated[float, Field(ge=0, le=0.999)] = 0.0
    """The share of a unit's outline that is hidden from sight."""
    going: Going = 1.0
    """The factor on speed, and on the distance that fuel lasts."""


class Terrain(Section):
    """The map. The heights of relief, hills and ridges add up."""

    size_m: Annotated[
        list[Annotated[float, Field(ge=10, le=limits.MAP_M)]], Field(min_length=2, max_length=2)
    ]
    """East-west, then north-south."""
    cell_m: Length | None = None
    """Spacing of the height raster. By default a sixteenth of the narrowest landform."""
    relief: Relief | None = None
    hills: Annotated[dict[Name, Hill], FewFeatures] = Field(default_factory=dict)
    ridges: Annotated[dict[Name, Ridge], FewFeatures] = Field(default_factory=dict)
    berms: Annotated[dict[Name, Berm], FewFeatures] = Field(default_factory=dict)
    hull_down: Annotated[dict[Name, Shape], FewFeatures] = Field(default_factory=dict)
    """Firing positions: any unit that halts in one is hull-down."""
    areas: Annotated[dict[Name, Area], FewFeatures] = Field(default_factory=dict)


class Weather(Section):
    """Air and light."""

    visibility_m: Annotated[float, Field(ge=1, le=1e9)] = 20_000.0
    """The range at which full contrast fades to 2%, before rain and obscurants."""
    rain_mm_h: Annotated[float, Field(ge=0, le=500)] = 0.0
    icing: Share = 0.0
    """Ice on optics and antennas, from none to the worst."""
    visual_obscurant_per_km: Extinction = 0.0
    """Extinction by smoke or dust: contrast falls as exp(-this x range)."""
    thermal_obscurant_per_km: Extinction = 0.0
    radar_obscurant_per_km: Extinction = 0.0
    ambient_noise_db: Decibels = 40.0
    sunrise: TimeOfDay = "06:00:00"
    sunset: TimeOfDay = "18:00:00"
    night_lux: Annotated[float, Field(ge=1e-5, le=400)] = 0.01
    """About 0.001 by starlight and 0.2 under a full moon."""


class Objective(Section):
    """A circle of ground. It changes hands when only one side has men fit to fight in it."""

    at_m: Point
    radius_m: Length = 300.0
    held_by: Name | None = None
    """The side that holds it at the start. By default, the only one deployed inside, if any."""
    value: Annotated[int, Field(ge=1, le=1_000_000), Whole] = 1
    """At the time limit the side that holds more value wins."""


class End(Section):
    """What ends the battle. Sides are judged by the men of their armed units."""

    time_limit_s: Annotated[float, Field(ge=0.001, le=limits.TIME_S)] = 3600.0
    """The battle stops with the tick that reaches this."""
    destroyed_share: Annotated[float, Field(gt=0, le=1)] = 1.0
    """A side is beaten when this share of its men are casualties or have lost their weapons."""
    collapse_share: Annotated[float, Field(gt=0, le=1)] = 0.6
    """A side is beaten when this share of its remaining men have routed or surrendered."""
    hold_s: Seconds = 300.0
    """A side wins by taking every objective and holding them uncontested for this long."""


class Order(Section):
    """A group's order. With no start it begins when the one before is carried out."""

    do: Annotated[Literal["hold", "advance", "attack", "withdraw"], AnyCase]
    waypoints_m: Annotated[list[Point], Field(max_length=limits.LEGS_PER_GROUP)] | None = None
    """Where the group's centre goes. An attack passes them on the way to its objective."""
    objective: Name | None = None
    speed_m_s: Annotated[float, Field(ge=0.01, le=1000)] | None = None
    """The most; by default as fast as the units can."""
    halt_to_fire: bool | None = None
    """Whether units stop while they have a target. By default they do, unless withdrawing."""
    start_s: Seconds | None = None
    """Begin at this time into the battle, dropping earlier orders."""
    start_on: Annotated[Literal["contact", "report"], AnyCase] | None = None
    """Begin when the group meets the enemy, or hears the side's first report of one."""

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        case = f"an order to {self.do}"
        if self.do == "hold":
            self.refuse(case, "waypoints_m", "objective", "speed_m_s", "halt_to_fire")
        elif self.do == "attack":
            self.require(case, "objective")
        elif not self.waypoints_m:
            raise PlacedError(("waypoints_m",), f"missing; {case} needs at least one [x, y]")
        else:
            self.refuse(case, "objective")
        return self


class Additions(Section):
    weapons: dict[Name, Mount] = Field(default_factory=dict)
    sensors: list[Name] = Field(default_factory=list)


class Group(Section):
    """Like units that deploy and move together."""

    unit: Name
    count: Annotated[int, Field(ge=0, le=limits.UNITS_PER_SIDE), Whole] = 1
    training: Training = 0.5
    cohesion: Cohesion = 0.5
    readiness: Readiness = 1.0
    posture: Annotated[Literal["open", "hull_down", "dug_in"], AnyCase] = "open"
    """Lasts until the unit moves."""
    protective_gear: bool = False
    fuel_share: Share = 1.0
    ammunition_share: Share = 1.0
    engage_within_m: Range = math.inf
    """Hold fire beyond this."""
    add: Additions = Additions()
    remove: list[Name] = Field(default_factory=list)
    """Weapons, ammunition or sensors of the catalogue unit that the group lacks."""

    at_m: Point | None = None
    """Deploy in formation round this point."""
    formation: Annotated[Literal["line", "column", "wedge", "box"], AnyCase] = "line"
    spacing_m: Annotated[float, Field(ge=0, le=limits.MAP_M)] = 75.0
    line_m: Line | None = None
    """Deploy evenly along this line."""
    polygon_m: Polygon | None = None
    """Deploy evenly over this polygon."""
    positions_m: list[Point] | None = None
    """Deploy one unit at each of these points."""
    facing_deg: Annotated[float, Field(ge=0, le=360)] | None = None
    """Clockwise from north. By default toward its first advance, or else the map's centre."""
    orders: list[Order] = Field(default_factory=list)

    @model_validator(mode="after")
    def _check_group(self) -> Self:
        deployment = self.one_of("at_m", "line_m", "polygon_m", "positions_m")
        if deployment != "at_m":
            self.refuse(f"a group deployed by {deployment}", "formation", "spacing_m")
        if self.positions_m is not None and len(self.positions_m) != self.count:
            listed = len(self.positions_m)
            raise PlacedError(("count",), f"must be {listed}, the number of positions_m")
        for index, (before, order) in enumerate(itertools.pairwise(self.orders), start=1):
            if before.do == "hold" and order.start_s is None and order.start_on is None:
                raise PlacedError(
                    ("orders", index), "a hold never ends by itself; add start_s or start_on here"
                )
        signals = [order.start_on for order in self.orders]
        for index, signal in enumerate(signals):
            if signal and signal in signals[:index]:
                raise PlacedError(
                    ("orders", index, "start_on"),
                    f"an order above starts on {signal} too, and would never run; remove one",
                )
        times = [(at, o.start_s) for at, o in enumerate(self.orders) if o.start_s is not None]
        for (_, earlier_s), (index, later_s) in itertools.pairwise(times):
            if later_s <= earlier_s:
                raise PlacedError(
                    ("orders", index, "start_s"), "is not after the order above; list them in time"
                )
        return self


class Side(Section):
    report_delay_s: Seconds = 20.0
    """From a unit's first sighting of an enemy until the rest of the side knows."""
    groups: Annotated[dict[Name, Group], Field(max_length=limits.GROUPS_PER_SIDE)]

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        units = sum(group.count for group in self.groups.values())
        if units == 0:
            raise PlacedError(("groups",), "the side has no units; add a group with a count")
        if units > limits.UNITS_PER_SIDE:
            raise PlacedError(
                ("groups",),
                f"{units:,} units is over the limit of {limits.UNITS_PER_SIDE:,} a side;"
                " use fewer, larger units",
            )
        return self


class Engine(Section):
    """Speed switches."""

    culling: bool = True
    """Skip pairs of units that are out of reach. Results are the same either way."""


class Scenario(Section):
    """A battle between two sides."""

    about: About = About()
    tick_s: Annotated[float, Field(ge=0.001, le=600)] = 2.0
    start_time: TimeOfDay = "12:00:00"
    terrain: Terrain
    weather: Weather = Weather()
    objectives: Annotated[dict[Name, Objective], Field(max_length=limits.OBJECTIVES)] = Field(
        default_factory=dict
    )
    end: End = End()
    sides: dict[Name, Side]
    catalogue: Catalogue = Catalogue()
    model: Model = Model()
    engine: Engine = Engine()
    posterior: dict[str, list[Annotated[float, Field(ge=-1e12, le=1e12)]]] = Field(
        default_factory=dict
    )
    """Equally long lists by dotted path. Each seed takes the values at one position."""

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        if len(self.sides) != 2:
            raise PlacedError(
                ("sides",), f"a battle needs exactly two sides, not {len(self.sides)}"
            )
        if (
            len({len(each) for each in self.posterior.values()}) > 1
            or [] in self.posterior.values()
        ):
            raise PlacedError(("posterior",), "give every path the same number of values")
        if "draw" in self.sides:
            raise PlacedError(("sides", "draw"), "results use this word for no winner; rename it")
        if not math.isclose(1000 * self.tick_s, round(1000 * self.tick_s)):
            raise PlacedError(("tick_s",), "must be a whole number of milliseconds; round it")
        if self.end.time_limit_s / self.tick_s > limits.TICKS:
            raise PlacedError(
                ("end", "time_limit_s"),
                f"takes over the limit of {limits.TICKS:,} ticks; shorten it or raise tick_s",
            )
        if not self.objectives and self.end.given("hold_s"):
            raise PlacedError(("end", "hold_s"), "has no effect without objectives; remove it")
        amounts = ["duration_s", *(f"{kind}.{side}" for kind in LOSS_KINDS for side in self.sides)]
        for name in self.about.recorded.keys() - amounts:
            raise PlacedError(("about", "recorded", name), unknown("outcome", name, amounts))
        named_sides = {("about", "historical_winner"): self.about.historical_winner} | {
            ("objectives", name, "held_by"): each.held_by for name, each in self.objectives.items()
        }
        for place, side in named_sides.items():
            if side is not None and side not in self.sides:
                raise PlacedError(place, unknown("side", side, self.sides))
        return self
