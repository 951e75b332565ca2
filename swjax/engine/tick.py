"""The tick."""

import jax
from jax import Array, lax
from jax.typing import ArrayLike
from jaxtyping import Float32

from swjax.engine.aggregation import aggregate
from swjax.engine.aviation import run_sorties
from swjax.engine.battle import Battle, milliseconds
from swjax.engine.binning import rebin
from swjax.engine.bursts import burst
from swjax.engine.command import take_commands
from swjax.engine.contacts import remembered
from swjax.engine.damage import take_damage
from swjax.engine.effects import Effects
from swjax.engine.endings import judge
from swjax.engine.errands import run_errands
from swjax.engine.fire import fire
from swjax.engine.headquarters import pass_orders
from swjax.engine.launching import launch
from swjax.engine.morale import update_morale
from swjax.engine.movement import move
from swjax.engine.optics import seeing_conditions
from swjax.engine.projectiles import fly_rounds
from swjax.engine.ranks.collisions import collide
from swjax.engine.ranks.injury import bleed
from swjax.engine.ranks.jostling import jostle
from swjax.engine.ranks.melee import foe_of, strike
from swjax.engine.ranks.review import review
from swjax.engine.ranks.steering import steer
from swjax.engine.search import search
from swjax.engine.staging import Stages
from swjax.engine.state import State
from swjax.engine.survey import survey
from swjax.engine.sustainment import break_down, reinforce, resupply
from swjax.engine.systems import System
from swjax.engine.targeting import choose_targets
from swjax.engine.tiers import set_tiers
from swjax.engine.tracks import update_tracks
from swjax.engine.viewpoint import for_both_sides, swap_sides
from swjax.engine.weather import change_weather
from swjax.engine.works import strike_mines, work
from swjax.kernels.tables import select

# Raise this with every change that is meant to alter a fingerprint.
RULES_VERSION = 3

# What each side has suffered, and the log-chances of the harm that it did and of its morale.
_Fought = tuple[Effects, Float32[Array, " side"], Float32[Array, " side"]]


def step(battle: Battle, state: State) -> State:
    """Advance both sides by one tick. Pure: it works under jit, vmap and scan."""
    advanced: State = tick(battle, state)[0]
    return advanced


def scored_step(battle: Battle, state: State) -> tuple[State, Float32[Array, ""]]:
    """`step`, and the log-probability of the tick's draws for damage and morale.

    The gradient of that with respect to the battle's numbers is the tick's score.
    """
    state, log_chance, _ = tick(battle, state)
    return state, log_chance


@jax.jit
def tick(battle: Battle, state: State) -> tuple[State, Float32[Array, ""], Effects]:
    """The next state, the log-probability of the scored draws, and what each side suffered."""
    with jax.enable_x64(False):
        stages = Stages(battle, take_commands(battle, state))
        stages.run(rebin)
        fight = _fight_in_ranks if battle.world.has(System.RANKS) else _fight_dispersed
        suffered, harm_log_chance, morale_log_chance = fight(battle, stages)

        closing = stages.state if state.sky is None else change_weather(battle, stages.state)
        state = select(state.finished, state, stages.chosen(judge)(battle, closing))
        return state, (harm_log_chance + morale_log_chance).sum(), suffered


def _fight_dispersed(battle: Battle, stages: Stages) -> _Fought:
    """Squads, vehicles, aircraft and ships."""
    seeing = for_both_sides(seeing_conditions, battle, stages.state)
    (just_found,) = stages.run(search, seeing)
    stages.run(choose_targets, seeing, just_found)

    inflicted, fire_log_chance = stages.run(fire, seeing)
    suffered = swap_sides(inflicted)
    stages.run_if_needed(update_tracks)
    if stages.has(launch):
        stages.run(launch, seeing)
        (arrivals,) = stages.run(fly_rounds)
        (suffered,) = stages.run(burst, suffered, arrivals, swap_sides(arrivals))
    if stages.has(strike_mines):
        (suffered,) = stages.run(strike_mines, suffered)
    stages.run(take_damage, suffered, inflicted)

    (morale_log_chance,) = stages.run(update_morale)
    stages.run_if_needed(pass_orders, suffered)
    stages.run_if_needed(run_errands)
    stages.run(move)
    stages.run_if_needed(run_sorties)
    stages.run_if_needed(work)
    stages.run_if_needed(break_down)
    stages.run_if_needed(resupply)
    stages.run_if_needed(reinforce)
    if stages.has(set_tiers):
        own_keys, enemy_keys = for_both_sides(survey, battle, stages.state, seeing)
        stages.run(set_tiers, suffered, own_keys, swap_sides(enemy_keys))
    if stages.has(aggregate):
        stages.run(aggregate, swap_sides(for_both_sides(remembered, battle, stages.state)))
    return suffered, fire_log_chance, morale_log_chance


def _fight_in_ranks(battle: Battle, stages: Stages) -> _Fought:
    """Soldiers in formation."""
    stages.state, from_shots = review(battle, stages.state)
    foes = for_both_sides(foe_of, battle, stages.state)
    dealt, strike_log_chance = stages.run(strike, foes)
    (strides,) = stages.run(steer, foes)
    (from_falls,) = stages.run(jostle, strides, collide(battle, stages.state, strides))
    (suffered,) = stages.run(bleed, swap_sides(dealt).plus(from_shots).plus(from_falls))
    stages.run(take_damage, suffered, swap_sides(suffered))

    (morale_log_chance,) = stages.run(update_morale)
    return suffered, strike_log_chance, morale_log_chance


@jax.jit
def advance(battle: Battle, state: State, until_s: ArrayLike) -> State:
    """Step until the clock reaches `until_s` from the battle's start, or the battle ends."""

    def goes_on(state: State) -> Array:
        return ~state.finished & (state.tick * battle.world.tick_ms < milliseconds(until_s))

    return lax.while_loop(goes_on, lambda state: step(battle, state), state)
