"""The tool, from `.ll` to verified IR to `.ll`, against LLVM's and MLIR's."""

import subprocess
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean

from measure import ROOT, TARGET, WORK, Cost, Row, Settings, interleaved, run, run_bare

SMALL: Path = Path(__file__).parent / "small.ll"
OPT: str = "`opt -S -passes=verify`"


@cache
def built_tool() -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    run("cargo", "build", "--quiet", "--release", "-p", "llvm-dialect-opt", "--manifest-path", ROOT / "Cargo.toml")
    return TARGET / "release/llvm-dialect-opt"


def ours(module: Path, *options: str) -> Cost:
    return run(built_tool(), module, *options, "-o", WORK / "ours.ll")[0]


def opt(module: Path, passes: str = "verify") -> Cost:
    return run("opt-22", "-S", f"-passes={passes}", module, "-o", WORK / "theirs.ll")[0]


def bare(*command: str | Path) -> Cost:
    return run_bare(*command)[0]


def mlir(module: Path) -> Cost:
    """The time of import and export, with the memory of the import."""
    imported = run("mlir-translate-22", "--import-llvm", module, "-o", WORK / "theirs.mlir")[0]
    exported = run("mlir-translate-22", "--mlir-to-llvmir", WORK / "theirs.mlir", "-o", WORK / "theirs.ll")[0]
    return Cost(imported.seconds + exported.seconds, imported.megabytes)


def with_mean(against: str, pairs: dict[Path, list[Cost]]) -> Iterator[Row]:
    for module, (our_cost, their_cost) in pairs.items():
        yield Row(f"The tool on {module.name}", our_cost, against, their_cost)
    our_mean, their_mean = (Cost(geometric_mean(cost.seconds for cost in side)) for side in zip(*pairs.values()))
    yield Row("The tool, geometric mean", our_mean, against, their_mean)


def rows(settings: Settings) -> Iterator[Row]:
    yield from with_mean(OPT, {module: interleaved(settings.runs, partial(ours, module), partial(opt, module)) for module in settings.programs})
    commands = [[built_tool()], ["opt-22", "-S", "-passes=verify"]]
    sides = [partial(bare, *command, SMALL, "-o", WORK / "small.out.ll") for command in commands]
    our_cost, their_cost = interleaved(10 * settings.runs, *sides)
    yield Row("The tool on a 20-line module", our_cost, OPT, their_cost)
    passes = "mem2reg,sccp,simplifycfg,dce"
    for module in (module for module in settings.programs if ".O0." in module.name):
        our_cost, their_cost = interleaved(settings.runs, partial(ours, module, "-O1"), partial(opt, module, passes))
        yield Row(f"The tool with `-O1` on {module.name}", our_cost, f"`opt -passes={passes}`", their_cost)


def mlir_rows(settings: Settings) -> Iterator[Row]:
    pairs: dict[Path, list[Cost]] = {}
    for module in settings.programs:
        try:
            pairs[module] = interleaved(settings.runs, partial(ours, module), partial(mlir, module))
        except subprocess.CalledProcessError:
            yield Row(f"The tool on {module.name}", ours(module), "`mlir-translate` fails")
    yield from with_mean("`mlir-translate`", pairs)
