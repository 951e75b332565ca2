import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swjax.kernels import bits, grid, pairwise
from swjax.kernels.scoring import visit_scoring
from swjax.kernels.tables import take
from swjax.kernels.worklist import Update

SLOTS = grid.MOST_SLOTS_UNSORTED + 2 * grid.TILE


def count_each(_shared, _own, other, _distance2):
    return [other]


def pass_odd(_shared, own, other, _distance2):
    return (own + other) % 2 == 1


def confirm_thirds(_inputs, own, other, _wanted):
    key = jnp.where((own + other) % 3 == 0, own * SLOTS + other, grid.NO_KEY)
    return [key], [key]


@jax.jit
def through_the_grid(own, other, reach, present, sorted_by, culling):
    slots = jnp.arange(SLOTS)
    bins = grid.bin_by_cell(*sorted_by, jnp.where(present, 0, 7))
    others = grid.crowd_of(*other, present, slots)
    pairs = grid.pair_up(grid.Crowd(*own, reach, slots), bins, others, bins, culling)
    (total,) = pairwise.reduce_pairs(pairs, count_each, (), "add")
    (of_own,), (of_other,) = pairwise.sift_pairs(pairs, pass_odd, (), confirm_thirds, ())
    return total, of_own, of_other


def all_pairs(own, other, reach, present):
    distance2 = ((own[:, :, None].astype(int) - other[:, None]) ** 2).sum(0)
    near = (distance2 <= reach[:, None].astype(int) ** 2) & (reach[:, None] >= 0) & present
    i, j = np.indices(near.shape)
    keys = np.where(near & ((i + j) % 6 == 3), i * SLOTS + j, grid.NO_KEY)
    return (near * j).sum(1), keys.min(1), keys.min(0)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 2**32),
    extent=st.sampled_from([0, 12, 2000, grid.MAX_COORDINATE]),
    reaches=st.lists(
        st.sampled_from([grid.ABSENT, 0, 5, 300, 9000, grid.UNLIMITED_REACH]), min_size=1
    ),
    share_present=st.sampled_from([0, 0.02, 1]),
    stale=st.booleans(),
    culling=st.booleans(),
)
def test_the_grid_finds_what_all_pairs_do(seed, extent, reaches, share_present, stale, culling):
    """An extent of 0 puts everyone in one cell, and one of 12 puts many at exactly 5 steps."""
    random = np.random.default_rng(seed)
    own, other, elsewhere = random.integers(0, extent + 1, (3, 2, SLOTS), np.int32)
    own[:, 0], other[:, 0] = 0, extent
    reach, present = random.choice(np.int32(reaches), SLOTS), random.random(SLOTS) < share_present
    found = through_the_grid(own, other, reach, present, elsewhere if stale else own, culling)
    np.testing.assert_array_equal(found, all_pairs(own, other, reach, present))


def test_culling_skips_distant_tiles():
    x, y = np.random.default_rng(0).integers(0, 30_000, (2, 4096), np.int32)
    bins, crowd = grid.bin_by_cell(x, y, 0 * x), grid.Crowd(x, y, x * 0 + 500, ())
    assert grid.pair_up(crowd, bins, crowd, bins, np.True_).tile_pairs() < 0.1 * 128**2
    assert grid.pair_up(crowd, bins, crowd, bins, np.False_).tile_pairs() == 128**2
    few = crowd.replace(reach=np.where(np.arange(4096) % 64, grid.ABSENT, 500))
    assert grid.pair_up(few, bins, crowd, bins, np.False_).tile_pairs() == 2 * 128


def test_blocks_of_tiles_find_the_same_pairs_of_tiles(monkeypatch):
    random = np.random.default_rng(3)
    crowds = []
    for tiles in (300, 70):
        x, y = random.integers(0, 30_000, (2, tiles * grid.TILE), np.int32)
        reach = random.choice(np.int32([grid.ABSENT, 100, 900]), x.size)
        crowds += [grid.Crowd(x, y, reach, ()), grid.bin_by_cell(x, y, 0 * x)]
    in_blocks = jax.jit(lambda: grid.pair_up(*crowds, np.True_).near)()
    monkeypatch.setattr(grid, "MOST_TILES_UNBLOCKED", 1000)
    np.testing.assert_array_equal(
        in_blocks, jax.jit(lambda: grid.pair_up(*crowds, np.True_).near)()
    )
    assert 0 < bits.unpack(in_blocks).mean() < 0.1


def test_the_curve_leads_from_each_cell_to_a_neighbour():
    x, y = np.indices((16, 16), np.int32).reshape(2, -1) << 11
    order = grid.bin_by_cell(x, y, 0 * x).order
    assert (abs(np.diff(x[order])) + abs(np.diff(y[order])) == 1 << 11).all()


@pytest.mark.parametrize("size", [3, 65, 5000])
def test_running_totals(size):
    counts = np.random.default_rng(size).integers(0, 33, size, np.int32)
    np.testing.assert_array_equal(jax.jit(bits.running_totals)(counts), np.cumsum(counts))


@pytest.mark.parametrize("share", [0.01, 0.5, 1])
def test_locating_set_bits(share):
    mask = np.random.default_rng(1).random(1000) < share
    word, bit = bits.locate(bits.build_index(bits.pack(mask)), jnp.arange(mask.sum()))
    np.testing.assert_array_equal(32 * word + bit, np.flatnonzero(mask))


def count_and_score(inputs, item):
    values, factor = inputs
    return Update(item.index, item.index), factor * take(values, item.index) ** 2


def test_work_lists_batch_and_differentiate_like_a_mask():
    def listed(flags, values, factor):
        counts, total = visit_scoring(flags, count_and_score, (values, factor), jnp.full(500, -1))
        return total, counts

    def masked(flags, values, factor):
        return jnp.where(flags, factor * values**2, 0).sum(), jnp.where(flags, jnp.arange(500), -1)

    def through(function):
        def weighted(*arguments):
            totals, counts = jax.vmap(jax.vmap(function, (0, None, 0)), (0, 1, None))(*arguments)
            return (totals * jnp.arange(12.0).reshape(3, 4)).sum(), counts

        return jax.tree.leaves(jax.jit(jax.value_and_grad(weighted, (1, 2), has_aux=True))(*inputs))

    random = np.random.default_rng(2)
    inputs = random.random((3, 4, 500)) < 0.3, random.random((500, 3), "f4"), random.random(4, "f4")
    for found, expected in zip(through(listed), through(masked), strict=True):
        np.testing.assert_allclose(found, expected, rtol=1e-4)
