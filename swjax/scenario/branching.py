"""A state in mid-battle from which runs go on, and keeping it with their results."""

import base64
import dataclasses
import io
from collections.abc import Mapping, Sequence
from typing import Any

import jax
import numpy as np
from numpy.typing import NDArray

from swjax.engine.battle import Battle
from swjax.engine.start import init
from swjax.engine.state import State
from swjax.scenario import deployment
from swjax.scenario.errors import InputError
from swjax.scenario.parade import bearing_deg
from swjax.scenario.schema import Scenario

_ROUTE_COLUMNS = ("moves", "x", "y", "start_ms", "start_on_contact", "start_on_report")


@dataclasses.dataclass(frozen=True)
class Branch:
    state: State  # as NumPy arrays
    routes: NDArray[np.int32]  # that its units were following: [side, group, leg, column]
    changes_before: int  # how many of the scenario's changes it has already

    @classmethod
    def of(cls, battle: Battle, state: State, changes_before: int) -> "Branch":
        state = jax.device_get(_with_units(state, command=None))
        if state.tick.ndim:
            raise InputError("these are several states; take one with jax.tree.map")
        if state.finished:
            raise InputError("this state's battle is over, so it has no futures; stop earlier")
        if not _could_lead_to(battle, state):
            raise InputError(
                "this state comes of another deployment or clock;"
                " branch it from the battle that made it"
            )
        return cls(state, _routes(battle), changes_before)

    @classmethod
    def from_text(cls, battle: Battle, text: str) -> "Branch":
        """The inverse of `to_text`. Memory that the stored state lacked starts at zero."""
        stored = np.load(io.BytesIO(base64.b64decode(text)))
        state = filled_from(stored, _with_units(init(battle, 0), command=None))
        return cls(state, stored["routes"], 0)

    def to_text(self) -> str:
        """A compressed .npz of the routes and of the state's arrays by their places, in Base64."""
        packed = io.BytesIO()
        np.savez_compressed(packed, routes=self.routes, **arrays_by_place(self.state))
        return base64.b64encode(packed.getvalue()).decode()

    def start_of(self, battle: Battle, changed: Sequence[str]) -> State:
        """The state, with units that have been given another route taking it up where it parts."""
        if not _could_lead_to(battle, self.state):
            raise InputError(
                f"{', '.join(changed[self.changes_before :])}: changes the deployment or the clock,"
                " or what a state holds, which is past in a battle that starts from a state;"
                " set it before stepping"
            )
        routes, units = _routes(battle), self.state.sides.units
        legs = min(routes.shape[2], self.routes.shape[2])
        groups = int(np.max(battle.forces.roster.group)) + 1
        alike = (routes[:, :groups, :legs] == self.routes[:, :groups, :legs]).all(3)
        side, group = np.arange(2)[:, None], np.asarray(battle.forces.roster.group)
        last_alike = (alike.cumprod(2).sum(2, dtype=np.int32) - 1)[side, group]
        furthest = last_alike + np.asarray(battle.forces.legs.leads_on)[side, group, last_alike]
        heard = units.discipline
        return _with_units(
            self.state,
            discipline=heard
            and heard.replace(ordered_leg=np.minimum(heard.ordered_leg, last_alike)),
            leg=np.minimum(units.leg, furthest),
            formed_on_leg=np.where(units.formed_on_leg > last_alike, 0, units.formed_on_leg),
        )


def arrays_by_place(state: State) -> dict[str, Any]:
    """By names such as `.sides.units.men`."""
    return {jax.tree_util.keystr(place): leaf for place, leaf in jax.tree.leaves_with_path(state)}


def filled_from(stored: Mapping[str, Any], opening: State) -> State:
    """A state with the arrays that are stored, by place, and otherwise those of the opening."""
    state: State = jax.tree.map_with_path(
        lambda place, leaf: stored.get(jax.tree_util.keystr(place), leaf), jax.device_get(opening)
    )
    return state


def settled_facings(scenario: Scenario) -> dict[str, float]:
    """Default facings as changes, or new orders would turn the deployment round after the event."""
    return {
        f"sides.{side}.groups.{name}.facing_deg": bearing_deg(deployment.facing(scenario, group))
        for side, each in scenario.sides.items()
        for name, group in each.groups.items()
        if group.facing_deg is None
    }


def _routes(battle: Battle) -> NDArray[np.int32]:
    return np.stack([getattr(battle.forces.legs, key) for key in _ROUTE_COLUMNS], 3, dtype=np.int32)


def _with_units(state: State, **changes: Any) -> State:
    return state.with_sides(state.sides.replace(units=state.sides.units.replace(**changes)))


def _could_lead_to(battle: Battle, state: State) -> bool:
    opening = init(Battle(battle.world, battle.forces), 0)
    wanted, given = (
        [leaf.shape for leaf in jax.tree.leaves(_with_units(each, memory={}))]
        for each in (opening, state)
    )
    return wanted == given and int(opening.origin) == int(state.origin)
