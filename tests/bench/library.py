"""The library's cost for each op, from one program that is built on each dialect."""

from collections import defaultdict
from collections.abc import Iterator

from measure import TARGET, Cost, Row, Settings, middle, run
from workspace import cargo

# How many functions a module has, and how many modules a run takes.
SIZES: dict[str, tuple[int, int]] = {"small": (2, 200), "large": (1000, 1)}
# What the peer offers in place of work that only we do.
STANDS_IN: dict[str, str] = {"`ods::verify`": "`verify_operation`"}


def rows(settings: Settings) -> Iterator[Row]:
    for side in ["ours", "peer"]:
        cargo("build", "--release", "-p", f"workload-{side}")
    for size, (functions, modules) in SIZES.items():
        costs: dict[str, dict[str, list[Cost]]] = {"ours": defaultdict(list), "peer": defaultdict(list)}
        for _ in range(settings.runs):
            for side, found in costs.items():
                whole, output = run(TARGET / "release" / f"workload-{side}", str(functions), str(modules))
                for work, seconds in (line.split("\t") for line in output.splitlines()):
                    found[work].append(Cost(float(seconds), whole.megabytes))
        for work, ours in costs["ours"].items():
            theirs = costs["peer"].get(STANDS_IN.get(work, work))
            name = f"{work}, for each op of a {size} module"
            yield Row(name, middle(ours), "pliron-llvm", middle(theirs)) if theirs else Row(name, middle(ours))
