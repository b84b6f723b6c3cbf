"""A cargo workspace with cargo's default profiles, which holds both sides of each comparison."""

import json
import shutil
from functools import cache
from pathlib import Path

import typical_ops
from measure import ROOT, TARGET, WORK, Cost, run


def local(folder: str, more: str = "") -> str:
    return f"{{ path = {json.dumps(str(ROOT / folder))}{more} }}"


def write(path: Path, text: str) -> None:
    """Leaves an unchanged file alone, so that cargo does not rebuild."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def package(name: str, rest: str) -> None:
    head = f'[package]\nname = "{name}"\nversion = "0.0.0"\nedition = "2024"\n'
    write(WORK / name / "Cargo.toml", f'{head}\n[dependencies]\npliron = "=0.20.0"\n{rest}\n')


def workload(name: str, dependencies: str) -> None:
    source = json.dumps(str(Path(__file__).parent / "workload" / "main.rs"))
    package(name, f'cpu-time = "1"\n{dependencies}\n[[bin]]\nname = "{name}"\npath = {source}')


@cache
def prepare() -> None:
    members = ["common", *(f"{kind}-{side}" for kind in ["typical", "dialect", "workload"] for side in ["ours", "peer"])]
    write(WORK / "Cargo.toml", f'[workspace]\nresolver = "3"\nmembers = {json.dumps(members)}\n')
    shutil.copy(ROOT / "Cargo.lock", WORK)
    package("typical-ours", f"ods = {local('ods')}")
    # Each command also names this package, so that pliron's dependencies keep their features and build once.
    package("common", f'memchr = "2"\nods = {local("ods")}')
    write(WORK / "common/src/lib.rs", "")
    package("typical-peer", "")
    write(WORK / "typical-ours/src/lib.rs", typical_ops.ours())
    write(WORK / "typical-peer/src/lib.rs", typical_ops.peer())
    renamed = "pliron-llvm = " + local("llvm-dialect", ', package = "llvm-dialect"')
    peer = 'pliron-llvm = { version = "=0.20.0", default-features = false }'
    for side, dialect in [("ours", renamed), ("peer", peer)]:
        package(f"dialect-{side}", dialect)
        write(WORK / f"dialect-{side}/src/lib.rs", "")
    ours = f"{renamed}\nods = {local('ods')}\nllvm-dialect-ll = {local('llvm-dialect/ll')}"
    workload("workload-ours", f'{ours}\n[features]\ndefault = ["ours"]\nours = []')
    workload("workload-peer", f"{peer}\n[features]\nours = []")


def cargo(*arguments: str, incremental: bool = False) -> Cost:
    prepare()
    extra = ["-p", "common"] if arguments[0] in ("check", "build") else []
    env = {"CARGO_TARGET_DIR": str(TARGET), "CARGO_INCREMENTAL": str(int(incremental))}
    return run("cargo", *arguments, *extra, "--quiet", "--manifest-path", WORK / "Cargo.toml", env=env)[0]
