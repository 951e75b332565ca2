"""A 64-bit hash of a state, which ignores padding, slot order, side order and the tally."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jaxtyping import UInt32

from swjax.engine.battle import Battle
from swjax.engine.ranks.tables import Bodies
from swjax.engine.state import Purpose, State, Units
from swjax.engine.system_state import Traces
from swjax.engine.viewpoint import Viewpoint, for_both_sides
from swjax.kernels.draws import Dice, Word
from swjax.kernels.tables import take

_OPTIONAL = [field.name for field in dataclasses.fields(Units) if field.default is None]


def fingerprint(battle: Battle, state: State) -> str | list[str]:
    """The hash of a state as 16 hex digits, or a list of them for a batch over seeds."""
    if state.tick.ndim == 0:
        return to_hex(np.asarray(fingerprint_words(battle, state))[None])[0]
    return to_hex(np.asarray(jax.vmap(fingerprint_words, (None, 0))(battle, state)))


def to_hex(words: UInt32[np.ndarray, "run 2"]) -> list[str]:
    """Fingerprints as text."""
    return [f"{high:08x}{low:08x}" for high, low in words.tolist()]


@jax.jit
def fingerprint_words(battle: Battle, state: State) -> UInt32[Array, "2"]:
    """The hash of a state as two words."""
    with jax.enable_x64(False):
        high, low = for_both_sides(_side_words, battle, state)
        spell = jnp.uint32(0) if state.sky is None else state.sky.changes.astype(jnp.uint32)
        return jnp.stack(_absorb((high.sum(), low.sum() + spell), [state.tick, state.ending]))


def _side_words(view: Viewpoint) -> tuple[Word, Word]:
    """Hash each real unit, and each contact with a real enemy, and add the hashes up."""
    roster, enemy_roster, units = view.force.roster, view.enemy_force.roster, view.side.units
    own_name, enemy_name = (
        Dice(view.clock.seed, 0, each.id).word(Purpose.FINGERPRINT)
        for each in (roster, enemy_roster)
    )

    def named(slot: Array) -> Array:
        return jnp.where(slot < 0, slot.astype(jnp.uint32), take(enemy_name, jnp.maximum(slot, 0)))

    portable = units.replace(
        killer=named(units.killer),
        sighting=named(units.sighting),
        target=named(units.target),
        surface=(),  # follows from the position, and is numbered by the scenario's list of areas
        rounds=_combined(units.rounds),
        loaded_ms=_combined(units.loaded_ms) + _optional_word(units, named),
        **dict.fromkeys(_OPTIONAL),
    )
    picture, tracks = view.side.contacts, view.side.tracks
    picture = picture.replace(x=picture.x.astype(jnp.uint32) + _combined(jax.tree.leaves(tracks)))
    own, known = jax.tree.leaves(portable), jax.tree.leaves(picture)
    hashes = (
        (roster.real, _absorb((own_name, roster.id.group_hash), own)),
        (enemy_roster.real, _absorb((enemy_name, enemy_roster.id.group_hash), known)),
    )
    high, low = (
        sum(jnp.where(real, words[lane], 0).sum() for real, words in hashes) for lane in (0, 1)
    )
    return jnp.asarray(high) + _traces_word(view.side.traces), jnp.asarray(low)


def _combined(columns: Sequence[Any], salt: int = 0) -> Word:
    """A sum to which zeros add nothing, such as empty loads and the state of idle systems."""
    total: Word = jnp.uint32(0)
    for index, column in enumerate(columns, start=64 * salt + 1):
        total += jnp.asarray(column).astype(jnp.uint32) * jnp.uint32(
            pow(0x9E3779B1, index, 1 << 32)
        )
    return total


def _optional_word(units: Units, named: Callable[[Array], Word]) -> Word:
    """Orders in transit and the state of a walk show soon enough in the other columns."""
    mission, errand, stores = units.mission, units.errand, units.stores
    parts = (
        units.received,
        mission and mission.replace(target=named(mission.target) + 1),
        units.sortie,
        errand and errand.replace(quarry=named(errand.quarry) + 1),
        stores and stores.kg,
        units.stalled_until_ms,
        units.dug_ms,
    )
    words = (_combined(jax.tree.leaves(part), salt) for salt, part in enumerate(parts, start=1))
    return functools.reduce(jnp.add, words, _body_word(units.body))


def _body_word(body: Bodies | None) -> Word:
    """A frame shows in its men's stations, and a shot's mark and kind in where it falls."""
    if body is None:
        return _combined([])
    portable = body.replace(shots=body.shots and body.shots.replace(ammunition=(), mark=()))
    return _combined(jax.tree.leaves(portable), salt=16)


def _traces_word(traces: Traces) -> Word:
    """Whatever lanes, screens and obstacles they stand in."""
    total: Word = jnp.uint32(0)
    if (rounds := traces.rounds) is not None:
        columns = [rounds.fine_x, rounds.fine_y, rounds.aim_x, rounds.aim_y, rounds.ends_ms]
        total += jnp.where(rounds.flying, _absorb((rounds.word, rounds.word), columns)[0], 0).sum()
    return total + _combined(
        [0 if each is None else each.sum() for each in (traces.smoke_m2, traces.work_man_s)]
    )


def _absorb(words: tuple[Word, Word], columns: list[Array]) -> tuple[Word, Word]:
    """Mix columns into two words. Each step is one-to-one, so a changed value changes the hash."""
    high, low = words
    for column in (*columns, jnp.uint32(0), jnp.uint32(0)):
        high = (high ^ column.astype(jnp.uint32)) * jnp.uint32(0x85EBCA6B)
        high, low = low + (high ^ (high >> 15)), high
    return high, low
