"""Times named pieces of work, frame by frame, for the timing overlay."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import perf_counter

FRAMES_KEPT = 120


class Stopwatch:
    """`with stopwatch(name):` adds to this frame's time for that name, while `running`."""

    def __init__(self) -> None:
        self.running = False
        self.totals: deque[float] = deque(maxlen=FRAMES_KEPT)
        """Milliseconds in each of the latest frames."""
        self._frames: deque[tuple[dict[str, float], int]] = deque(maxlen=FRAMES_KEPT)
        self._frame: dict[str, float] = {}
        self._calls: Counter[str] = Counter()

    def __call__(self, name: str) -> AbstractContextManager[None]:
        return self._timed(name) if self.running else nullcontext()

    def end_frame(self, runs: int = 1) -> None:
        """`runs` is how many times the whole of the work was done in this frame."""
        if self._frame:
            # After a jump in time, most of the runs were never timed.
            self._frames.append((self._frame, max(1, min(runs, self._calls.most_common()[0][1]))))
        self.totals.append(sum(self._frame.values()))
        self._frame, self._calls = {}, Counter()

    def means(self) -> dict[str, float]:
        """Milliseconds a run for each name, over the latest frames."""
        spent: dict[str, float] = defaultdict(float)
        for frame, _ in self._frames:
            for name, milliseconds in frame.items():
                spent[name] += milliseconds
        runs = sum(runs for _, runs in self._frames)
        return {name: milliseconds / runs for name, milliseconds in spent.items()}

    @contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self._calls[name] += 1
        self._frame[name] = self._frame.get(name, 0) + 1000 * (perf_counter() - start)
