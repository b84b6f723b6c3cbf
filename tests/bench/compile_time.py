"""What declarations cost to compile. Dependencies are built beforehand and do not count."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from measure import WORK, Cost, Row, Settings, interleaved
from typical_ops import COUNT
from workspace import cargo

MODES: dict[str, list[str]] = {"`cargo check`": ["check"], "Debug build": ["build"], "Release build": ["build", "--release"]}
EDITS: Iterator[int] = count()


def rebuild(package: str, mode: list[str]) -> Cost:
    (WORK / package / "src/lib.rs").touch()
    return cargo(*mode, "-p", package)


def rebuild_after_edit(package: str) -> Cost:
    source = WORK / package / "src/lib.rs"
    original = source.read_text()
    edited = original.replace('"to"', f'"to{next(EDITS)}"', 1).replace("` to `", f"` to{next(EDITS)} `", 1)
    source.write_text(edited)
    cost = cargo("build", "-p", package, incremental=True)
    source.write_text(original)
    return cost


def rebuild_dialect(dialect: str, user: str) -> Cost:
    cargo("clean", "--release", "-p", dialect)
    return cargo("build", "--release", "-p", user)


def compare(work: str, against: str, runs: int, sides: list[partial[Cost]]) -> Row:
    ours, theirs = interleaved(runs, *sides)
    return Row(work, ours, against, theirs)


def rows(settings: Settings) -> Iterator[Row]:
    typical = ["typical-ours", "typical-peer"]
    for name, mode in MODES.items():
        cargo(*mode, *(f"--package={package}" for package in typical))
        sides = [partial(rebuild, package, mode) for package in typical]
        yield compare(f"{name} of {COUNT} ops", "`#[pliron_op]`", settings.runs, sides)

    sides = [partial(rebuild_after_edit, package) for package in typical]
    interleaved(1, *sides)
    yield compare("Incremental debug build after one edit", "`#[pliron_op]`", settings.runs, sides)

    users = {"llvm-dialect": "dialect-ours", "pliron-llvm": "dialect-peer"}
    for user in users.values():
        cargo("build", "--release", "-p", user)
    sides = [partial(rebuild_dialect, dialect, user) for dialect, user in users.items()]
    yield compare("Release build of `llvm-dialect`", "pliron-llvm", settings.runs, sides)
