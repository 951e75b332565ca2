"""Saving a state in mid-battle, with its battle, and opening it again."""

import json
import os
import warnings
import zipfile
import zlib
from pathlib import Path
from typing import Any

import jax
import numpy as np

from swjax.engine.battle import Battle
from swjax.engine.rules import Rules
from swjax.engine.start import init
from swjax.engine.state import State
from swjax.engine.tick import RULES_VERSION
from swjax.ensemble.storage import check_writable, replacing
from swjax.scenario.branching import arrays_by_place, filled_from
from swjax.scenario.errors import InputError
from swjax.scenario.recipes import recipe_of, source_from
from swjax.scenario.source import source_of

# Raise this when a file changes its meaning, and teach `open_checkpoint` the older form.
FORMAT_VERSION = 1


def save_checkpoint(
    battle: Battle, state: State, path: str | os.PathLike[str], *, overwrite: bool = False
) -> None:
    """Write a state, or a batch of them over seeds, as a NumPy .npz file with no pickle in it."""
    path = Path(path)
    check_writable(path, overwrite=overwrite)
    opening, state = init(battle, 0), jax.device_get(state)
    if not _is_like(opening, state) or (state.origin != int(opening.origin)).any():
        raise InputError("this state comes of another battle; save it with the one that made it")
    about = recipe_of(source_of(battle), editable=True) | {"format_version": FORMAT_VERSION}
    text = np.frombuffer(json.dumps(about).encode(), np.uint8)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, about=text, **arrays_by_place(state))


def open_checkpoint(
    path: str | os.PathLike[str], rules: Rules | None = None
) -> tuple[Battle, State]:
    """The battle and the state that `save_checkpoint` wrote, ready for `step` or `advance`.

    A checkpoint holds no code. If the battle had your own stages or commanders, pass their `rules`.
    """
    try:
        with Path(path).open("rb") as file:
            stored: dict[str, Any] = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
        about = json.loads(stored.pop("about").tobytes())
        is_later, rules_version = about["format_version"] > FORMAT_VERSION, about["rules_version"]
    except FileNotFoundError:
        raise InputError(f"{path}: no such file; check the path") from None
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path}: is not a whole checkpoint ({error!r})") from None
    if is_later:
        raise InputError(f"{path}: was saved by a later swjax; upgrade to open it")
    battle = source_from(about, rules).build_with({})
    opening = init(battle, 0)
    state = filled_from(stored, opening)
    if stored.keys() != arrays_by_place(opening).keys() or not _is_like(opening, state):
        raise InputError(f"{path}: its state does not fit its battle")
    if rules_version != RULES_VERSION:
        warnings.warn(
            f"{path} was saved under rules version {rules_version}, and will go on differently"
            f" under version {RULES_VERSION}",
            stacklevel=2,
        )
    on_device: State = jax.device_put(state)
    return battle, on_device


def _is_like(opening: State, state: State) -> bool:
    if arrays_by_place(opening).keys() != arrays_by_place(state).keys():
        return False
    pairs = zip(jax.tree.leaves(opening), jax.tree.leaves(state), strict=True)
    return all((b.shape, b.dtype) == ((*state.tick.shape, *a.shape), a.dtype) for a, b in pairs)
