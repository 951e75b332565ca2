"""The schema of orders."""

import itertools
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from swjax.scenario import limits
from swjax.scenario.errors import PlacedError
from swjax.scenario.fields import AnyCase, Length, Name, Point, Seconds, Section, Whole
from swjax.scenario.soldiers import Formation

Engagement = Annotated[Literal["free", "return", "hold"], AnyCase]

_ON_THE_MOVE = (
    "waypoints_m", "route", "speed_m_s", "halt_to_fire", "cross_country", "altitude_m",
)  # fmt: skip
# For each kind of order, the keys that it needs and the others that it takes.
_KEYS = {
    "hold": ((), ("pursue_within_m",)),
    "dig_in": ((), ()),
    "advance": ((), (*_ON_THE_MOVE, "pursue_within_m")),
    "attack": (("objective",), (*_ON_THE_MOVE, "pursue_within_m")),
    "charge": ((), ("waypoints_m", "route", "speed_m_s", "pursue_within_m")),
    "withdraw": ((), _ON_THE_MOVE),
    "patrol": ((), (*_ON_THE_MOVE, "pursue_within_m")),
    "search": (("target_m", "radius_m"), (*_ON_THE_MOVE, "pursue_within_m")),
    "supply": ((), _ON_THE_MOVE),
    "bombard": (("target_m", "shots"), ("ammunition", "radius_m", "speed_m_s", "altitude_m")),
    "breach": (("obstacle",), _ON_THE_MOVE),
    "demolish": (("obstacle",), _ON_THE_MOVE),
}
_ENDLESS = ("hold", "dig_in", "patrol", "search", "supply")


class Order(Section):
    """A group's order. With no start it begins when the one before is carried out."""

    do: Annotated[
        Literal[
            "hold", "dig_in", "advance", "attack", "withdraw", "patrol", "search", "supply",
            "bombard", "breach", "demolish", "charge",
        ],
        AnyCase,
    ]  # fmt: skip
    waypoints_m: Annotated[list[Point], Field(max_length=limits.LEGS_PER_GROUP)] | None = None
    """Where the group's centre goes, on the way to any objective, obstacle or area to search."""
    route: Name | None = None
    """One of the terrain's routes, in place of waypoints_m."""
    objective: Name | None = None
    obstacle: Name | None = None
    """A minefield, wire, ditch or bridge."""
    target_m: Point | None = None
    """The centre of the circle to bombard or search."""
    radius_m: Length | None = None
    """Of that circle. Without it, all aim at the centre."""
    shots: Annotated[int, Field(ge=1, le=100_000), Whole] | None = None
    """For each unit to fire in a bombardment."""
    ammunition: Name | None = None
    """For a bombardment. By default the first explosive that the unit lobs or drops."""
    speed_m_s: Annotated[float, Field(ge=0.01, le=1000)] | None = None
    """The most; by default as fast as the units can."""
    altitude_m: Annotated[float, Field(ge=1, le=30_000)] | None = None
    """For aircraft, above the ground."""
    cross_country: bool | None = None
    """Take no detour to use a road."""
    halt_to_fire: bool | None = None
    """Whether units stop while they have a target. Ships, and those withdrawing, do not."""
    pursue_within_m: Length | None = None
    """Leave the route to close with any contact this near that the unit can harm."""
    formation: Formation | None = None
    """Soldiers: the formation to take up, and to keep until another order names one."""
    facing_deg: Annotated[float, Field(ge=0, le=360)] | None = None
    """Soldiers: the way to face during this order. By default, the way that they go."""
    fire: Engagement | None = None
    """Rules of engagement during this order, in place of the group's."""
    silent: bool | None = None
    """During this order, in place of the group's."""
    start_s: Seconds | None = None
    """Begin at this time into the battle, dropping earlier orders."""
    start_on: Annotated[Literal["contact", "report"], AnyCase] | None = None
    """Begin when the group meets the enemy, or hears the side's first report of one."""
    start_on_loss_share: Annotated[float, Field(ge=0.001, le=1)] | None = None
    """Begin when the group has lost this share of its men."""
    start_on_losing: Name | None = None
    """Begin when the enemy holds this objective."""
    start_on_taking: Name | None = None
    """Begin when the side holds this objective."""

    @property
    def triggers(self) -> dict[str, object]:
        """What starts it, other than the clock."""
        keys = ("start_on", "start_on_loss_share", "start_on_losing", "start_on_taking")
        return {key: getattr(self, key) for key in keys if self.given(key)}

    @property
    def follows_on(self) -> bool:
        """Whether it begins when the order before is carried out."""
        return self.start_s is None and not self.triggers

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        case, (needed, optional) = f"an order to {self.do}", _KEYS[self.do]
        self.require(case, *needed)
        every_key = (key for each in _KEYS.values() for keys in each for key in keys)
        self.refuse(case, *(key for key in every_key if key not in needed + optional))
        if self.route is not None:
            self.refuse("an order with a route", "waypoints_m")
        elif not needed and "route" in optional and not self.waypoints_m:
            raise PlacedError(("waypoints_m",), f"missing; {case} needs at least one [x, y]")
        return self


def check_sequence(orders: list[Order]) -> None:
    """Refuse a group's orders if one of them could never run."""
    for index, (before, order) in enumerate(itertools.pairwise(orders), start=1):
        if before.do in _ENDLESS and order.follows_on:
            raise PlacedError(
                ("orders", index),
                f"a {before.do} never ends by itself; add start_s or start_on here",
            )
    for index, order in enumerate(orders):
        for key, signal in order.triggers.items():
            if any(getattr(earlier, key) == signal for earlier in orders[:index]):
                raise PlacedError(
                    ("orders", index, key),
                    f"an order above starts on {signal} too, and would never run; remove one",
                )
    shares = [(at, o.start_on_loss_share) for at, o in enumerate(orders) if o.start_on_loss_share]
    for (_, earlier), (index, later) in itertools.pairwise(shares):
        if later < earlier:
            place = ("orders", index, "start_on_loss_share")
            raise PlacedError(place, "is less than in an order above, which would never run")
    times = [(at, each.start_s) for at, each in enumerate(orders) if each.start_s is not None]
    for (_, earlier_s), (index, later_s) in itertools.pairwise(times):
        if later_s <= earlier_s:
            raise PlacedError(
                ("orders", index, "start_s"), "is not after the order above; list them in time"
            )
