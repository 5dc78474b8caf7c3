"""The fields of a page that shows a run."""

from PySide6.QtCore import Signal

from gui import widgets
from gui.editor.rows import Rows, Ticks, number_reader, read_node
from gui.plots.series import KINDS as PLOTS
from gui.widgets.fields import caption
from simulation import Scenario
from simulation.core.parameters import Values
from simulation.debugger.breakpoints import BOUND, KINDS, possible_kinds
from simulation.debugger.crowds.others import Nodes
from simulation.scenario import SEED, SPEED
from simulation.teaching.drafting.runs import Run
from simulation.teaching.episode import possible_sliders

AT_A_STEP = "at"
A_NODE = "node"
ROOT_NODE = [0, 1]
PLACES = {
    "walker": "The walker",
    "target": "The target",
    "sampled": "The action just tried",
    "pursued": "The pursued action",
    "best": "The best action",
    "root": "The root",
}
NODES = {
    Nodes.CROWD.value: "The crowd",
    Nodes.TIME.value: "The share of time",
    Nodes.LIMIT.value: "The long-run limit",
}
WHOLE = number_reader(SEED)


def solo_of(table: Values, scenario: Scenario) -> Scenario:
    solos = dict(enumerate(scenario.solos(), 1))
    focus = table.get("focus")
    return solos.get(focus if isinstance(focus, int) else 1, solos[1])


class ScenarioRows(Rows):
    """What a run and an experiment share."""

    moment_asked = Signal(str)
    """What the moment on show is to give: the page's `scenario`, its `start`, or its `until`."""

    def add_scenario(self) -> None:
        use = widgets.button("Use the one on show", lambda: self.moment_asked.emit("scenario"))
        self.add("scenario", "Scenario", widgets.label(), use)
        self.add("seed", "Seed", self.line(self.typing(("seed",), WHOLE)), tip=SEED.help)

    def show_scenario(self, run: Run, scenario: Scenario | None) -> None:
        self.fields["scenario"].setText(scenario.heading if scenario else "")
        self.put("seed", run.seed)
        self.fields["seed"].setPlaceholderText(str(scenario.seed) if scenario else "")


class RunRows(ScenarioRows):
    def __init__(self) -> None:
        super().__init__()
        self._table: Values = {}
        self.add_scenario()
        start, end = (
            widgets.button("Use this moment", lambda key=key: self.moment_asked.emit(key))  # type: ignore[misc]
            for key in ("start", "until")
        )
        self.add("start", "Starts at", self.line(self.typing(("start",), WHOLE), "0"), start, "A step, or a query.")
        self.add("until", "Ends", self.menu(self._choose_end), end)
        self.add("step", "Step", self.line(self.typing(("until",), lambda text: WHOLE(text) or text or 0)))
        self.add("phase", "Phases", self.line(self.typing(("phase",), WHOLE), "all"), tip="Of the last step.")
        node = self.line(lambda text: self._set_event("node", read_node(text)), "level, place")
        self.add("until.node", "Node", node, self.picker(("until", "node")))
        self.add("value", "Value", self.line(lambda text: self._set_event("value", number_reader(BOUND)(text))))
        self.add("times", "Times", self.line(lambda text: self._set_event("times", WHOLE(text)), "1"))
        self.add("speed", "Speed", self.line(self.typing(("speed",), number_reader(SPEED))), tip=SPEED.help)
        self.add("focus", "About", self.menu(lambda place: self.choosing(("focus",), 1)(int(place))))
        remove = widgets.button("Remove", lambda: self.changed.emit({("interventions",): None}, False))
        self.add("interventions", "What ifs", widgets.label(), remove)
        self.add("point", "Point at", self.menu(self._choose_point), self.picker(("point",)))
        self.add("point.node", "Node", self.line(self.typing(("point",), read_node), "level, place"))
        self.add("say", "Label", self.line(self.typing(("say",)), "here"))
        self.add("nodes", "Nodes show", self.menu(self.choosing(("nodes",), Nodes.CROWD.value)))
        self.add("plot", "Plot", self.menu(self.choosing(("plot",))), tip="The one that shows while presenting.")
        self.add("hide_truth", "", self.tick("Hide the truth", ("hide_truth",)))
        self.add("outlook", "", self.tick("Show the outlook", ("outlook",)))
        sliders = Ticks(self)
        sliders.chosen.connect(self.choosing(("sliders",)))
        self.add("sliders", "Sliders", sliders, tip="What the reader may drag.")

    @property
    def _event(self) -> Values:
        until = self._table.get("until")
        return until if isinstance(until, dict) else {"on": until} if isinstance(until, str) else {}

    def _set_event(self, key: str, value: object) -> None:
        self.changed.emit({("until", "on"): self._event.get("on"), ("until", key): value}, True)

    def _choose_end(self, name: str) -> None:
        if name == self._end_name:
            return
        until: object = name or None
        if name == AT_A_STEP:
            start = self._table.get("start")
            until = (start if isinstance(start, int) else 0) + 1
        elif name in KINDS and (KINDS[name].takes_node or KINDS[name].takes_value):
            node = {"node": self._event.get("node", ROOT_NODE)} if KINDS[name].takes_node else {}
            until = {"on": name, **node, **({"value": 0.5} if KINDS[name].takes_value else {})}
        self.changed.emit({("until",): until, ("phase",): None}, False)

    @property
    def _end_name(self) -> str:
        name = self._event.get("on")
        if isinstance(name, str) and (name in KINDS or isinstance(self._table["until"], dict)):
            return name
        return AT_A_STEP if "until" in self._table else ""

    def _choose_point(self, place: str) -> None:
        if place != A_NODE:
            self.choosing(("point",))(place)
        elif not isinstance(self._table.get("point"), list):
            self.choosing(("point",))(ROOT_NODE)

    def show_page(self, table: Values, run: Run, scenario: Scenario | None) -> None:
        self._table = table
        solo = solo_of(table, scenario) if scenario else None
        self.show_scenario(run, scenario)
        self.put("start", table.get("start"))
        self._show_end(solo)
        self.put("speed", run.speed)
        self.fields["speed"].setPlaceholderText(f"{scenario.speed:g}" if scenario else "")
        learners = {str(place): label for place, label in enumerate(scenario.labels() if scenario else (), 1)}
        self.put("focus", table.get("focus", 1), learners, is_shown=len(learners) > 1 or "focus" in table)
        changes = table.get("interventions")
        self.fields["interventions"].setText(str(len(changes)) if isinstance(changes, list) else "")
        self.show_row("interventions", bool(changes))
        self._show_point(solo)
        self.put("nodes", table.get("nodes", Nodes.CROWD.value), NODES, is_shown=not solo or not solo.problem.count)
        plots = {name: PLOTS[name].title for name in (solo.problem.plots if solo else ())}
        self.put("plot", table.get("plot", next(iter(plots), "")), plots)
        self.put("hide_truth", table.get("hide_truth"))
        self.put("outlook", table.get("outlook"))
        self.put("sliders", table.get("sliders"), _sliders(solo) if solo else {})

    def _show_end(self, solo: Scenario | None) -> None:
        name = self._end_name
        kinds = [each for each in (possible_kinds(solo) if solo else ()) if each != "step"]
        events = {each: "On " + KINDS[each].label.format(node="a node", value="a value") for each in kinds}
        self.put("until", name, {"": "Where it starts", AT_A_STEP: "At a step", **events})
        kind = KINDS.get(name)
        self.put("step", self._table.get("until") if name == AT_A_STEP else None, is_shown=name == AT_A_STEP)
        self.put("phase", self._table.get("phase"))
        self.put("until.node", self._event.get("node"), is_shown=bool(kind and kind.takes_node))
        self.put("value", self._event.get("value"), is_shown=bool(kind and kind.takes_value))
        self.put("times", self._event.get("times"), is_shown=bool(kind))

    def _show_point(self, solo: Scenario | None) -> None:
        point = self._table.get("point")
        is_node = point is not None and not (isinstance(point, str) and point in PLACES)
        places = {name: PLACES[name] for name in (solo.problem.places if solo else ())}
        self.put("point", A_NODE if is_node else point or "", {"": "Nothing", **places, A_NODE: "A node"})
        self.put("point.node", point if is_node else None, is_shown=is_node)
        self.put("say", self._table.get("say"), is_shown=point is not None)


def _sliders(solo: Scenario) -> dict[str, str]:
    names = possible_sliders(solo)
    parameters = (*solo.learner.parameters, *solo.environment.changeable)
    return {each.name: caption(each) for each in parameters if each.name in names}
