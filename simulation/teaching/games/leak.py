"""Find the hidden point, as a leak in a buried pipe. The machine is HSSL."""

from simulation.core.generator import REWARDS_STREAM, uniforms
from simulation.core.key_names import native
from simulation.core.parameters import Values
from simulation.core.tree import ROOT, contains, leaf_holding, point_in
from simulation.run import Run
from simulation.teaching.games.game import Answer, Game, Move, Turn, Words

LENGTH = 1600
GRAIN = 10
"""The user asks at whole tens of metres, and the leak lies halfway between two."""
END_ZONE = 100
"""No leak is this near an end."""
DEPTH = 4
REACH = LENGTH // 2 ** (DEPTH + 1)
"""Half a leaf, so that a walker on the leak's leaf finds it."""
TRUTHFULNESS = 0.85
QUESTIONS = 30


def metres(point: float) -> str:
    return f"{point * LENGTH:,.0f} m"


def _side(answer: Answer) -> str:
    return "Right" if answer.is_yes else "Left"


class LeakGame(Game):
    budget = QUESTIONS
    lessons = ("01-searching-with-a-liar", "03-multilevel-jumps")
    words = Words(
        title="Find the leak",
        invitation="A hidden point, and answers that may be lies.",
        story=(
            f"A buried water pipe, {LENGTH:,} m long, is leaking, and you may dig only once. Listen at any spot, and "
            "your sensor says whether the leak is to the left or to the right. But traffic noise makes "
            f"{1 - TRUTHFULNESS:.0%} of its answers wrong: it is an oracle that sometimes lies."
        ),
        how_to_ask=native("Click on the pipe to listen there, or use ← → and Enter."),
        stop_asking="I am ready to dig",
        how_to_choose=f"Now click where you will dig. You find the leak if it is within {REACH} m.",
        machine_title="HSSL: Hierarchical Stochastic Searching on the Line",
        machine=(
            "Stochastic means that chance is involved. "
            "Each node of this tree is a stretch of the pipe. The root is all of it, and the two nodes under any "
            "node are its halves. The orange walker listens at both ends and the middle of its stretch. If the "
            "answers point into one half, it goes down there. If they point outside, it climbs back up."
        ),
        moral=(
            "Plain halving never recovers from one lie. A walker can, given time, since it climbs back up. It "
            "remembers nothing but its node. So it also follows a target that moves, and sooner if it jumps several "
            "levels at once. Finding a drug's dose, or the commit that made a test flaky, is the same kind of search."
        ),
    )

    def _document(self, seed: int) -> Values:
        places = (LENGTH - 2 * END_ZONE) // GRAIN
        place = int(uniforms(seed, REWARDS_STREAM, 1)[0] * places)
        return {
            "title": "HSSL looks for the leak",
            "about": "A node's number is the chance that a walker stands there.",
            "environment": {"kind": "line", "p": TRUTHFULNESS, "target": (END_ZONE + (place + 0.5) * GRAIN) / LENGTH},
            "learner": {"name": "hssl", "depth": DEPTH},
            "stop": {"queries": QUESTIONS},
            "view": {"speed": 1, "axis": "Pipe", "unit": "m", "between": [0, LENGTH]},
        }

    @property
    def target(self) -> float:
        return float(self.scenario.problem.truth()[0, 0])

    def _choice_of(self, run: Run) -> float:
        return run.estimate

    def _miss(self, turn: Turn) -> float:
        assert turn.choice is not None
        return abs(turn.choice - self.target)

    def has_found_it(self, turn: Turn) -> bool:
        return self._miss(turn) * LENGTH <= REACH

    def scores(self, turn: Turn) -> dict[str, str]:
        return {
            "Distance from the leak": metres(self._miss(turn)),
            "Questions asked": str(len(turn.answers)),
            "Lies heard": str(sum(answer.is_lie for answer in turn.answers)),
        }

    def say_answer(self, answer: Answer) -> str:
        return f"At {metres(answer.question)} the sensor says {_side(answer)}."

    def say_result(self) -> str:
        outcome = "You found it" if self.has_found_it(self.your_turn) else "You missed it"
        lies = sum(answer.is_lie for answer in self.answers)
        return (
            f"{outcome}: the leak is at {metres(self.target)}, and you dug {metres(self._miss(self.your_turn))} "
            f"from it. The sensor lied in {lies} of its {len(self.answers)} answers."
        )

    def holds_at(self, step: int) -> bool:
        """At the first climb."""
        climbs = (number for number, move in enumerate(self.moves, 1) if move.node < move.origin)
        return step == next(climbs, None)

    def say_move(self, move: Move) -> str:
        heard = ", ".join(f"{_side(each)} (a lie)" if each.is_lie else _side(each) for each in move.answers)
        return f"It hears {heard}. {self._say_why(move)}"

    def _say_why(self, move: Move) -> str:
        if move.node > move.origin:
            half = "right" if move.node & 1 else "left"
            stretch = f"{metres(point_in(move.node, 0))} to {metres(point_in(move.node, 1))}"
            return f"That points into the {half} half, so it goes down to the stretch from {stretch}."
        if move.node == move.origin == ROOT:
            return "That points outside the pipe, but there is nothing above the root, so it stays."
        if move.node == move.origin:
            return "That points inside its stretch. A leaf has no halves, so it stays."
        climb = "That does not fit a leak inside its stretch, so it climbs back up."
        if contains(move.origin, leaf_holding(self.target, DEPTH)):
            return f"{climb} This time a lie fooled it, but it can come down again."
        return f"{climb} That undoes a wrong turn, which an earlier lie caused."
