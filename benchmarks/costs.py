"""What a piece of work took, in time and memory."""

import resource
import time
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float

    @classmethod
    def so_far(cls) -> "Cost":
        return cls(time.perf_counter(), time.process_time())

    def until_now(self) -> "Cost":
        return Cost(time.perf_counter() - self.wall, time.process_time() - self.cpu)

    def over(self, other: "Cost") -> str:
        return f"{self.wall / other.wall:.2f} by the clock, {self.cpu / other.cpu:.2f} in CPU time"

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.cpu:.1f} s of CPU)"


def peak_gigabytes() -> float:
    """This process's most resident memory, as Linux counts it."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
