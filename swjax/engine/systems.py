"""The parts of the tick that only some battles need."""

import enum


class System(enum.Flag):
    """A battle's set of these is static, and those that it lacks are left out of its program.

    One that is switched on with nothing to act on changes no fingerprint, so that the variants of
    a sweep can share one program. Only RANKS is never idle.
    """

    TRACKS = enum.auto()
    COVERAGE = enum.auto()  # sensors that cover only a sector, or some kinds of target
    JAMMING = enum.auto()
    ROUNDS = enum.auto()  # in flight
    INTERCEPTION = enum.auto()
    SMOKE = enum.auto()
    AIR = enum.auto()
    SEA = enum.auto()
    HULLS = enum.auto()  # units that are worn down by many hits
    ARCS = enum.auto()
    ROUTES = enum.auto()
    OBSTACLES = enum.auto()
    DIGGING = enum.auto()
    SUPPLY = enum.auto()
    BREAKDOWNS = enum.auto()
    ARRIVALS = enum.auto()
    COMMAND = enum.auto()
    ERRANDS = enum.auto()  # patrols, searches and pursuit
    WEATHER = enum.auto()
    SUN = enum.auto()
    SCHEDULE = enum.auto()  # sensors that do not scan in every tick
    TIERS = enum.auto()
    AGGREGATES = enum.auto()
    RANKS = enum.auto()  # soldiers in formation, whose stages replace those of other units
    VOLLEYS = enum.auto()
