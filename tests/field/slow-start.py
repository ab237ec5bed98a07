"""A* for eight ways with corners cut, and many cases in a file. It takes long to start, and its estimate is too high."""

import heapq
import sys
import time

STRAIGHT, DIAGONAL = 13860, 19601


def least_cost(grid: list[str], start: tuple[int, int], goal: tuple[int, int]) -> int:
    done: dict[tuple[int, int], int] = {}
    heap = [(0, 0, start)]
    while heap and goal not in done:
        _, cost, (row, col) = heapq.heappop(heap)
        if done.setdefault((row, col), cost) != cost:
            continue
        for r in range(max(row - 1, 0), min(row + 2, len(grid))):
            for c in range(max(col - 1, 0), min(col + 2, len(grid[0]))):
                if grid[r][c] == "." and (r, c) not in done:
                    more = cost + (DIAGONAL if r != row and c != col else STRAIGHT)
                    estimate = STRAIGHT * (abs(r - goal[0]) + abs(c - goal[1]))
                    heapq.heappush(heap, (more + estimate, more, (r, c)))
    return done.get(goal, -1)


time.sleep(0.3)
words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    rows, _, a, b, y, x = (int(next(words)) for _ in range(6))
    print(least_cost([next(words) for _ in range(rows)], (a, b), (y, x)))
