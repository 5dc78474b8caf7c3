"""What an agent is made from."""

from dataclasses import dataclass, replace
from typing import Any

from simulation.agent import sharp_change
from simulation.agent.on_actions import ActionsStudy
from simulation.agent.on_line import LineStudy
from simulation.agent.study import Study
from simulation.core.errors import unknown
from simulation.core.parameters import Parameter, Values, check_table
from simulation.learners import LEARNERS
from simulation.scenario import Scenario

HONEST = Parameter("honest", "Honest", True, "Answers are true more often than not.", bool)
STUDIES: dict[str, type[Study]] = {"actions": ActionsStudy, "line": LineStudy}


@dataclass(frozen=True, eq=False)
class Settings:
    scenario: Scenario
    """Its environment is never asked, and its truth means nothing."""
    is_honest: bool

    @classmethod
    def check(
        cls, learner: str, actions: Any, between: Any, seed: int, honest: bool, parameters: Values
    ) -> tuple["Settings", Study]:
        if learner not in LEARNERS:
            raise unknown("learner", learner, LEARNERS, "If it is your own, load its file first.")
        declared = LEARNERS[learner]
        study = STUDIES[declared.problem](learner, actions, between)
        # Every value is filled in here, so that no rate is chosen to suit an environment that is never asked.
        careful = sharp_change.DEFAULTS if declared.learns_both_rates else {}
        given = {**declared.for_fixed_problem, **careful, **parameters}
        values = check_table(given, declared.parameters, learner, actions=len(study.actions))
        document = {"environment": study.placeholder, "learner": {"name": learner, **values}, "seed": seed}
        return cls(replace(Scenario.parse(document), axis=study.axis), HONEST.check(honest)), study

    def as_table(self, study: Study) -> Values:
        scenario = self.scenario
        head = {"learner": scenario.learner.name, "seed": scenario.seed, "honest": self.is_honest}
        return {**head, **study.as_table(), "parameters": scenario.values}
