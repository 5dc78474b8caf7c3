"""What a tap on a node tells, for each shot. Only changes are kept."""

from collections.abc import Iterable

from gui.handout.coding import Json, Table
from gui.stage.facts import node_facts, node_title
from simulation.debugger.snapshot import Frame

Change = list[int | str]
"""A shot's number, the number of a list of names, and a value for each name."""


def node_key(lane: int, node: int) -> str:
    return f"{lane}-{node}"


class NodeValues:
    def __init__(self) -> None:
        self._names: Table[tuple[str, ...]] = Table()
        self._titles: dict[str, str] = {}
        self._changes: dict[str, list[Change]] = {}

    def add(self, shot: int, frame: Frame, lane: int, nodes: Iterable[int]) -> None:
        snapshot = frame.lanes[lane]
        owner = f"{frame.labels[lane]}: " if len(frame.lanes) > 1 else ""
        for node in nodes:
            key = node_key(lane, node)
            if key not in self._titles:
                self._titles[key] = owner + node_title(snapshot, node)
            facts = node_facts(snapshot, node)
            values: Change = [self._names.index(tuple(facts)), *facts.values()]
            changes = self._changes.setdefault(key, [])
            if not changes or changes[-1][1:] != values:
                changes.append([shot, *values])

    def as_json(self) -> Json:
        nodes = {key: {"title": title, "changes": self._changes[key]} for key, title in self._titles.items()}
        return {"names": self._names.entries(), "nodes": nodes}
