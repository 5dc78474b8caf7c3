"""Last-position elimination: the HDPA paper's AlgJu3, section V-F."""

from simulation.core.events import CONVERGED, STEP_DONE
from simulation.core.notes import Note, change, note
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import position
from simulation.learners.declaration import Learner
from simulation.learners.shared import flat


@rule
def tell(s: Record, nodes: Records, reward: int, trace: Record) -> int:
    flat.update_estimate(s, nodes, reward, trace)
    if not flat.is_learning(s, reward == 1, trace):
        return STEP_DONE
    last = flat.extreme_estimate(s, nodes, -1, True)
    before = nodes[last].p
    taken = min(before, flat.step_size(s))
    nodes[last].p -= taken
    s.eliminated += nodes[last].p == 0
    share = taken / (s.actions - s.eliminated)
    for action in range(s.actions):
        if nodes[action].p > 0:
            nodes[action].p += share
    note(trace, flat.OWN, flat.leaf(s, last), before, nodes[last].p, s.actions - s.eliminated)
    return flat.conclude(s, nodes, flat.likeliest(s, nodes), trace)


def _say(n: Note) -> str:
    fate = f"loses: {change(n.before, n.after)}" if n.after else "is eliminated for good"
    return f"Action {position(n.node)} has the lowest estimate, and {fate}. Still active: {n.active:.0f}."


LEARNER = Learner(
    name="lela",
    title="LELA (AlgJu3)",
    summary="Drops the worst action, again and again: very fast, but it cannot take one back.",
    source="Zhang, Wang and Zhou (2014)",
    parameters=(
        flat.resolution(suited=lambda case, values: case.rewarded_trials, cautious=lambda values: 200),
        flat.THRESHOLD,
    ),
    tell=tell,
    pseudocode=flat.pseudocode("if rewarded, the lowest active estimate loses Δ, shared by all active; at 0 it is out"),
    phases=flat.phases_updating_by(_say, ("before", "after", "active")),
    emits=CONVERGED,
    **{**flat.ESTIMATOR, "state": (*flat.STATE, ("eliminated", int))},
)
