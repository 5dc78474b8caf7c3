"""Find the best of eight actions, as radio channels. The machine is HDPA."""

from types import SimpleNamespace
from typing import cast

import numpy as np

from simulation.core.generator import REWARDS_STREAM, uniforms
from simulation.core.parameters import Values
from simulation.core.tree import Floats, position
from simulation.engine.by_problem import judge
from simulation.engine.machine import Outcome
from simulation.run import Run
from simulation.teaching.games.game import Answer, Game, Move, Turn, Words

CHANCES = (0.15, 0.2, 0.25, 0.3, 0.35, 0.45, 0.55, 0.85)
"""Each round shuffles them."""
TRIES = 40
DELTA = 0.05
"""Large, since the round is so short."""


def channel(action: float) -> str:
    return f"channel {int(action) + 1}"


def arrivals(turn: Turn) -> int:
    return sum(answer.is_yes for answer in turn.answers)


class ChannelGame(Game):
    budget = TRIES
    lessons = ("05-pursuit",)
    words = Words(
        title="Find the best channel",
        invitation="Eight actions, each with a hidden chance.",
        story=(
            "A rescue team's radio has eight channels, and each loses a different share of its messages. The only "
            "way to learn about a channel is to use it. Each channel is an action, and a message that arrives is a "
            "reward. Get as many through as you can, and find the best channel."
        ),
        how_to_ask="Click a channel to send a message, or press 1 to 8.",
        stop_asking="I know the best one",
        how_to_choose="Now click the channel that you think is best.",
        machine_title="HDPA: the Hierarchical Discrete Pursuit Automaton",
        machine=(
            "Each node of this tree is a group of channels. The root is all eight, and the two nodes under any node "
            "are its halves. HDPA goes down by chance, more often along thick edges, and tries the channel that it "
            "reaches. After each reward, it thickens the path to the channel with the best estimate. That is pursuit."
        ),
        moral=(
            "Each try of a poor action is a loss, but without such tries you may never find the best. HDPA shifts "
            "from trying to using by small steps. With smaller steps and more tries it is wrong far less often, and "
            "its tree works for thousands of actions. Choosing a headline or a treatment is the same kind of problem."
        ),
    )

    def _document(self, seed: int) -> Values:
        order = np.argsort(uniforms(seed, REWARDS_STREAM, len(CHANCES)))
        return {
            "title": "HDPA looks for the best channel",
            "about": "A node's number is the chance that it is tried next.",
            "environment": {"kind": "actions", "rewards": [CHANCES[at] for at in order]},
            "learner": {"name": "hdpa", "delta": DELTA},
            "stop": {"steps": TRIES, "on_convergence": False},
            "view": {"speed": 2, "axis": "channel", "unit": "Messages that arrive"},
        }

    @property
    def chances(self) -> Floats:
        return self.scenario.problem.truth()[0]

    @property
    def best(self) -> int:
        return int(self.chances.argmax())

    def _choice_of(self, run: Run) -> int | None:
        outcome = cast(Outcome, SimpleNamespace())
        judge(run.machine, outcome)
        return outcome.action - 1 if outcome.action else None

    def has_found_it(self, turn: Turn) -> bool:
        return turn.choice == self.best

    def scores(self, turn: Turn) -> dict[str, str]:
        choice = "undecided" if turn.choice is None else channel(turn.choice)
        return {"Choice": choice, "Messages that arrived": f"{arrivals(turn)} of {len(turn.answers)}"}

    def say_answer(self, answer: Answer) -> str:
        return f"The message on {channel(answer.question)} {'arrived' if answer.is_yes else 'was lost'}."

    def say_result(self) -> str:
        outcome = "You found it" if self.has_found_it(self.your_turn) else "You missed it"
        return (
            f"{outcome}: the best is {channel(self.best)}, where {self.chances[self.best]:.0%} of messages arrive. "
            f"You got {arrivals(self.your_turn)} of {len(self.answers)} through."
        )

    def holds_at(self, step: int) -> bool:
        """At the first reward."""
        rewarded = (number for number, move in enumerate(self.moves, 1) if move.answers[0].is_yes)
        return step == next(rewarded, None)

    def say_move(self, move: Move) -> str:
        (answer,) = move.answers
        if not answer.is_yes:
            return f"{self.say_answer(answer)} Its estimate falls, and no edge changes."
        return f"{self.say_answer(answer)} HDPA pursues {channel(position(move.node) - 1)}, whose estimate is best."

    def say_other_seeds(self) -> str:
        if self.wants_other_seeds:
            return super().say_other_seeds()
        mean = np.mean([arrivals(turn) for turn in self.other_turns])
        return f"{super().say_other_seeds()} On average it got {mean:.0f} messages through."
