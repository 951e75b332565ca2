"""The schema of what makes a unit a soldier who fights in ranks."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from swjax.scenario.errors import PlacedError
from swjax.scenario.fields import AnyCase, Name, Section, Share, Whole

Formation = Annotated[Literal["line", "column", "square", "wedge", "skirmish"], AnyCase]
RankCount = Annotated[int, Field(ge=1, le=1000), Whole]
Damage = Annotated[float, Field(ge=0.001, le=1000)]


class HandWeapon(Section):
    """Distances are across the gap between two bodies."""

    reach_m: Annotated[float, Field(ge=0.3, le=8)]
    min_range_m: Annotated[float, Field(ge=0, le=8)] = 0.0
    arc_deg: Annotated[float, Field(ge=1, le=160)] = 90.0
    """Its full width. A foe must be within it, and friends who are hinder the blow."""
    interval_s: Annotated[float, Field(ge=0.5, le=600)]
    """The mean time between a fresh regular's blows."""
    damage: Damage
    """The mean of a wound, where a man's health is 1."""

    @model_validator(mode="after")
    def _check_span(self) -> Self:
        if self.min_range_m >= self.reach_m:
            raise PlacedError(("min_range_m",), "is not below reach_m; lower it")
        return self


class Soldier(Section):
    """A man, a rider with his horse, or a gun with its crew. The unit's speed_m_s is his walk."""

    mass_kg: Annotated[float, Field(ge=10, le=10_000)] = 80.0
    radius_m: Annotated[float, Field(ge=0.15, le=3)] = 0.3
    run_m_s: Annotated[float, Field(ge=0, le=12)] = 3.2
    """When fresh, on good level ground."""
    health: Annotated[float, Field(ge=0.01, le=1000)] = 1.0
    armour: Share = 0.0
    """The share of hits that it stops, from any side."""
    shield: Share = 0.0
    """The share of blows and missiles from the front that it stops."""
    evasion: Share = 0.3
    """The share of blows from the front that he parries or dodges, when fresh and uncrushed."""
    bracing: Annotated[float, Field(ge=1, le=100)] = 1.0
    """The factor on his mass against an enemy in front, when he stands in good order."""
    burden: Annotated[float, Field(ge=0, le=100)] = 1.0
    """The factor on how fast effort tires him."""
    spacing_m: Annotated[float, Field(ge=0.3, le=100)] = 0.9
    """Between files and between ranks, unless a group gives its own."""
    ranks: RankCount = 4
    """The depth of a line, unless a group gives its own."""
    shooting_ranks: RankCount | None = None
    """Makes his fire level, so that only these ranks shoot, and not through friends or hills."""
    melee: Annotated[dict[Name, HandWeapon], Field(max_length=2)] = Field(default_factory=dict)
    """He uses the longer where it can reach, and otherwise the shorter."""

    @property
    def hand_weapons(self) -> list[HandWeapon]:
        """The longer first."""
        return [
            self.melee[n] for n in sorted(self.melee, key=lambda n: (-self.melee[n].reach_m, n))
        ]
