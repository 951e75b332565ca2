"""What it means for a study to be whole."""

import pandas as pd
import xarray as xr

import swjax

QUIET = {"chunk": 16, "progress": False}


def assert_whole(folder, undisturbed):
    """Every run is there once, as other readers see it, and is that of the undisturbed study."""
    rows = pd.read_parquet(folder)
    keys = [key for key in ("point", "seed") if key in rows]
    assert rows.sort_values(keys).fingerprint.tolist() == list(undisturbed.fingerprint.values.flat)
    opened = swjax.open_runs(folder)
    timeless = {key: opened.attrs[key] for key in opened.attrs if not _is_effort(key)}
    assert timeless == {k: v for k, v in undisturbed.attrs.items() if not _is_effort(k)}
    xr.testing.assert_identical(opened.drop_attrs(deep=False), undisturbed.drop_attrs(deep=False))


def _is_effort(key):
    return key in ("backend", "device", "chunk", "compile_s", "run_s") or key.startswith("tick_")


def contents(folder):
    return {p.name: p.read_bytes() for p in folder.iterdir() if not p.name.startswith(".")}
