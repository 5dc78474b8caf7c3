"""The yardstick: HDPA and HCPA transcribed plainly, with float arrays, numpy's generator and nothing cached."""

import numba
import numpy as np


@numba.njit(cache=True, nogil=True)
def plain_pursuit(rewards, rate, discrete, threshold, steps):
    leaves = len(rewards)
    p = np.full(2 * leaves, 0.5)
    estimate = np.full(2 * leaves, 0.5)
    u, v = np.ones(leaves), np.full(leaves, 2.0)
    for step in range(steps):
        node = 1
        while node < leaves:
            node = 2 * node if np.random.random() < p[2 * node] else 2 * node + 1
        action = node - leaves
        rewarded = np.random.random() < rewards[action]
        u[action] += rewarded
        v[action] += 1
        estimate[node] = u[action] / v[action]
        while node > 1:
            node //= 2
            estimate[node] = max(estimate[2 * node], estimate[2 * node + 1])
        if rewarded:
            while node < leaves:
                left, right = estimate[2 * node], estimate[2 * node + 1]
                node = 2 * node + (np.random.random() < 0.5 if left == right else right > left)
                p[node] = min(p[node] + rate, 1.0) if discrete else p[node] + rate * (1 - p[node])
                p[node ^ 1] = 1 - p[node]
            node = 1
            while node < leaves and max(p[2 * node], p[2 * node + 1]) >= threshold:
                node = 2 * node + (p[2 * node + 1] > p[2 * node])
            if node >= leaves:
                return step + 1
    return steps
