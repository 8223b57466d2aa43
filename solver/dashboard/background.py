"""Slow figures, worked out in a thread so that the work outlasts the request that began it.

Streamlit stops a request as soon as a newer one comes, as it does on every roll of a game. The work
goes on only while some request waits for it, so it never holds up the edits to another board.
"""

import math
import threading
import time
from contextlib import suppress

from solver.analysis.model import Model
from solver.support.progress import report, reporting_to

POLL_SECONDS = 0.05
SECONDS_UNWANTED = 0.5  # Then the work pauses.
SECONDS_PAUSED = 300  # Then it is given up, which frees its memory.

_jobs: dict[tuple[Model, str], "_Job"] = {}
_lock = threading.Lock()


class _GivenUpError(Exception):
    """Nobody has waited for the figure in a long time."""


class _Job(threading.Thread):
    def __init__(self, model: Model, figure: str) -> None:
        super().__init__(daemon=True)
        self._model, self._figure = model, figure
        self.wanted_at = time.monotonic()
        self.progress = "Solving", 0.0

    def run(self) -> None:
        try:
            with suppress(_GivenUpError), reporting_to(self._note_progress):
                getattr(self._model.methods, self._figure)
        finally:
            with _lock:
                del _jobs[self._model, self._figure]

    def _note_progress(self, task: str, share: float) -> None:
        self.progress = task, share
        while (unwanted := time.monotonic() - self.wanted_at) > SECONDS_UNWANTED:
            if unwanted > SECONDS_PAUSED:
                raise _GivenUpError
            time.sleep(POLL_SECONDS)


def wait_for(model: Model, figure: str, seconds: float = math.inf) -> bool:
    """Whether the cached `figure` of the race's methods is ready, after waiting so long at most."""
    if not model.meeting or figure in vars(model.methods):
        return True  # Only pieces that meet make a figure slow.
    with _lock:
        if (model, figure) not in _jobs:
            _jobs[model, figure] = _Job(model, figure)
            _jobs[model, figure].start()
        job = _jobs[model, figure]
    deadline = time.monotonic() + seconds
    while job.is_alive() and time.monotonic() < deadline:
        job.wanted_at = time.monotonic()
        job.join(POLL_SECONDS)
        report(*job.progress)  # This is where Streamlit stops an outdated request.
    return not job.is_alive()
