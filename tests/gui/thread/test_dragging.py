from types import SimpleNamespace

from gui.thread import worker as worker_module
from gui.thread.worker import Task, Worker
from simulation import load
from simulation.debugger.recording import Recording


def test_a_run_keeps_its_speed_though_a_change_is_always_waiting(qapp, monkeypatch):
    clock = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(worker_module, "time", SimpleNamespace(perf_counter=lambda: clock.seconds))
    frames = []
    worker = Worker()
    worker.framed.connect(lambda serial, frame, *rest: frames.append(frame))
    worker.open(1, Recording(load("jumps-chase")), print)
    worker._work()
    worker.speed = 200
    worker.set_direction(1, 1)
    for _ in range(125):
        clock.seconds += 1 / 125
        worker.drawn.set()
        worker.add(Task(lambda session: session.intervene("target", 0.3, continues=True), pauses=False))
        worker._work()
    assert 199 <= frames[-1].now <= 201


def test_a_drag_leaves_slow_play_at_its_phase(ui):
    ui.open("jumps-chase", 43)
    ui.window.state.set_speed(1e-6)
    ui.press("Space")
    ui.wait(lambda: ui.frame.lane.phase == 0)
    ui.bench.stage.dragged.emit("target", 0.3, 0, False)
    ui.settle()
    assert (ui.frame.now, ui.frame.lane.phase, len(ui.frame.interventions)) == (44, 0, 1)
