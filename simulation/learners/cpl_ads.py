"""Continuous point location with adaptive d-ary search, reconstructed from the outline in the thesis, 3.3.2."""

from simulation.core import parameters
from simulation.core.events import CONVERGED, STEP_DONE
from simulation.core.generator import uniform
from simulation.core.notation import point_text, side
from simulation.core.notes import PROBABILITIES, Note, Phase, Role, change, note
from simulation.core.rules import Record, Records, rule
from simulation.core.tree import ROOT, level, point_in
from simulation.learners.declaration import Learner, Span
from simulation.learners.la_hssl import reinforced

PICK, LEARN, VERDICT, KEEP, REPEAT = range(1, 6)
RIGHT, INSIDE, LEFT = 0, 1, 2  # in the order in which the pieces should say them


def start(s: Record, nodes: Records) -> None:
    s.width = 1.0
    s.right = 0.5


@rule
def ask(s: Record, nodes: Records, trace: Record) -> float:
    s.sampled = int(uniform(s) < s.right)
    note(trace, PICK, s.node, s.piece, s.sampled, s.right)
    return s.low + (s.piece + (s.sampled + uniform(s)) / 2) * s.width / s.parts


@rule
def keep_pieces(s: Record, trace: Record) -> None:
    first = s.rights
    kept = 1
    if s.said_inside == 0 and s.rights > 0:
        first = s.rights - 1
        kept = 1 if s.rights == s.parts else 2
    s.low += first * s.width / s.parts
    s.width *= kept / s.parts
    s.estimate = s.low + s.width / 2
    s.node = (1 << s.depth) + int(s.estimate * (1 << s.depth))
    while s.node > ROOT and s.width * (1 << level(s.node)) > 1:
        s.node >>= 1
    note(trace, KEEP, s.node, s.low, s.low + s.width)


@rule
def tell(s: Record, nodes: Records, answer: int, trace: Record) -> int:
    before = s.right
    s.right = reinforced(s, s.right, s.sampled, answer)
    note(trace, LEARN, s.node, before, s.right)
    s.asked += 1
    if s.asked < s.epoch:
        return STEP_DONE
    verdict = RIGHT if s.right >= s.threshold else LEFT if 1 - s.right >= s.threshold else INSIDE
    note(trace, VERDICT, s.node, s.piece, verdict)
    s.is_garbled |= verdict < s.last_verdict or (verdict == INSIDE and s.said_inside == 1)
    s.rights += verdict == RIGHT
    s.said_inside |= verdict == INSIDE
    s.last_verdict = verdict
    s.asked = 0
    s.right = 0.5
    s.piece += 1
    if s.piece < s.parts:
        return STEP_DONE
    leaf_width = 1 / (1 << s.depth)
    if s.is_garbled:
        note(trace, REPEAT, s.node)
    elif s.width > leaf_width:
        keep_pieces(s, trace)
    s.piece = s.rights = s.said_inside = s.is_garbled = s.last_verdict = 0
    return STEP_DONE | (CONVERGED if s.width <= leaf_width else 0)


@rule
def share_kept(s: Record, nodes: Records, node: int) -> float:
    return min(max(min(point_in(node, 1.0), s.low + s.width) - max(point_in(node, 0.0), s.low), 0.0) / s.width, 1.0)


def pieces(s: Record) -> list[Span]:
    edges = [s.low + s.width * at / s.parts for at in range(s.parts + 1)]
    at_work = f"piece {s.piece + 1}: P(R) {s.right:.2f}, query {s.asked} of {s.epoch}"
    return [(edges[at], edges[at + 1], at_work if at == s.piece else "") for at in range(s.parts)]


def _say_keep(n: Note) -> str:
    low, high = (point_text(end, level(n.node)) for end in (n.low, n.high))
    return f"It keeps [{low}, {high}), and gives up the rest for good."


LEARNER = Learner(
    name="cpl-ads",
    title="CPL-AdS",
    problem="line",
    family="Pruning search",
    summary="Cuts away most of the line after each epoch. It cannot follow a target that moves.",
    source="Oommen, Raghunath and Kuipers (2006), as outlined in Shahbazi (2012); the details are a reconstruction",
    parameters=(
        parameters.depth(10),
        parameters.count("parts", "Parts", 3, "How many pieces the interval is cut into.", 3, 64),
        parameters.count("epoch", "Epoch", 100, "Queries for each piece before it gives its verdict."),
        parameters.rate("a", "a", 0.1, "What an automaton's half gains when the answer points the same way."),
        parameters.threshold(0.8, "A piece says Left or Right if that probability has reached this."),
    ),
    state=(
        *((name, float) for name in ("low", "width", "right")),
        *((name, int) for name in ("piece", "asked", "sampled", "rights", "said_inside", "last_verdict", "is_garbled")),
    ),
    start=start,
    ask=ask,
    tell=tell,
    spans=pieces,
    probability=share_kept,
    probability_label="share of the kept interval",
    pseudocode=(
        "this piece's automaton picks a half",
        "ask about a random point in that half",
        "if the answer points that way, the half gains",
        "after its epoch the piece says Left, Inside or Right",
        "after all pieces, keep where Right turns to Left",
    ),
    answer_line=2,
    phases={
        PICK: Phase(
            1,
            lambda n: f"Piece {n.piece + 1:.0f}'s automaton, with P(R) = {n.right:.4f}, picks its {side(n.half)} half.",
            numbers=("piece", "half", "right"),
        ),
        LEARN: Phase(
            3,
            lambda n: (
                f"P(R) stays {n.before:.4f}." if n.before == n.after else f"P(R) goes {change(n.before, n.after)}."
            ),
            numbers=("before", "after"),
        ),
        VERDICT: Phase(
            4,
            lambda n: f"Its epoch is over: piece {n.piece + 1:.0f} says {('Right', 'Inside', 'Left')[int(n.verdict)]}.",
            numbers=("piece", "verdict"),
        ),
        KEEP: Phase(5, _say_keep, Role.UPDATE, PROBABILITIES, numbers=("low", "high")),
        REPEAT: Phase(5, lambda n: "The pieces contradict each other, so the epoch is repeated."),
    },
    emits=CONVERGED,
    claim=lambda values: f"The interval that it kept is no wider than 2^-{values['depth']}.",
)
