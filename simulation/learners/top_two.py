"""Top-two sampling, after EB-TCI of Jourdan et al. (2022): try the leader, or its most dangerous challenger."""

import math

from simulation.core.events import CONVERGED, PURSUED_CHANGED, STEP_DONE
from simulation.core.generator import coin, uniform
from simulation.core.notes import PROBABILITIES, Note, Phase, Role, note
from simulation.core.parameters import Parameter, Values
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import leaf_range, position
from simulation.learners.declaration import BEYOND, Learner
from simulation.learners.shared import flat
from simulation.learners.shared.grades import grade_of
from simulation.learners.shared.unasked import suppose_tried

LEAD, CHOOSE, TEST = range(flat.OWN, flat.OWN + 3)
BISECTIONS = 32


@rule
def kl(d: float, x: float) -> float:
    return (d * math.log(d / x) if d > 0 else 0.0) + ((1 - d) * math.log((1 - d) / (1 - x)) if d < 1 else 0.0)


@rule
def evidence(leader: Record, rival: Record, tolerance: float) -> float:
    """Z: the least, over x, of N_b kl(d_b, x) + N_j kl(d_j, x + ε). It is convex, so bisect on its slope."""
    low, high = max(rival.estimate - tolerance, 0.0), min(leader.estimate, 1 - tolerance)
    for _ in range(BISECTIONS):
        x = (low + high) / 2
        y = x + tolerance
        is_rising = leader.v * (x - leader.estimate) * y * (1 - y) + rival.v * (y - rival.estimate) * x * (1 - x) > 0
        low, high = (low, x) if is_rising else (x, high)
    x = (low + high) / 2
    return max(leader.v * kl(leader.estimate, x) + rival.v * kl(rival.estimate, x + tolerance), 0.0)


@rule
def refresh(s: Record, nodes: Records, action: int) -> None:
    """A stored Z is a lower bound, since a reward for the leader only raises it. It is made exact when it matters."""
    rival = nodes[action]
    if rival.exact_at != s.version:
        rival.z = evidence(nodes[s.leader], rival, s.tolerance)
        rival.exact_at = s.version


@rule
def challenger(s: Record, nodes: Records) -> int:
    """The action with the least Z + ln N."""
    if s.rival != s.leader:
        refresh(s, nodes, s.rival)
    least = nodes[s.rival].z + nodes[s.rival].log_v if s.rival != s.leader else math.inf
    ties = 0
    for action in range(s.actions):
        if action != s.leader and nodes[action].z + nodes[action].log_v <= least:
            refresh(s, nodes, action)
            cost = nodes[action].z + nodes[action].log_v
            if cost <= least:
                ties = ties + 1 if cost == least else 1
                if ties == 1 or uniform(s) * ties < 1:
                    s.rival = action
                    least = cost
    return s.rival


@rule
def ask(s: Record, nodes: Records, trace: Record) -> int:
    if s.trials < s.actions:
        return flat.next_in_turn(s, trace)
    s.tried = s.leader if coin(s) else challenger(s, nodes)
    note(trace, CHOOSE, flat.leaf(s, s.tried), s.tried == s.leader, nodes[s.tried].z)
    return s.tried


@rule
def tell(s: Record, nodes: Records, reward: int, trace: Record) -> int:
    flat.update_estimate(s, nodes, reward, trace)
    tried = nodes[s.tried]
    tried.log_v = math.log(tried.v)
    tried.z = 0.0
    tried.exact_at = -1
    if s.trials < s.actions:
        return STEP_DONE
    before = s.leader
    s.leader = flat.extreme_estimate(s, nodes, 1, False)
    if s.tried == before or s.leader != before:
        s.version += 1
        if s.leader != before or grade_of(s, reward) < 1:
            for action in range(s.actions):
                nodes[action].z = 0.0
    note(trace, LEAD, flat.leaf(s, s.leader), nodes[s.leader].estimate)
    events = STEP_DONE | flat.follow(s, s.leader)
    enough = math.log((1 + math.log(s.trials)) / s.risk)
    for offset in range(s.actions):
        action = (s.rival + offset) % s.actions  # the last challenger is the likeliest to fail
        if action != s.leader and nodes[action].z <= enough:
            refresh(s, nodes, action)
            if nodes[action].z <= enough:
                note(trace, TEST, flat.leaf(s, action), nodes[action].z, enough)
                return events
    note(trace, TEST, s.node, math.inf, enough)
    s.result = s.leader
    return events | CONVERGED


@rule
def share_of_trials(s: Record, nodes: Records, node: int) -> float:
    first, end = leaf_range(node, s.depth)
    total = 0.0
    for action in range(first, min(end, s.actions)):
        total += nodes[action].v if s.trials else 1.0
    return total / (s.trials if s.trials else s.actions)


def claim(values: Values) -> str:
    within = f"within {values['tolerance']:g} of the best" if values["tolerance"] else "the best"
    return f"It claims only that this action is {within}. Its risk of {values['risk']:g} is a heuristic, not a proof."


def _say_choice(n: Note) -> str:
    return f"A coin picks the {'leader' if n.is_leader else 'challenger'}, action {position(n.node)}."


def _say_test(n: Note) -> str:
    action = position(n.node)
    if n.evidence > n.enough:
        return f"The evidence against every other action exceeds {n.enough:.2f}: converged on action {action}."
    return f"Not converged: the evidence against action {action} is {n.evidence:.2f}, and {n.enough:.2f} is needed."


_SHARED = flat.phases(4, 5)
LEARNER = Learner(
    name="top-two",
    title="Top-two",
    problem="actions",
    family=BEYOND,
    summary="No rate to tune: it spends its trials on the two actions that are hardest to tell apart.",
    source="Not from the two publications. After Jourdan et al. (2022)",
    parameters=(
        Parameter(
            "risk",
            "Risk",
            0.01,
            "The chance of error aimed for: a heuristic, not a proof.",
            above_low=True,
            below_high=True,
        ),
        Parameter(
            "tolerance", "Tolerance", 0.005, "The result need only be this close to the best.", high=0.5, symbol="ε"
        ),
    ),
    state=(*flat.STATE, ("leader", int), ("rival", int), ("version", int)),
    node=(*flat.NODE, ("log_v", float), ("z", float), ("exact_at", int)),
    per_action=True,
    shape="vector",
    visits_every_action=True,
    ask=ask,
    tell=tell,
    suppose=suppose_tried,
    probability=share_of_trials,
    probability_label="share of trials",
    details=flat.details,
    pseudocode=(
        "toss a coin: the leader, or the rival with the least Z + ln(trials), where Z is the evidence against it",
        "try it (at first: each action once)",
        "its estimate d ← rewards / trials",
        "the best estimate leads",
        "stop if every Z exceeds ln((1 + ln step) / risk)",
    ),
    answer_line=2,
    phases={
        flat.IN_TURN: _SHARED[flat.IN_TURN],
        flat.ESTIMATE: Phase(
            3,
            _SHARED[flat.ESTIMATE].say,
            Role.UPDATE,
            (*_SHARED[flat.ESTIMATE].reveals, *PROBABILITIES),
            numbers=("rewards", "trials"),
        ),
        CHOOSE: Phase(1, _say_choice, Role.SAMPLE, numbers=("is_leader", "evidence")),
        LEAD: Phase(
            4,
            lambda n: f"Action {position(n.node)} leads, with the estimate {n.estimate:.4f}.",
            Role.PURSUE,
            numbers=("estimate",),
        ),
        TEST: Phase(5, _say_test, numbers=("evidence", "enough")),
    },
    emits=PURSUED_CHANGED | CONVERGED,
    claim=claim,
)
