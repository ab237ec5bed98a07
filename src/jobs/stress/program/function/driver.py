"""Calls a function on each case of standard input. `mod.rs` says what every driver does.

Usage: driver.py SOURCE FUNCTION ARITY GIVES_A_LIST [--check]
"""

import contextlib
import inspect
import json
import os
import sys
import traceback
import types
from collections.abc import Callable

UNFIT = 3
SMALL_INPUT = 256

# The site imports each of these, and all names from it. The later ones hide the earlier.
MODULES = (
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random", "statistics"),
    *("itertools", "functools", "operator", "io", "sys", "json", "builtins", "typing"),
)


def load(source: str) -> types.ModuleType:
    module = types.ModuleType("solution")
    module.__file__, sys.modules["solution"], sys.path[0] = source, module, os.path.dirname(source)
    imports = [f"from {name} import *" for name in MODULES] + [f"import {name}" for name in MODULES]
    exec("\n".join(imports), vars(module))  # noqa: S102
    with contextlib.suppress(ImportError):
        exec("from sortedcontainers import *", vars(module))  # noqa: S102
    with open(source, "rb") as file:
        exec(compile(file.read(), source, "exec"), vars(module))  # noqa: S102
    return module


def fresh(module: types.ModuleType, name: str) -> Callable[..., object]:
    """The function, as a method of a new Solution if it is one."""
    solution: Callable[[], object] | None = getattr(module, "Solution", None)
    found: object = getattr(solution() if solution and hasattr(solution, name) else module, name, None)
    if not callable(found):
        sys.exit(UNFIT)
    return found


def plain(value: object) -> object:
    """Stands in for a value that JSON has no form for."""
    return list(value) if hasattr(value, "__iter__") else str(value)


def drive(source: str, name: str, arity: int, gives_a_list: bool, only_checks: bool) -> None:
    lines = sys.stdin.buffer.readlines()
    is_heard = len(lines) == arity and sum(map(len, lines)) <= SMALL_INPUT
    results = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2 if is_heard else os.open(os.devnull, os.O_WRONLY), 1)
    sys.setrecursionlimit(550_000)
    module = load(source)
    if only_checks:
        function = fresh(module, name)
        try:
            inspect.signature(function).bind(*lines)
        except TypeError:
            sys.exit(UNFIT)
        return
    for first in range(0, len(lines), arity):
        arguments = [json.loads(line) for line in lines[first : first + arity]]
        result = fresh(module, name)(*arguments)
        result = arguments[0] if result is None and gives_a_list else result
        print(json.dumps(result, separators=(",", ":"), ensure_ascii=False, default=plain), file=results, flush=True)


try:
    drive(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4] == "true", "--check" in sys.argv[5:])
except Exception as error:  # noqa: BLE001
    sys.stdout.flush()
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace, limit=-20)
    sys.exit(1)
