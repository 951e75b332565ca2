"""The stages of the tick, for a replacement to call. See `Battle.with_stage`."""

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
from swjax.engine.search import search
from swjax.engine.sustainment import break_down, reinforce, resupply
from swjax.engine.targeting import choose_targets
from swjax.engine.tracks import update_tracks
from swjax.engine.works import strike_mines, work

__all__ = [
    "break_down",
    "burst",
    "choose_targets",
    "fire",
    "fly_rounds",
    "judge",
    "launch",
    "move",
    "pass_orders",
    "reinforce",
    "resupply",
    "run_errands",
    "run_sorties",
    "search",
    "strike_mines",
    "take_damage",
    "update_morale",
    "update_tracks",
    "work",
]
