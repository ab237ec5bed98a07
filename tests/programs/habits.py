"""BOJ 2178 with each habit that a warm run must allow. The size of the grid chooses among them.

Each run adds the id of its parent to the file RUNS, which shows whether it was warm.
"""

import atexit
import os
import sys
import threading

from maze import fewest_cells

with open(os.environ["RUNS"], "a") as runs:
    print(os.getppid(), file=runs)

READERS = [
    sys.stdin.read,
    lambda: sys.stdin.buffer.read().decode(),
    lambda: open(0).read(),  # noqa: SIM115
    lambda: open("/dev/stdin").read(),  # noqa: SIM115
    lambda: os.read(0, os.fstat(0).st_size).decode(),
    lambda: input() + "\n" + "".join(sys.stdin),
]
size = os.fstat(0).st_size
answer = fewest_cells(READERS[size % len(READERS)]().split()[2:])


def print_from(depth: int) -> None:
    if depth > 0:
        print_from(depth - 1)
    else:
        print(answer)


ending = size % 5
if ending == 0:
    sys.setrecursionlimit(10**6)
    threading.stack_size(256 << 20)
    threading.Thread(target=print_from, args=[20_000]).start()
elif ending == 1:
    atexit.register(print, answer)
elif ending == 2:
    never_closed = open(1, "w")  # noqa: SIM115
    print(answer, file=never_closed)
elif ending == 3:
    os.write(1, b"%d" % answer)
    os._exit(0)
else:
    print(answer)
    sys.exit()
