"""A thread of its own for the work on other seeds, so that neither the run nor the window waits for it."""

import threading
import time
from collections.abc import Callable, Sequence

from simulation.core.work import Work
from simulation.debugger.crowds.others import Job
from simulation.engine.kernels import Policy, policy

REST_IN_A_HURRY = 19
"""While the run is going too fast to be followed, the thread rests this many times as long as it works."""
LONGEST_REST = 1.0
WELL_BEFORE = 4096


class Background:
    def __init__(self, done: Callable[[], None], failed: Callable[[Exception], None], name: str = "crowd") -> None:
        """Both are called in the background thread."""
        self._done = done
        self._failed = failed
        self._changed = threading.Condition()
        self._wanted: list[Job] = []
        self._is_hurried = False
        self._is_closed = False
        # A daemon, since a user's rule may never end under another seed.
        self._thread = threading.Thread(target=self._serve, name=name, daemon=True)
        self._thread.start()

    def want(self, jobs: Sequence[Job], is_hurried: bool) -> None:
        """These take the place of all that have not been started."""
        with self._changed:
            self._wanted = list(jobs)
            self._is_hurried = is_hurried
            if jobs and not is_hurried:
                self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join(LONGEST_REST)

    def _serve(self) -> None:
        policy.set(Policy.ELSEWHERE)
        under_way: dict[tuple[str, int], tuple[Job, Work[None]]] = {}
        while not self._is_closed:
            with self._changed:
                if not under_way and not self._wanted and not self._is_closed:
                    self._changed.wait(LONGEST_REST / 4 if self._is_hurried else LONGEST_REST)
                for job in list(self._wanted):
                    if job.topic not in under_way or job.moment < under_way[job.topic][0].moment - WELL_BEFORE:
                        under_way[job.topic] = (job, job.start())
                        self._wanted.remove(job)
            began = time.perf_counter()
            for topic, (_, work) in list(under_way.items()):
                if not self._continue(work):
                    del under_way[topic]
            rest = min(REST_IN_A_HURRY * (time.perf_counter() - began), LONGEST_REST)
            with self._changed:
                self._changed.wait_for(lambda: self._is_closed or not self._is_hurried, rest)

    def _continue(self, work: Work[None]) -> bool:
        """Do a slice. Returns whether there is more."""
        try:
            next(work)
            return True
        except StopIteration:
            if not self._is_closed:
                self._done()
        except Exception as error:
            if not self._is_closed:
                self._failed(error)
        return False
