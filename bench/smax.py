"""Time the world step of JaxMARL's SMAX, with no observations: `python bench/smax.py UNITS`."""

import json
import sys
import time

import jax
from jaxmarl.environments.smax import SMAX


def rate(units, seeds):
    """Unit-ticks a second, each unit moving or attacking at random; the best of two runs."""
    env = SMAX(num_allies=units // 2, num_enemies=units // 2)
    env.get_obs, env.get_world_state = (lambda _: {}), (lambda _: 0)  # slow even to trace
    ticks = max(4, 2**26 // (units * units * seeds))

    def simulate(key):
        def tick(state, key):
            """The body of the loop in `step_env_no_decode`."""
            state = env._world_step(key, state, actions)
            state = env._update_dead_agents(env._kill_agents_touching_walls(state))
            return env._push_units_away(state), None

        moves = jax.random.uniform(key, (units, 2), minval=-1)
        actions = moves, jax.random.randint(key, (units,), 0, env.num_movement_actions + units // 2)
        return jax.lax.scan(tick, env.reset(key)[1], jax.random.split(key, ticks))[0]

    run, keys = jax.jit(jax.vmap(simulate)), jax.random.split(jax.random.key(0), seeds)
    seconds = []
    for _ in range(3):
        start_s = time.perf_counter()
        jax.block_until_ready(run(keys))
        seconds.append(time.perf_counter() - start_s)
    return units * seeds * ticks / min(seconds[1:])


if __name__ == "__main__":
    units = int(sys.argv[1])
    slots = [2**16, 2**20] if jax.default_backend() == "gpu" else [2**10, 2**13]
    batches = {max(1, min(each // units, 2**28 // units**2)) for each in slots}
    print(json.dumps({"unit_ticks_per_s": max(rate(units, seeds) for seeds in batches)}))
