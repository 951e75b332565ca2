"""The one program that an ensemble runs: a segment of ticks for a chunk of runs."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int32, UInt32

from swjax.engine.battle import Battle
from swjax.engine.outcome import Outcome, outcome
from swjax.engine.start import init
from swjax.engine.state import State
from swjax.engine.systems import System
from swjax.engine.tick import scored_step, step
from swjax.kernels.tables import Record, select

FEATURES = 7


class Task(NamedTuple):
    """What a program is specialised to, besides shapes. Leaves are numbered as in `Battle`."""

    varied: tuple[int, ...] = ()  # leaves that differ from run to run
    scored: tuple[int, ...] = ()  # leaves whose score is wanted
    measures: tuple[Callable[[State], Array], ...] = ()  # the user's own outcomes


class Run(Record):
    """A run in progress.

    `credit` is the sum over segments of (features of the state before) x (the segment's score).
    The first feature is 1, which gives the run's score. The rest have mean zero whatever the
    outcome, and so serve as control variates.
    """

    state: State
    credit: Float32[Array, "feature element"]


class Report(Record):
    """What the host reads of a run after a segment."""

    outcome: Outcome
    measures: Float32[Array, " measure"]
    credit: Float32[Array, "feature element"]


def with_leaves(battle: Battle, indices: Sequence[int], values: Sequence[Any]) -> Battle:
    """A battle with some of its leaves replaced."""
    leaves, structure = jax.tree.flatten(battle)
    changed = dict(zip(indices, values, strict=True))
    replaced: Battle = jax.tree.unflatten(structure, [changed.get(*e) for e in enumerate(leaves)])
    return replaced


def start_run(task: Task, battle: Battle, seed: Array) -> Run:
    """A run before its first tick."""
    elements = sum(leaf.size for leaf in _scored_leaves(task, battle))
    return Run(init(battle, seed), jnp.zeros((FEATURES, elements), jnp.float32))


def _scored_leaves(task: Task, battle: Battle) -> list[Array]:
    leaves = jax.tree.leaves(battle)
    return [leaves[at] for at in task.scored]


def run_segment(
    task: Task,
    battle: Battle,
    varied: list[Array],
    runs: Run,
    restart: Bool[Array, " run"],
    seeds: UInt32[Array, " run"],
    ticks: Int32[Array, ""],
) -> tuple[Run, Report]:
    """Start some places of a chunk on new seeds, then advance all for up to `ticks`."""

    def each_run(function: Callable[..., Any], *arguments: Any) -> Any:
        def for_one(values: list[Array], *own: Any) -> Any:
            return function(task, with_leaves(battle, task.varied, values), *own)

        return jax.vmap(for_one)(varied, *arguments)

    def unfinished(carry: tuple[Array, State, Any]) -> Array:
        return (carry[0] < ticks) & ~carry[1].finished.all()

    def advance(carry: tuple[Array, State, Any]) -> tuple[Array, State, Any]:
        states, scores = each_run(_tick, *carry[1:])
        return carry[0] + 1, states, scores

    runs = jax.vmap(select)(restart, each_run(start_run, seeds), runs)
    scores = [
        jnp.zeros((len(seeds), *leaf.shape), jnp.float32) for leaf in _scored_leaves(task, battle)
    ]
    _, states, scores = lax.while_loop(unfinished, advance, (jnp.int32(0), runs.state, scores))
    runs = each_run(_credited, runs, states, scores)
    return runs, each_run(_report, runs)


def run_to_the_end(
    task: Task, battle: Battle, varied: list[Array], seeds: Any, chunk: int
) -> Report:
    """Whole runs within one JAX program, a chunk after another. Finished runs wait for the rest."""
    count, ticks = len(seeds), jnp.int32(segment_ticks(battle))
    chunks = math.ceil(count / chunk)
    size = math.ceil(count / chunks)
    battle = jax.tree.map(jnp.asarray, battle)

    def run_chunk(rows: Array) -> Report:
        own_varied, own_seeds = jax.tree.map(lambda each: jnp.asarray(each)[rows], (varied, seeds))

        def segment(carry: tuple[Array, Run, Any]) -> tuple[Array, Run, Report]:
            restart, runs, _ = carry
            return restart & False, *run_segment(
                task, battle, own_varied, runs, restart, own_seeds, ticks
            )

        def blank_report(seed: Array) -> tuple[Run, Report]:
            run = start_run(task, battle, seed)
            return run, _report(task, battle, run)

        blank = jax.tree.map(jnp.zeros_like, jax.eval_shape(jax.vmap(blank_report), own_seeds))
        start: tuple[Array, Run, Report] = (jnp.ones(size, bool), blank[0], blank[1])
        return lax.while_loop(lambda carry: ~carry[1].state.finished.all(), segment, start)[2]

    reports = lax.map(run_chunk, (jnp.arange(chunks * size) % count).reshape(chunks, size))
    whole: Report = jax.tree.map(lambda leaf: lax.collapse(leaf, 0, 2)[:count], reports)
    return whole


def _tick(
    task: Task, battle: Battle, state: State, score: list[Array]
) -> tuple[State, list[Array]]:
    if not task.scored:
        return step(battle, state), score

    def log_chance(leaves: list[Array]) -> tuple[Array, State]:
        advanced, chance = scored_step(with_leaves(battle, task.scored, leaves), state)
        return chance, advanced

    gradient, state = jax.grad(log_chance, has_aux=True)(_scored_leaves(task, battle))
    return state, jax.tree.map(jnp.add, score, gradient)


def _credited(task: Task, battle: Battle, before: Run, state: State, score: list[Array]) -> Run:
    if not task.scored:
        return before.replace(state=state)
    men, world = before.state.sides.tally.men, battle.world
    first, second = 1 - men[:, -1] / men[:, 0]  # the share that each side has lost so far
    time = before.state.tick * world.tick_ms / world.end.time_limit_ms
    features = jnp.array(
        [1, first, second, time, time**2, time * first, time * second], jnp.float32
    )
    flat_score = jnp.concatenate([each.ravel() for each in score])
    return Run(state, before.credit + jnp.outer(features, flat_score))


def _report(task: Task, battle: Battle, run: Run) -> Report:
    measures = jnp.array([measure(run.state) for measure in task.measures], jnp.float32)
    return Report(outcome(battle, run.state), measures, run.credit)


def segment_ticks(battle: Battle) -> int:
    """Long enough to hide the host's work, and short enough that finished runs wait little.

    It spans whole periods of morale, of reviews and of the survey of tiers, so that all runs in a
    chunk stay in phase and the ticks between can skip those stages.
    """
    world = battle.world
    tick_ms = int(world.tick_ms)
    ticks = min(max(int(world.end.time_limit_ms) // tick_ms // 60, 20), 240)
    period = math.lcm(round(1000 * float(world.model.morale.interval_s)), tick_ms) // tick_ms
    if world.has(System.TIERS):
        period = math.lcm(period, int(world.switches.nearby_ticks))
    if world.grain is not None:
        period = math.lcm(period, int(world.grain.review_ticks))
    return ticks + -ticks % period if period <= 2 * ticks else ticks
