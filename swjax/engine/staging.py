"""Running the stages of a tick in turn, with any that the user has added or replaced."""

import functools
from typing import Any

import jax

from swjax.engine.battle import Battle
from swjax.engine.rules import Stage, name_of, runs
from swjax.engine.state import State
from swjax.engine.viewpoint import for_both_sides
from swjax.kernels.fusion import settled


class Stages:
    """Holds the state while a tick is being traced."""

    def __init__(self, battle: Battle, state: State) -> None:
        self._battle, self.state = battle, state

    def run(self, stage: Stage, *per_side: Any) -> list[Any]:
        """Enter the side that a stage returns, and give back whatever else it returns."""
        result = for_both_sides(self.chosen(stage), self._battle, self.state, *per_side)
        sides, *others = result if isinstance(result, tuple) else (result,)
        # Or XLA would work out a run of optional stages again for each column that follows.
        self.state = self.state.with_sides(settled(sides) if self._battle.world.systems else sides)
        for after, added in self._battle.rules.added:
            if after == stage.__name__:
                checked = _returning_as(lambda view: view.side, added)
                self.state = self.state.with_sides(
                    for_both_sides(checked, self._battle, self.state)
                )
        return others

    def has(self, stage: Stage) -> bool:
        """Whether the battle needs a stage."""
        return runs(stage.__name__, self._battle.world.systems)

    def run_if_needed(self, stage: Stage, *per_side: Any) -> None:
        """For an optional stage that returns its side alone."""
        if self.has(stage):
            self.run(stage, *per_side)

    def chosen(self, stage: Stage) -> Stage:
        """A stage, or the user's replacement for it."""
        replacement = dict(self._battle.rules.replaced).get(stage.__name__)
        return _returning_as(stage, replacement) if replacement else stage


def _returning_as(model: Stage, custom: Stage) -> Stage:
    """`custom`, refused by name if its result has not the form of `model`'s."""

    def checked(*arguments: Any) -> Any:
        wanted, result = jax.eval_shape(functools.partial(model, *arguments)), custom(*arguments)
        if len({jax.tree.structure(each) for each in (result, wanted)}) > 1:
            parts = wanted if isinstance(wanted, tuple) else (wanted,)
            kinds = ("an array" if hasattr(p, "shape") else type(p).__name__ for p in parts)
            raise TypeError(
                f"{name_of(custom)} must return {', '.join(kinds)}, with the same fields as it was"
                " given; name any new column in memory=[...]"
            )
        pairs = zip(jax.tree.leaves_with_path(wanted), jax.tree.leaves(result), strict=True)
        for (place, expected), leaf in pairs:
            found = jax.typeof(leaf)
            if (found.shape, found.dtype) != (expected.shape, expected.dtype):
                raise TypeError(
                    f"{name_of(custom)} returns {jax.tree_util.keystr(place)} as"
                    f" {found.dtype}{list(found.shape)}, not {expected.dtype}"
                    f"{list(expected.shape)}; view.rounded makes whole numbers of fractions"
                )
        return result

    checked.__name__ = name_of(custom)
    return checked
