"""HDPA with one line changed: the pursued path gains less at each level further down."""

from dataclasses import replace

from simulation.kit import HDPA, ROOT, STEP_DONE, Record, Records, level, note, pursuit, rule


@rule
def tell(s: Record, nodes: Records, reward: int, trace: Record) -> int:
    pursuit.update_estimates(s, nodes, reward, trace)
    if not reward:
        note(trace, pursuit.INACTION, s.leaf)
        return STEP_DONE
    node = ROOT
    for _ in range(s.depth):
        node = pursuit.better_child(s, nodes, node)
        # Probabilities are held in parts of pursuit.ONE, and s.gain is Δ in those parts. HDPA adds s.gain whole.
        raised = nodes[node].p + s.gain / level(node)
        pursuit.set_probability(nodes, node, min(raised, pursuit.ONE), trace)
    return STEP_DONE | pursuit.conclude(s, nodes, node, trace)


LEARNER = replace(
    HDPA,
    name="tapered-hdpa",
    title="Tapered HDPA",
    summary="Sure of the half before it is sure of the action.",
    tell=tell,
    pseudocode=pursuit.pseudocode("p ← min(p + Δ / level, 1)"),
    phases=pursuit.phases("Δ / level"),
)
