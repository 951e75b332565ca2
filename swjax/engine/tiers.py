"""Stage: units change their level of detail, under the thrash guard and the budget."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.engine import budget, endings, exposure, survey
from swjax.engine.battle import NONE
from swjax.engine.detail_tables import Count, Detail, Duty, Tier, Workload
from swjax.engine.effects import Effects
from swjax.engine.state import LEVEL, Side, kept
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.fusion import settled

BySlot = Int32[Array, " slot"]
Flags = Bool[Array, " slot"]

_THRASH_MS = 60_000  # a third change of tier within this time is thrashing
_MOST_DOUBLINGS = 8
_STILL_UNDER_FIRE = LEVEL >> 4


def set_tiers(view: Viewpoint, suffered: Effects, own_keys: BySlot, enemy_keys: BySlot) -> Side:
    """Promotion is at once, and demotion waits. The keys are of each side's `survey`."""
    view = lax.stop_gradient(view)  # no draw here is scored
    units, clock, switches = view.side.units, view.clock, view.world.switches
    before, opening = kept(units.detail), view.clock.tick == 0
    surveyed = jnp.where(survey.is_due(view), jnp.minimum(own_keys, enemy_keys), before.surveyed)
    held = settled(_is_in_combat(view, suffered) | view.own().role(view.force).pinned)
    warranted = jnp.where(held | before.alerted, int(Tier.ACTIVE), surveyed >> survey.TIER_SHIFT)

    calm_ticks = jnp.where(warranted > before.tier, before.calm_ticks + 1, 0)
    waits = (calm_ticks > 0) & (calm_ticks < switches.hysteresis_ticks << before.doublings)
    tier = settled(jnp.where(waits & ~opening, before.tier, warranted))
    wants_in = units.present & (tier == Tier.ACTIVE)
    ruling = budget.rule(view, wants_in, held, surveyed)
    tier = jnp.where(ruling.refused, int(Tier.NEARBY), tier)

    flips = settled(units.present & (tier != before.tier) & ~opening)
    last_ms, earlier_ms = before.flipped_ms
    widens = flips & (clock.now_ms - earlier_ms < _THRASH_MS) & (before.doublings < _MOST_DOUBLINGS)
    detail = Detail(
        tier=tier,
        surveyed=surveyed,
        alerted=jnp.zeros_like(flips),
        calm_ticks=jnp.where(tier == before.tier, calm_ticks, 0),
        doublings=before.doublings + widens,
        flipped_ms=(jnp.where(flips, clock.now_ms, last_ms), jnp.where(flips, last_ms, earlier_ms)),
    )
    workload = _workload(view, tier, flips, widens, ruling)
    return view.with_units(detail=detail).replace(workload=workload)


def _is_in_combat(view: Viewpoint, suffered: Effects) -> Flags:
    units, harm = view.side.units, suffered.harm
    hurt = harm.men + harm.mobility_hits + harm.firepower_hits > 0
    engaged = (units.target != NONE) | exposure.is_flashing(view.world, view.clock, units)
    if units.mission is not None:
        engaged |= units.mission.target != NONE
    return engaged | hurt | suffered.under_fire | (units.suppression > _STILL_UNDER_FIRE)


def samples_to_come(view: Viewpoint) -> Bool[Array, " sample"]:
    """The first sample is of the opening tick, as there are no tiers before it."""
    return endings.samples_to_come(view) | (view.clock.tick == 0)


def _workload(
    view: Viewpoint, tier: BySlot, flips: Flags, widens: Flags, ruling: budget.Ruling
) -> Workload:
    present, so_far = view.side.units.present, kept(view.side.workload).counts
    by_tier = [(present & (tier == each)).sum() for each in Tier]
    headroom = view.world.switches.active_budget - by_tier[Tier.ACTIVE]
    steps = [flips.sum(), widens.sum(), *ruling.shed[: Duty.PROTECTED], headroom <= 0, headroom < 0]
    counts = [
        *by_tier,
        so_far[Count.AGGREGATED, -1],
        jnp.minimum(headroom, so_far[Count.HEADROOM, -1]),
        *(so_far[Count.FLIPS + at, -1] + each for at, each in enumerate(steps)),
    ]
    return Workload(
        saturated_ms=jnp.where(
            headroom <= 0, kept(view.side.workload).saturated_ms + view.world.tick_ms, 0
        ),
        counts=jnp.where(samples_to_come(view)[None], jnp.stack(counts)[:, None], so_far),
    )
