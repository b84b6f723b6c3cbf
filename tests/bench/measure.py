"""CPU time and peak memory of commands, as medians of interleaved runs."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT: Path = Path(__file__).resolve().parents[2]
TARGET: Path = ROOT / "target"
WORK: Path = TARGET / "bench"


@dataclass(frozen=True)
class Settings:
    runs: int
    programs: list[Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0


@dataclass(frozen=True)
class Row:
    work: str
    ours: Cost
    against: str = ""
    theirs: Cost | None = None

    def __str__(self) -> str:
        sides = [self.ours, self.theirs] if self.theirs else [self.ours]
        theirs = duration(self.theirs.seconds) if self.theirs else ""
        ratio = f"{self.theirs.seconds / self.ours.seconds:.2f}x" if self.theirs else ""
        memory = " / ".join(f"{side.megabytes:.0f}" for side in sides) + " MB" if self.ours.megabytes else ""
        return f"| {self.work} | {duration(self.ours.seconds)} | {self.against} | {theirs} | {ratio} | {memory} |"


def duration(seconds: float) -> str:
    unit, scale = next((pair for pair in [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)] if seconds >= pair[1]), ("ns", 1e-9))
    return f"{seconds / scale:.3g} {unit}"


def run(*command: str | Path, env: dict[str, str] | None = None) -> tuple[Cost, str]:
    """The cost of a command with its children, and what it printed."""
    with tempfile.NamedTemporaryFile("r") as peak:
        # A child of Python would start with Python's own peak memory.
        timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *command]
        cost, output = run_bare(*timed, env=env)
        return Cost(cost.seconds, int(peak.read()) / 1024), output


def run_bare(*command: str | Path, env: dict[str, str] | None = None) -> tuple[Cost, str]:
    """The same without its memory, whose measuring would add over a millisecond."""
    with subprocess.Popen(command, env=os.environ | (env or {}), stdout=subprocess.PIPE, text=True) as child:
        output = child.stdout.read() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Cost(usage.ru_utime + usage.ru_stime), output


def middle(costs: list[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), median(cost.megabytes for cost in costs))


def interleaved(runs: int, *sides: Callable[[], Cost]) -> list[Cost]:
    rounds = [[side() for side in sides] for _ in range(runs)]
    return [middle(list(costs)) for costs in zip(*rounds)]
