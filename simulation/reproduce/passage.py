"""How long a walker takes to reach its target's leaf, solved exactly."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from simulation.chains.chain import Chain
from simulation.environments.environment import Environment


class Passage(NamedTuple):
    steps: float
    queries: float


def mean_passage(chain: Chain, leaf: int, environment: Environment) -> Passage:
    """From the start until the walker first stands on the leaf, which it must be able to reach from everywhere."""
    ending, continuing = chain.by_query(environment)
    away = np.flatnonzero(chain.nodes != leaf)
    moves = (ending + continuing)[away][:, away]
    # A query costs one query, and one step if it ends one.
    costs = np.column_stack([ending.sum(axis=1)[away], np.ones(len(away))])
    steps, queries = spsolve((sparse.eye_array(len(away)) - moves).tocsc(), costs)[0]
    return Passage(float(steps), float(queries))
