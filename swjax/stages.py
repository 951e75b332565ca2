"""The stages of the tick, for a replacement to call. See `Battle.with_stage`."""

from swjax.engine.aggregation import aggregate
from swjax.engine.aviation import run_sorties
from swjax.engine.bursts import burst
from swjax.engine.damage import take_damage
from swjax.engine.endings import judge
from swjax.engine.errands import run_errands
from swjax.engine.fire import fire
from swjax.engine.headquarters import pass_orders
from swjax.engine.launching import launch
from swjax.engine.morale import update_morale
from swjax.engine.movement import move
from swjax.engine.projectiles import fly_rounds
from swjax.engine.ranks.drill import drill
from swjax.engine.ranks.foes import pick_foes
from swjax.engine.ranks.hail import take_hits
from swjax.engine.ranks.injury import bleed
from swjax.engine.ranks.jostling import jostle
from swjax.engine.ranks.lookout import look_out
from swjax.engine.ranks.melee import strike
from swjax.engine.ranks.shooting import shoot
from swjax.engine.ranks.steering import steer
from swjax.engine.search import search
from swjax.engine.sustainment import break_down, reinforce, resupply
from swjax.engine.targeting import choose_targets
from swjax.engine.tiers import set_tiers
from swjax.engine.tracks import update_tracks
from swjax.engine.works import strike_mines, work

__all__ = [
    "aggregate",
    "bleed",
    "break_down",
    "burst",
    "choose_targets",
    "drill",
    "fire",
    "fly_rounds",
    "jostle",
    "judge",
    "launch",
    "look_out",
    "move",
    "pass_orders",
    "pick_foes",
    "reinforce",
    "resupply",
    "run_errands",
    "run_sorties",
    "search",
    "set_tiers",
    "shoot",
    "steer",
    "strike",
    "strike_mines",
    "take_damage",
    "take_hits",
    "update_morale",
    "update_tracks",
    "work",
]
