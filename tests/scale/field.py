"""Small battles in which the tiers have plain bounds: guns reach 1 km, and sights 4 km."""

from swjax.scenario.library import overlay
from tests.arms.arena import ground

_CATALOGUE = {
    "ammunition": {"shot": {"max_range_m": 1000}},
    "sensors": {"sight": {"max_range_m": 4000}},
}


def field(west, east, catalogue=None, model=None, **sections):
    """With level of detail, unless `engine` says otherwise."""
    sections = {"engine": {"lod": True}, "model": model or {}} | sections
    return ground(west, east, catalogue=overlay(_CATALOGUE, catalogue or {}), **sections)


def group(name, unit, x, y=4000, **keys):
    return {name: {"unit": unit, "at_m": [x, y], "facing_deg": 90, **keys}}


SENTRY = group("sentry", "gunner", 100, fire="hold")
