"""The stages of the tick, in order, for a replacement to call. See `Battle.with_stage`."""

from swjax.engine.damage import take_damage
from swjax.engine.endings import judge
from swjax.engine.fire import fire
from swjax.engine.morale import update_morale
from swjax.engine.movement import move
from swjax.engine.search import search
from swjax.engine.targeting import choose_targets

__all__ = ["choose_targets", "fire", "judge", "move", "search", "take_damage", "update_morale"]
