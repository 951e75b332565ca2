"""`Rules`: what a user's own code adds to the tick. It is static, so a change compiles again."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from swjax.engine.systems import System

Stage = Callable[..., Any]

# In order, each with the systems of which a battle must have one for it to run.
STAGES = {
    "search": None,
    "choose_targets": None,
    "fire": None,
    "look_out": System.RANKS,
    "pick_foes": System.RANKS,
    "drill": System.RANKS,
    "take_hits": System.VOLLEYS,
    "shoot": System.VOLLEYS,
    "strike": System.RANKS,
    "steer": System.RANKS,
    "jostle": System.RANKS,
    "bleed": System.RANKS,
    "update_tracks": System.TRACKS,
    "launch": System.ROUNDS,
    "fly_rounds": System.ROUNDS,
    "burst": System.ROUNDS,
    "strike_mines": System.OBSTACLES,
    "take_damage": None,
    "update_morale": None,
    "pass_orders": System.COMMAND,
    "run_errands": System.ERRANDS,
    "move": None,
    "run_sorties": System.AIR,
    "work": System.DIGGING | System.OBSTACLES,
    "break_down": System.BREAKDOWNS,
    "resupply": System.SUPPLY,
    "reinforce": System.ARRIVALS,
    "set_tiers": System.TIERS,
    "aggregate": System.AGGREGATES,
    "judge": None,
}
_NOT_IN_RANKS = ("search", "choose_targets", "fire", "move")


class GroupName(NamedTuple):
    side: str
    group: str
    hash: int  # as in `Roster.id`


@dataclasses.dataclass(frozen=True)
class Rules:
    """Each function stands beside the name of its stage, or of its side."""

    added: tuple[tuple[str, Stage], ...] = ()
    replaced: tuple[tuple[str, Stage], ...] = ()
    commanders: tuple[tuple[str, Stage], ...] = ()
    memory: tuple[str, ...] = ()  # the keys of `Units.memory`
    groups: tuple[GroupName, ...] = ()  # in the file's order; only if there is a function

    @property
    def descriptions(self) -> list[str]:
        """A few words for each function. There are none for the standard rules."""
        kinds = {"after": self.added, "instead of": self.replaced, "commanding": self.commanders}
        return [
            f"{name_of(function)} {relation} {name}"
            for relation, entries in kinds.items()
            for name, function in entries
        ]

    def idle_stages(self, systems: System) -> list[str]:
        """The stages that are followed or replaced, but that a battle of such systems lacks."""
        named = (name for name, _ in (*self.added, *self.replaced))
        return [name for name in named if not runs(name, systems)]

    def with_stage(self, stage: Stage, after: str | None, instead_of: str | None) -> "Rules":
        if (after is None) == (instead_of is None):
            raise ValueError("give exactly one of after= and instead_of=")
        known = list(STAGES)[: None if after is None else -1]
        if (after or instead_of) not in known:
            raise ValueError(f"{after or instead_of!r} is not one of {', '.join(known)}")
        if after:
            return dataclasses.replace(self, added=(*self.added, (after, stage)))
        return dataclasses.replace(self, replaced=_set(self.replaced, str(instead_of), stage))

    def with_commander(self, side: str, commander: Stage) -> "Rules":
        return dataclasses.replace(self, commanders=_set(self.commanders, side, commander))

    def with_memory(self, names: Iterable[str]) -> "Rules":
        names = [names] if isinstance(names, str) else names
        return dataclasses.replace(self, memory=tuple(sorted({*self.memory, *names})))

    def with_groups(self, groups: Iterable[GroupName]) -> "Rules":
        """Standard rules stay nameless, so that scenarios go on sharing programs."""
        known = tuple(dict.fromkeys(groups)) if self.descriptions else ()
        return dataclasses.replace(self, groups=known)


def runs(stage: str, systems: System) -> bool:
    """Whether a battle of such systems has a stage."""
    if System.RANKS in systems and stage in _NOT_IN_RANKS:
        return False
    needed = STAGES[stage]
    return needed is None or bool(needed & systems)


def name_of(function: Stage) -> str:
    """For messages."""
    return str(getattr(function, "__name__", type(function).__name__))


def _set(
    entries: tuple[tuple[str, Stage], ...], name: str, function: Stage
) -> tuple[tuple[str, Stage], ...]:
    return tuple((dict(entries) | {name: function}).items())
