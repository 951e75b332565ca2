"""A side's picture of the enemy: contacts persist, go stale, and are shared after a delay."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool

from swjax.engine import crew, exposure
from swjax.engine.battle import LONG_AGO_MS, milliseconds
from swjax.engine.state import Contacts
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.tables import select, take

ByEnemy = Bool[Array, " slot"]


def remembered(view: Viewpoint, *slots: Array) -> ByEnemy:
    """Contacts that someone on the side has seen lately enough."""
    age_ms = view.clock.now_ms - take(view.side.contacts.seen_ms, *slots)
    return age_ms <= milliseconds(view.world.model.contacts.stale_s)


def shared(view: Viewpoint) -> ByEnemy:
    """Contacts that the whole side knows of."""
    return remembered(view) & (view.side.contacts.shared_ms <= view.clock.now_ms)


def note_sightings(view: Viewpoint, seen: ByEnemy) -> Contacts:
    """Enter the enemies just seen in the picture, and strike out those seen to be finished."""
    contacts, enemy, now_ms = view.side.contacts, view.enemy(), view.clock.now_ms
    reported_ms = now_ms + crew.report_delay_ms(view)
    fresh = Contacts(
        x=enemy.state.x,
        y=enemy.state.y,
        firing=exposure.is_flashing(view.world, view.clock, enemy.state),
        seen_ms=jnp.where(enemy.state.present, now_ms, LONG_AGO_MS),
        shared_ms=jnp.where(remembered(view), contacts.shared_ms, reported_ms),
    )
    return select(seen, fresh, contacts)
