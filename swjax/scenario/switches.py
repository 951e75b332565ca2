"""A scenario's `engine:` section: the speed switches and their settings."""

import itertools
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from swjax.engine.detail_tables import NO_BUDGET, Switches
from swjax.scenario import limits, padding
from swjax.scenario.errors import Place, PlacedError
from swjax.scenario.fields import Seconds, Section, Whole

Ticks = Annotated[int, Field(ge=1, le=1000), Whole]

TIERED = ("lod", "aggregation")
MOST_STAGGER = 64

# Each setting's default, and the switches of which it needs one.
_SETTINGS: dict[str, tuple[float, tuple[str, ...]]] = {
    "sight_interval_s": (0, ("scan_scheduling",)),
    "active_range_factor": (2, TIERED),
    "nearby_ticks": (5, TIERED),
    "distant_ticks": (20, ("lod",)),
    "hysteresis_ticks": (3, TIERED),
    "active_budget": (NO_BUDGET, ("lod",)),
    "shed_after_s": (60, ("lod",)),
}


class Stagger(Section):
    """From a tick on, every sensor scans this many times less often, and as much harder."""

    from_tick: Annotated[int, Field(ge=0, le=limits.TICKS), Whole]
    factor: Annotated[int, Field(ge=1, le=MOST_STAGGER), Whole]


class Engine(Section):
    """Speed switches. Only culling leaves every seed's battle exactly as it was."""

    culling: bool = True
    """Skip pairs of units that are out of reach."""
    scan_scheduling: bool = False
    """Each sensor scans once in its interval, and not in every tick."""
    lod: bool = False
    """Level of detail: units far from the enemy look about and take stock less often."""
    aggregation: bool = False
    """Distant neighbours of one group look, show and march as one."""
    sight_interval_s: Seconds | None = None
    """Between the scans of imagers. By default a quarter of model.detection.search_time_s."""
    active_range_factor: Annotated[float, Field(ge=1, le=100)] | None = None
    """Units are active within this many times a weapon's range of each other. By default 2."""
    nearby_ticks: Ticks | None = None
    """Between a nearby unit's updates, and between surveys of the tiers. By default 5."""
    distant_ticks: Ticks | None = None
    """Between a distant unit's updates. By default 20."""
    hysteresis_ticks: Ticks | None = None
    """For which a unit must warrant a lower tier before it is demoted. By default 3."""
    active_budget: Annotated[int, Field(ge=0, le=limits.UNITS_PER_SIDE), Whole] | None = None
    """The most active units that each side may have. By default there is no limit."""
    shed_after_s: Seconds | None = None
    """For which the budget must be full before load is shed. By default 60."""
    stagger: Annotated[list[Stagger], Field(max_length=limits.STAGGER_STEPS)] | None = None
    """A timetable, in order. `swjax.pace` gives the one that its governor followed."""

    @model_validator(mode="after")
    def _check_settings(self) -> Self:
        for key, (_, switches) in _SETTINGS.items():
            if self.given(key):
                self.check_named((key,), *switches)
        if self.active_budget is None:
            self.refuse("a battle with no active_budget", "shed_after_s")
        for at, (before, step) in enumerate(itertools.pairwise(self.stagger or []), start=1):
            if step.from_tick <= before.from_tick:
                place = ("stagger", at, "from_tick")
                raise PlacedError(place, "is not after the step above; list them in time")
        return self

    def check_named(self, place: Place, *switches: str) -> None:
        """A setting may stand beside a switch that is written as off, so that it can be flipped."""
        if not self.model_fields_set & set(switches):
            raise PlacedError(place, f"has no effect without engine.{switches[0]}; set that too")

    def setting(self, key: str) -> float:
        """As given, or else its default."""
        return float(_SETTINGS[key][0] if getattr(self, key) is None else getattr(self, key))


def build_switches(engine: Engine, search_time_s: float) -> Switches:
    """As NumPy arrays."""
    if engine.scan_scheduling and engine.sight_interval_s is None:
        # Any longer, and waiting for the next scan would be much of the time to find a target.
        engine = engine.model_copy(update={"sight_interval_s": search_time_s / 4})

    def whole(key: str, factor: int = 1) -> Any:
        return np.int32(round(factor * engine.setting(key)))

    steps = engine.stagger or []
    no_budget: Any = np.int32(NO_BUDGET)
    rows = padding.table_rows(max(len(steps), 1))
    flags: Any = {
        k: np.asarray(getattr(engine, k)) for k in ("culling", "scan_scheduling", *TIERED)
    }
    return Switches(
        **flags,
        sight_interval_ms=whole("sight_interval_s", 1000),
        nearby_ticks=whole("nearby_ticks"),
        distant_ticks=whole("distant_ticks"),
        hysteresis_ticks=whole("hysteresis_ticks"),
        active_range_percent=whole("active_range_factor", 100),
        active_budget=whole("active_budget") if engine.lod else no_budget,
        shed_after_ms=whole("shed_after_s", 1000),
        stagger_from_tick=padding.column([each.from_tick for each in steps], rows, np.int32, 0),
        stagger=padding.column([each.factor for each in steps], rows, np.int32, 0),
    )
