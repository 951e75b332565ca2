"""The schema of a scenario. x runs east and y north, in metres from the map's south-west corner."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from swjax.engine.parameters import Model
from swjax.scenario import limits
from swjax.scenario.catalogue import Catalogue, Mount
from swjax.scenario.climate import Weather
from swjax.scenario.errors import Place, PlacedError, unknown
from swjax.scenario.fields import (
    AnyCase,
    Cohesion,
    Date,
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
from swjax.scenario.landscape import Terrain
from swjax.scenario.orders import Engagement, Order, check_sequence
from swjax.scenario.soldiers import RankCount
from swjax.scenario.switches import TIERED, Engine

LOSS_KINDS = {"losses": "lost_units", "lost_vehicles": "lost_vehicles", "lost_men": "lost_men"}


class About(Section):
    """Words for readers. Nothing here reaches the battle."""

    title: str = ""
    notes: str = ""
    sources: list[str] = Field(default_factory=list)
    historical_winner: Name | None = None
    recorded: dict[str, Recorded] = Field(default_factory=dict)
    """What happened, for plots to mark, as in {duration_s: 1380, losses.SIDE: 71..83}."""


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
    exhausted_share: Annotated[float, Field(gt=0, le=1)] | None = None
    """A side is beaten when this share of its remaining men are out of ammunition or fuel."""
    hold_s: Seconds = 300.0
    """A side wins by taking every objective and holding them uncontested for this long."""


class Additions(Section):
    weapons: dict[Name, Mount] = Field(default_factory=dict)
    sensors: list[Name] = Field(default_factory=list)


class Group(Section):
    """Like units that deploy and move together."""

    unit: Name
    count: Annotated[int, Field(ge=0, le=limits.MEN_PER_SIDE), Whole] = 1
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
    fire: Engagement | None = None
    """Rules of engagement: free, return (only once the group is fired on), or hold."""
    silent: bool | None = None
    """Keep radars, jammers and active sonar off."""
    headquarters: bool | None = None
    """As such groups are lost, the side's reports, orders and calls for fire take longer."""
    pinned: bool | None = None
    """Keep the group at the full level of detail, whatever the switches and the budget."""
    arrives_s: Seconds | None = None
    """A reinforcement, which appears at this time. Give a range for an uncertain one."""
    stores_share: Share | None = None
    """How full a depot or a supply truck starts."""
    sorties: Annotated[int, Field(ge=1, le=10_000), Whole] | None = None
    """How often each aircraft flies its orders. By default, as often as it can."""
    add: Additions = Additions()
    remove: list[Name] = Field(default_factory=list)
    """Weapons, ammunition or sensors of the catalogue unit that the group lacks."""

    at_m: Point | None = None
    """Deploy in formation round this point."""
    formation: Annotated[
        Literal["line", "column", "wedge", "box", "square", "skirmish"], AnyCase
    ] = "line"
    """Only soldiers form square or skirmish, and only other units a box."""
    spacing_m: Annotated[float, Field(ge=0, le=limits.MAP_M)] = 75.0
    """For soldiers the default is that of their entry."""
    ranks: RankCount | None = None
    """Soldiers: the depth of their line. By default that of their entry."""
    stamina: Share | None = None
    """Soldiers: how fresh they start. By default 1."""
    line_m: Line | None = None
    """Deploy evenly along this line."""
    polygon_m: Polygon | None = None
    """Deploy evenly over this polygon."""
    positions_m: list[Point] | None = None
    """Deploy one unit at each of these points."""
    base: Name | None = None
    """Deploy aircraft on the airfield or the carriers of this group of the same side."""
    facing_deg: Annotated[float, Field(ge=0, le=360)] | None = None
    """Clockwise from north. By default toward its first advance, or else the map's centre."""
    orders: list[Order] = Field(default_factory=list)

    @property
    def deployed_by(self) -> str:
        """The key that says where it starts."""
        return self.one_of("at_m", "line_m", "polygon_m", "positions_m", "base")

    @model_validator(mode="after")
    def _check_group(self) -> Self:
        deployment = self.deployed_by
        if deployment not in ("at_m", "base"):
            self.refuse(f"a group deployed by {deployment}", "formation", "spacing_m")
        if self.positions_m is not None and len(self.positions_m) != self.count:
            listed = len(self.positions_m)
            raise PlacedError(("count",), f"must be {listed}, the number of positions_m")
        check_sequence(self.orders)
        return self


class Side(Section):
    report_delay_s: Seconds = 20.0
    """From a unit's first sighting of an enemy until the rest of the side knows."""
    order_delay_s: Seconds | None = None
    """From an order's time or trigger until a group acts on it. Opening orders have none."""
    call_for_fire_s: Seconds | None = None
    """For guns to take on a contact that they have not found themselves. By default 60."""
    groups: Annotated[dict[Name, Group], Field(max_length=limits.GROUPS_PER_SIDE)]

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if not any(group.count for group in self.groups.values()):
            raise PlacedError(("groups",), "the side has no units; add a group with a count")
        return self


class Scenario(Section):
    """A battle between two sides."""

    about: About = About()
    tick_s: Annotated[float, Field(ge=0.001, le=600)] = 2.0
    """For soldiers the default is 0.2 times the root of men_per_body."""
    men_per_body: Annotated[int, Field(ge=1, le=1000), Whole] | None = None
    """Soldiers: how many of them one body stands for. By default 1."""
    start_time: TimeOfDay = "12:00:00"
    date: Date | None = None
    """With the map's latitude and longitude, it gives the daylight. As 1991-02-26."""
    utc_offset_h: Annotated[float, Field(ge=-14, le=14)] | None = None
    """Of start_time. By default that is local mean time."""
    terrain: Terrain
    weather: Weather = Weather()
    objectives: Annotated[dict[Name, Objective], Field(max_length=limits.OBJECTIVES)] = Field(
        default_factory=dict
    )
    end: End = End()
    order_of_battle: str | None = None
    """A CSV file, from the scenario's folder, with a row for each group. `sides` adds to it."""
    sides: dict[Name, Side]
    catalogue: Catalogue = Catalogue()
    model: Model = Model()
    engine: Engine = Engine()
    posterior: dict[str, list[Annotated[float, Field(ge=-1e12, le=1e12)]]] = Field(
        default_factory=dict
    )
    """Equally long lists by dotted path. Each seed takes the values at one position."""

    @property
    def is_formed(self) -> bool:
        """Whether it is a battle of soldiers in ranks."""
        units = (
            self.catalogue.units.get(g.unit) for s in self.sides.values() for g in s.groups.values()
        )
        return any(unit and unit.soldier for unit in units)

    def slots_of(self, group: Group) -> int:
        """Its units, or the bodies that stand for its soldiers."""
        return -(-group.count // (self.men_per_body or 1))

    def _check_sizes(self) -> None:
        for name, side in self.sides.items():
            units = sum(map(self.slots_of, side.groups.values()))
            if units > limits.UNITS_PER_SIDE:
                remedy = "raise men_per_body" if self.is_formed else "use fewer, larger units"
                raise PlacedError(
                    ("sides", name, "groups"),
                    f"{units:,} units is over the limit of {limits.UNITS_PER_SIDE:,} a side;"
                    f" {remedy}",
                )

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        if self.order_of_battle is not None:  # loading puts its rows in `sides`
            raise PlacedError(("order_of_battle",), "is read on loading; change it in the file")
        self._check_sizes()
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
        self._check_date()
        self._check_pinned()
        amounts = ["duration_s", *(f"{kind}.{side}" for kind in LOSS_KINDS for side in self.sides)]
        for name in self.about.recorded.keys() - amounts:
            raise PlacedError(("about", "recorded", name), unknown("outcome", name, amounts))
        named_sides: dict[Place, str | None] = {
            ("about", "historical_winner"): self.about.historical_winner
        }
        named_sides |= {
            ("objectives", name, "held_by"): each.held_by for name, each in self.objectives.items()
        }
        for name, field in self.terrain.minefields.items():
            named_sides["terrain", "minefields", name, "laid_by"] = field.laid_by
        for place, side in named_sides.items():
            if side is not None and side not in self.sides:
                raise PlacedError(place, unknown("side", side, self.sides))
        return self

    def _check_pinned(self) -> None:
        for name, side in self.sides.items():
            for key in (key for key, group in side.groups.items() if group.pinned is not None):
                self.engine.check_named(("sides", name, "groups", key, "pinned"), *TIERED)

    def _check_date(self) -> None:
        if self.date is None:
            self.refuse("a scenario with no date", "utc_offset_h")
        elif self.terrain.latitude_deg is None:
            raise PlacedError(("date",), "needs terrain.latitude_deg and longitude_deg; add them")
        for key in ("sunrise", "sunset"):
            if self.date and self.weather.given(key):
                raise PlacedError(("weather", key), "follows from the date and place; remove it")
