"""Records the runs of one hand-out, so that together they keep to its size."""

from gui.handout.coding import Json
from gui.handout.packing import packed
from gui.handout.plan import Plan, plan
from gui.handout.recorder import Recorder
from gui.handout.stretch import Stretch
from simulation.core.errors import InputError
from simulation.core.work import Work, at_progress, between
from simulation.debugger.outlook.results import Outlook
from simulation.debugger.outlook.survey import Survey

BYTES = 1_750_000
"""For all the runs. The words, the charts and the player take the rest of 2 MB. Homework may take more."""
FEWEST_BYTES = 30_000
"""For one run, however many there are."""
BYTES_A_PICTURE = 2000
"""A first guess, for one learner."""
MOST_PICTURES = 800
FEWEST_PICTURES = 12
FIRST_TRY = 0.9
"""Its share of the progress. A run that comes out too large is recorded again."""


class Reels:
    def __init__(self, shares: float) -> None:
        """Each run has a share of the room. What one leaves goes to those after it."""
        self.blocks: dict[str, str] = {}
        self.thinned = 0
        """How many runs lack steps."""
        self._shares = shares
        self._room = float(BYTES)
        self._count = 0

    def add(self, stretch: Stretch, share: float = 1) -> Work[Json]:
        """Returns how the player finds it. A lesser run, with a share below 1, goes without other seeds' band."""
        room = max(self._room * share / self._shares, FEWEST_BYTES)
        lanes = 2 if stretch.recording.other else len(stretch.recording.scenario.entrants)
        pictures = min(max(int(room / BYTES_A_PICTURE / lanes**0.7), FEWEST_PICTURES), MOST_PICTURES)
        outlook, lacking = yield from at_progress(_outlook_of(stretch), 0)
        done = 0.0
        while True:
            planned = yield from at_progress(plan(stretch, pictures), done)
            recording = Recorder(stretch, outlook, has_bands=share >= 1).record(planned)
            later = done + FIRST_TRY * (1 - done)
            parts = yield from between(recording, done, later)
            done = later
            blocks = {}
            for name, part in parts.items():
                blocks[f"{name}-{self._count}"] = yield from at_progress(packed(part), done)
            size = sum(map(len, blocks.values()))
            if size <= room or stretch.is_homework or pictures == FEWEST_PICTURES or room == FEWEST_BYTES:
                break
            pictures = max(int(0.92 * pictures * room / size), FEWEST_PICTURES)
        self.blocks.update(blocks)
        self.thinned += planned.complete_to is not None
        # What homework takes beyond its share is not taken from the other runs.
        self._room -= min(size, self._room * share / self._shares) if stretch.is_homework else size
        self._shares -= share
        self._count += 1
        return {"id": self._count - 1, "notes": list(filter(None, [_say_thinned(stretch, planned), lacking]))}


def _say_thinned(stretch: Stretch, planned: Plan) -> str:
    if planned.complete_to is None:
        return "To keep the file small, only some steps show phase by phase." if planned.lacks_phases else ""
    unit = "query" if stretch.recording.scenario.is_race else "step"
    return (
        f"This run is thinned to keep the file small. After {unit} {planned.complete_to:,} it shows only some steps, "
        "and few of them phase by phase."
    )


def _outlook_of(stretch: Stretch) -> Work[tuple[Outlook | None, str]]:
    """Or why there is none. It is made from the truth."""
    recording = stretch.recording
    if not stretch.shows_outlook or stretch.hides_truth:
        return None, ""
    survey = Survey(recording.scenario, recording.focus)
    last = stretch.end.moment
    if stretch.end.phase is not None:  # the outlook after that step would tell how it ends
        session = recording.session()
        yield from session.seek(last)
        last = session.lane.previous
    try:
        return (yield from survey.work_out(last, recording.interventions)), ""
    except InputError as error:
        return None, str(error)
