"""A state in mid-battle from which runs go on, and keeping it with their results."""

import base64
import dataclasses
import io
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from swjax.engine.battle import Battle
from swjax.engine.fingerprint import fingerprint
from swjax.engine.start import init
from swjax.engine.state import State
from swjax.scenario.errors import InputError


@dataclasses.dataclass(frozen=True)
class Branch:
    state: State  # as NumPy arrays
    past: tuple[Any, ...]  # what may no longer change, for the state has come of it
    changes_before: int  # how many of the scenario's changes it has already

    @classmethod
    def of(cls, battle: Battle, state: State, changes_before: int) -> "Branch":
        state = jax.device_get(_without_commands(state))
        if state.tick.ndim:
            raise InputError("these are several states; take one with jax.tree.map")
        if state.finished:
            raise InputError("this state's battle is over, so it has no futures; stop earlier")
        opening = _without_commands(init(battle, state.seed))
        words = [each.sides.units.lasting_word for each in (opening, state)]
        if _shapes(opening) != _shapes(state) or (words[0] != words[1]).any():
            raise InputError("this state has other units; branch it from the battle that made it")
        return cls(state, _past(battle), changes_before)

    @classmethod
    def from_text(cls, battle: Battle, text: str) -> "Branch":
        """The inverse of `to_text`. Memory that the stored state lacked starts at zero."""
        stored = np.load(io.BytesIO(base64.b64decode(text)))
        state = jax.tree.map_with_path(
            lambda place, leaf: stored.get(jax.tree_util.keystr(place), leaf),
            jax.device_get(_without_commands(init(battle, 0))),
        )
        return cls(state, _past(battle), 0)

    def to_text(self) -> str:
        """A compressed .npz of the state's arrays by their places, in Base64."""
        packed, leaves = io.BytesIO(), jax.tree.leaves_with_path(self.state)
        np.savez_compressed(packed, **{jax.tree_util.keystr(at): leaf for at, leaf in leaves})
        return base64.b64encode(packed.getvalue()).decode()

    def start_of(self, battle: Battle, changed: Sequence[str]) -> State:
        """The state, unless the battle has been edited so that it could not have led there."""
        if _past(battle) != self.past:
            raise InputError(
                f"{', '.join(changed[self.changes_before :])}: changes the deployment or the clock,"
                " which is past in a battle that starts from a state; set it before stepping"
            )
        return self.state


def _without_commands(state: State) -> State:
    return state.with_sides(state.sides.replace(units=state.sides.units.replace(command=None)))


def _shapes(state: State) -> list[tuple[int, ...]]:
    standard = state.sides.replace(units=state.sides.units.replace(memory={}))
    return [leaf.shape for leaf in jax.tree.leaves(state.with_sides(standard))]


def _past(battle: Battle) -> tuple[Any, ...]:
    plain, world = Battle(battle.world, battle.forces), battle.world
    opening, real = init(plain, 0), np.asarray(battle.forces.roster.real)
    # The fingerprint leaves out the order of slots, on which a state rests.
    slots = np.asarray(opening.sides.units.lasting_word)[real].tobytes()
    clock = int(world.tick_ms), int(world.end.record_until_ms)
    held_by = np.asarray(opening.held_by).tolist()
    return fingerprint(plain, opening), slots, held_by, _shapes(opening), clock
