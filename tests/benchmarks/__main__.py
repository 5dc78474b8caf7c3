"""python -m tests.benchmarks [SECTION ...] prints Markdown tables. Compare only figures from one run."""

import gc
import os
import sys

from tests.benchmarks import (
    agent,
    cold_cache,
    comparing,
    crowd,
    dragging,
    drawing,
    environments,
    features,
    handouts,
    intervening,
    large_files,
    learners,
    more_features,
    outlook,
    stepping,
    window,
)
from tests.benchmarks.further_learners import further_automata, step_search

SECTIONS = {
    section.__name__: section
    for section in (
        *(stepping.stepping, stepping.history, stepping.ensembles, drawing.drawing, window.window, window.race),
        stepping.breaking_in_rules,
        dragging.dragging,
        intervening.intervening,
        *(features.start, features.features, learners.learners, learners.comparisons),
        agent.agent,
        *(step_search, further_automata),
        *(comparing.measures, comparing.leagues),
        cold_cache.cold_cache,
        crowd.crowds,
        outlook.outlook,
        environments.environments,
        handouts.handouts,
        large_files.large_files,
        more_features.more_features,
    )
}
ON_REQUEST = {"endurance": window.endurance}

if __name__ == "__main__":
    gc.set_threshold(100_000)  # as in the program
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for name in sys.argv[1:] or SECTIONS:
        (SECTIONS | ON_REQUEST)[name]()
