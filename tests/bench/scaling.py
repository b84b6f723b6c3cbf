"""The tool at two sizes of each thing that a module can have many of. A ratio near 10 is linear."""

from collections.abc import Callable, Iterator
from functools import partial

from measure import WORK, Row, Settings, interleaved
from tool import built_tool, ours

SMALL: int = 5_000


def each(count: int, line: str, separator: str = "\n") -> str:
    """`line` for each index `#`, in which `~` is the next index."""
    return separator.join(line.replace("#", str(index)).replace("~", str(index + 1)) for index in range(count))


def function(*body: str) -> str:
    return "\n".join(["define void @f(i32 %v0) {\nentry:", *body, "ret void\n}\n"])


def switch(count: int) -> str:
    return f"switch i32 %v0, label %end [{each(count, 'i32 #, label %b#')}]\n{each(count, 'b#: br label %end')}\nend:"


MODULES: dict[str, Callable[[int], str]] = {
    "Ops in a block": lambda n: function(each(n, "%v~ = add i32 %v#, #")),
    "Uses of a value": lambda n: function(each(n, "%v~ = add i32 %v0, %v0")),
    "Uses before the definition": lambda n: function(
        "br label %define\nuse:", each(n, "%v~ = add i32 %x, %x"), "ret void\ndefine: %x = add i32 %v0, 1\nbr label %use\nend:"
    ),
    "Blocks in a chain": lambda n: function(each(n, "br label %b#\nb#: %v~ = add i32 %v#, %v0")),
    "Switch cases": lambda n: function(switch(n)),
    "Phis": lambda n: function("br label %next\nnext:", each(n, "%v~ = phi i32 [%v0, %entry]")),
    "Entries of a phi": lambda n: function(switch(n), f"%p = phi i32 [0, %entry], {each(n, '[#, %b#]', ', ')}"),
    "Functions": lambda n: each(n, "define void @f#() {\ncall void @f~()\nret void\n}") + f"\ndeclare void @f{n}()",
    "Globals": lambda n: each(n, "@g# = global ptr @g~") + f"\n@g{n} = global i8 0",
    "Struct types": lambda n: "%s0 = type {}\n" + each(n, "%s~ = type { i8, %s# }\n@g# = external global %s~"),
    "Metadata nodes": lambda n: "!named = !{!0}\n" + each(n, "!# = !{i32 #, !~}") + f"\n!{n} = !{{}}",
    "Items of a constant array": lambda n: f"@a = constant [{10 * n} x i32] [{each(10 * n, 'i32 #', ', ')}]",
    "Bytes of a string": lambda n: f'@s = constant [{100 * n} x i8] c"{"x" * (100 * n)}"',
}


def rows(settings: Settings) -> Iterator[Row]:
    built_tool()
    small, large = WORK / "small.ll", WORK / "large.ll"
    for name, module in MODULES.items():
        small.write_text(module(SMALL))
        large.write_text(module(10 * SMALL))
        small_cost, large_cost = interleaved(settings.runs, partial(ours, small), partial(ours, large))
        yield Row(name, small_cost, "Ten times as many", large_cost)
