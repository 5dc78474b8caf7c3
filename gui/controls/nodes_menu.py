"""The View menu's choice of what a walker's nodes show."""

from functools import partial

from PySide6.QtGui import QActionGroup

from gui.controls.commands import Commands
from gui.state.view_state import ViewState
from simulation.debugger.crowds.others import Nodes

CHOICES = {
    Nodes.CROWD: ("Nodes show the crowd", "1"),
    Nodes.TIME: ("Nodes show the share of time", "2"),
    Nodes.LIMIT: ("Nodes show the long-run limit", "3"),
}


def add_node_choices(commands: Commands, state: ViewState) -> None:
    group = QActionGroup(state)
    commands.separate("View")
    for nodes, (text, key) in CHOICES.items():
        action = commands.add("View", f"nodes_{nodes.value}", text, partial(state.set_nodes, nodes), key)
        action.setCheckable(True)
        action.setChecked(nodes is state.nodes)
        group.addAction(action)
    state.nodes_changed.connect(lambda: commands[f"nodes_{state.nodes.value}"].setChecked(True))
