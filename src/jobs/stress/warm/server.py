"""Runs a Python source once for each request, in a fork of this process.

Usage: server.py SOURCE REQUESTS REPLIES. `process/server.rs` describes the last two.
"""

import ast
import atexit
import builtins
import gc
import importlib
import os
import sys
import types


def import_ahead(tree: ast.AST, folder: str) -> None:
    """Imports the libraries that the source names. Its own modules may read the input, so they wait."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    for name in names:
        beside = os.path.join(folder, name.split(".")[0])
        if not os.path.exists(beside) and not os.path.exists(beside + ".py"):
            try:
                importlib.import_module(name)
            except ImportError:
                continue


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run(code: types.CodeType, main: types.ModuleType) -> bool:
    """Runs the program, and ends it as the interpreter would. Returns whether it has ended well."""
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as ending:
        if ending.code not in (None, 0):
            return False
    # The interpreter's own way out frees every object, which takes longer than most cases do.
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # This flushes the files that the program has opened for itself.
    vars(main).clear()
    flush()
    return True


def serve(source: str, requests_path: str, replies_path: str) -> None:
    with open(source, "rb") as file:
        tree = ast.parse(file.read(), source)
    code = compile(tree, source, "exec")
    folder = os.path.dirname(os.path.realpath(source))
    import_ahead(tree, folder)
    main = types.ModuleType("__main__")
    vars(main).update(__file__=source, __builtins__=builtins)
    sys.modules["__main__"], sys.path[0], sys.argv = main, folder, [source]
    if sys.implementation.name == "cpython":
        # A collection in the fork would touch, and so copy, every page of this process.
        gc.freeze()

    requests = os.open(requests_path, os.O_RDONLY)
    replies = os.open(replies_path, os.O_WRONLY)
    os.write(replies, b"+")
    while os.read(requests, 1):
        child = os.fork()
        if child == 0:
            has_ended_well = False
            try:
                os.close(requests)
                os.close(replies)
                has_ended_well = run(code, main)
            finally:
                os._exit(0 if has_ended_well else 1)
        _, status = os.waitpid(child, 0)
        os.write(replies, b"+" if status == 0 else b"-")


serve(*sys.argv[1:])
