"""A bundled lesson's pages, played to their ends, for the tests of what they claim."""

from dataclasses import replace

import numpy as np
import pytest

from simulation import Run
from simulation.core.work import finish
from simulation.debugger.crowds.others import Nodes
from simulation.debugger.frame_maker import FrameMaker
from simulation.debugger.outlook.whole_run import outlook_of
from simulation.scenario import Stop
from simulation.teaching.course import work_out
from simulation.teaching.lesson import load_lesson


class Played:
    def __init__(self, page, lab):
        self.page = page.episode
        self.lab = lab
        self.session = session = page.episode.recording.session()
        course = finish(work_out(page))
        self.key = course.posed and course.posed.key
        finish(course.end.reach(session))
        self.frame = FrameMaker(session, Nodes.TIME).take([np.arange(1, 64)] * 4)
        self.now, self.lanes, self.lane = session.now, self.frame.lanes, self.frame.lane
        self.errors = [abs(lane.estimate - lane.truth.target) for lane in self.lanes]
        self.mean_errors = [lane.recent[-1]["error_sum"] / lane.queries for lane in self.lanes]

    def goals(self, seeds=250, **changes):
        """When the page's event comes, on other seeds."""
        page = replace(self.page, **changes)
        goals = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("simulation.debugger.replay.BUDGET", 0)  # checkpoints would take most of the time
            for seed in range(100, 100 + seeds):
                goals.append(finish(replace(page, scenario=page.scenario.with_seed(seed)).go_to_its_end()).now)
        return np.array(goals)

    def ensembles(self, runs=300, converging=False, **values):
        """Of each learner, up to the page's end or to convergence."""
        scenario = self.page.scenario
        limit = (None, self.now) if scenario.is_race else (self.now, None)
        stop = Stop(None, 10**7, True) if converging else Stop(*limit, False)
        return [
            self.lab.ensemble(replace(solo, stop=stop).with_values(**values), runs, curve=True)
            for solo in scenario.solos()
        ]

    def usual_errors(self, runs=300):
        return [ensemble.statistics()["error_mean"] for ensemble in self.ensembles(runs)]

    def final_errors(self):
        return [np.abs(each.outcomes["estimate"] - self.lane.truth.target) for each in self.ensembles()]

    def share_on_target(self):
        return self.session.lane.run.read(np.array([target_leaf(self.lane.scenario)]))["value"][0]

    def outlook(self):
        """At each step, up to the page's end."""
        return finish(outlook_of(self.page.recording, steps=self.now)).chances

    def run_through(self, lane=0):
        """A run of one learner, after each of its steps up to the page's end."""
        run = Run(self.page.scenario.solos()[lane])
        while run.step < self.lanes[lane].step:
            run.advance()
            yield run


def target_leaf(scenario):
    leaves = 2**scenario.depth
    return leaves + int(scenario.problem.targets[0] * leaves)


def play(name, lab):
    """For each page: its run, the means in each chart of its experiment, or the right choice on a page of words."""
    return [_play_page(page, lab) for page in load_lesson(name).pages]


def _play_page(page, lab):
    if page.episode:
        return Played(page, lab)
    if page.experiment:
        return [chart.series[0].y.value for chart in page.experiment.run(lab).charts]
    return page.question and page.question.choices[page.question.right - 1]
