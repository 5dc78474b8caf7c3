"""Experiments, the debugger's answers, agents, hand-outs and marking: through each interface, at two sizes.

Times are the processor's, of all threads and children together, so other work on the machine matters little.
"""

import json
import os
import random
import tempfile
from functools import partial
from unittest.mock import patch

import simulation
from gui.handout.writing import write_handout
from simulation import Agent, Lab, Scenario, warmup
from simulation.core.work import finish
from simulation.debugger.recording import Recording
from simulation.experiments.figures import write_figure
from simulation.experiments.plots import sweep_charts
from simulation.teaching.homework import digest_of, questions_of, variant_for
from simulation.teaching.lesson import load_lesson
from simulation.teaching.marking import mark
from tests.benchmarks.features import Interfaces
from tests.benchmarks.timing import row, shown
from tests.benchmarks.window import wait, window_on

COLUMNS = ("Feature, in processor time", "Python", "Command line", "Window")
LESSON = """
format = 2
title = "A quiz"
[[pages]]
title = "Which way?"
text = "Watch it."
scenario = { environment = { p = 0.77, target = 0.613 }, learner = { name = "hssl", depth = 5 } }
until = 12
question = { answer = "next" }
"""


def processor_seconds(action):
    began = sum(os.times()[:4])
    action()
    return sum(os.times()[:4]) - began


def until(condition):
    """It looks seldom, since looking takes processor time too."""
    for _ in range(20_000):
        if condition():
            return
        wait(0.02)
    raise TimeoutError


def on_actions(delta=0.004):
    environment = {"rewards": "random", "actions": 11, "rewards_seed": 23}
    return Scenario.parse({"environment": environment, "learner": {"name": "hdpa", "delta": delta}, "seed": 17})


def on_line(name="hssl", steps=300):
    environment = {"p": 0.79, "targets": [0.613, 0.271], "switch_every": 170}
    return Scenario.parse({"environment": environment, "learner": {"name": name, "depth": 9}, "stop": {"steps": steps}})


class MoreInterfaces(Interfaces):
    def report(self, what, *actions):
        row(what, *(shown(processor_seconds(action)) if action else "–" for action in actions), heading=COLUMNS)

    def on_page(self, scenario, title, **values):
        self.open(scenario)
        self.window.commands["experiments"].setChecked(True)
        page = self.window.page_switch.page
        page.tab_bar.setCurrentIndex([tab.title for tab in page.tabs].index(title))
        page.tab.form.set_values(values)
        page.go.click()
        until(lambda: not page.working)
        assert page.tab.result is not None, page.complaint.text()
        page.repaint()
        self.window.state.show_run()

    def crowd(self, name, step):
        case = on_line(name, step)

        def in_window():
            self.open(case, step)
            until(lambda: self.window.simulator.frame.is_complete)

        self.report(
            f"The crowd of `{name}` at step {step:,}",
            partial(simulation.crowd, case, step),
            partial(self.command, "render", self.saved(case), "--step", step, "-o", self.folder / "crowd.png"),
            in_window,
        )

    def outlook(self, title, case, steps):
        def in_window():
            switch = self.window.commands["outlook"]
            self.open(case, steps)
            switch.setChecked(True)
            until(lambda: (found := self.window.state.outlook) and (found.complete_to or 0) >= steps)
            switch.setChecked(False)

        self.report(
            f"The outlook of {steps:,} steps, {title}",
            partial(simulation.explain, case, steps=steps),
            partial(self.command, "explain", self.saved(case), "--steps", steps),
            in_window,
        )

    def other_future(self, step):
        self.open(on_line(steps=step), step)

        def in_window():
            for name in ("other_future", "first_difference"):
                self.window.commands[name].trigger()
                self.settle()
            assert self.window.simulator.frame.other

        self.report(f"The other future and its first difference, at step {step:,}", None, None, in_window)

    def guarantees(self, delta):
        case = on_actions(delta)
        self.report(
            f"Guarantees, 11 actions, Δ = {delta:g}",
            partial(simulation.check_guarantees, case),
            None,
            partial(self.on_page, case, "Guarantees"),
        )

    def sweep(self, runs):
        case = on_line()
        figure = self.folder / "sweep.pdf"

        def in_python():
            grid = simulation.sweep(Lab(), case, {"p": [0.7, 0.8, 0.9]}, runs, rivals=["hssl-jumps"])
            write_figure(figure, sweep_charts(grid, grid.usual_measures()), case.as_document())

        words = ("--vary", "p=0.7,0.8,0.9", "--rival", "hssl-jumps", "--runs", runs, "-o", figure)

        def in_window():
            self.on_page(case, "Sweep", first="p", first_values="0.7, 0.8, 0.9", rivals="hssl-jumps", runs=runs)
            page = self.window.page_switch.page
            with patch("gui.experiments.page.ask_where_to_save", return_value=figure):
                page.ask_export_figure()
            until(lambda: not page.working)

        command = partial(self.command, "sweep", self.saved(case), *words)
        self.report(f"A sweep of two learners and its figure, {runs:,} runs a cell", in_python, command, in_window)

    def tune(self, runs):
        case = on_actions()
        self.report(
            f"Tuning to 95%, {runs:,} runs",
            partial(simulation.tune, Lab(), case, runs, 0.95),
            partial(self.command, "tune", self.saved(case), "--runs", runs, "--accuracy", 0.95),
            partial(self.on_page, case, "Tune", runs=runs, accuracy=0.95),
        )

    def agent(self, answers):
        agent = Agent(learner="hssl", depth=9)
        luck = random.Random(5)
        for _ in range(answers):
            agent.tell((agent.ask() < 0.613) ^ (luck.random() < 0.21))
        path = self.folder / "agent.toml"
        agent.save(path)
        self.report(
            f"Open an agent with {answers:,} answers",
            partial(Agent.load, path),
            partial(self.command, "trace", path, "--from", agent.steps - 1, "--steps", 1),
            lambda: (self.window.file_menu.open(path), self.settle()),
        )

    def work_in_window(self, control, work):
        done = []
        control.work.start(work, done.append)
        until(lambda: not control.work.is_busy)
        assert done

    def handout(self, steps):
        recording = Recording(on_line(steps=steps))
        path = self.folder / "run.html"
        self.report(
            f"A hand-out of {steps:,} steps",
            lambda: finish(write_handout(recording, path)),
            partial(self.command, "handout", self.saved(recording.scenario), "-o", path),
            lambda: self.work_in_window(self.window.sharing, write_handout(recording, path)),
        )

    def quiz(self):
        path = self.folder / "quiz.toml"
        path.write_text(LESSON)
        return load_lesson(path), path

    def homework(self, variants):
        lesson, source = self.quiz()
        path = self.folder / "homework.html"
        self.report(
            f"Homework in {variants} variants",
            lambda: finish(write_handout(lesson, path, variants)),
            partial(self.command, "handout", source, "--variants", variants, "-o", path),
            lambda: self.work_in_window(self.window.sharing, write_handout(lesson, path, variants)),
        )

    def marking(self, students, variants=20):
        lesson, source = self.quiz()
        folder = self.folder / f"class-of-{students}"
        folder.mkdir()
        common = {"treewalk": "answers", "lesson": digest_of(lesson), "title": lesson.title, "variants": variants}
        for name in map(str, range(students)):
            own = {"student": name, "variant": variant_for(name, variants), "saved": "2030-01-01T00:00:00Z"}
            answers = [1] * len(questions_of(lesson))
            (folder / f"{name}.json").write_text(json.dumps({**common, **own, "answers": answers}))
        self.report(
            f"Marking {students} students",
            lambda: finish(mark(lesson, folder)),
            partial(self.command, "mark", source, folder, "-o", self.folder / "marks.csv"),
            lambda: self.work_in_window(self.window.homework_marker, mark(lesson, folder)),
        )


def more_features():
    for case in (on_actions(), on_line(), on_line("hssl-jumps"), on_line("la-hssl")):
        for purpose in warmup.PURPOSES:
            warmup.warm(case.pairing, purpose)
    with window_on(on_line()) as window, tempfile.TemporaryDirectory() as folder:
        window.commands["outlook"].setChecked(False)
        each = MoreInterfaces(window, folder)
        for times in (1, 10):
            each.crowd("hssl", 300 * times)
            each.crowd("la-hssl", 300 * times)
            each.outlook("exact", on_line(steps=200 * times), 200 * times)
            each.outlook("from seeds", on_actions(0.02 / times), 50 * times)
            each.other_future(10_000 * times)
            each.guarantees(0.02 / times)
            each.sweep(200 * times)
            each.tune(200 * times)
            each.agent(3000 * times)
            each.handout(20 * times)
            each.homework(2 * times)
            each.marking(80 * times)
