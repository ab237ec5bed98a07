"""For obstacles.toml. It remembers answers that depend on the route so far, and is slow for a large k."""

import functools
import sys

FAR = 10**9


def fewest_steps(grid: list[str], k: int) -> int:
    rows, cols = len(grid), len(grid[0])
    route: set[tuple[int, int]] = set()

    @functools.cache
    def best(row: int, col: int, left: int) -> int:
        if left < 0 or not (0 <= row < rows and 0 <= col < cols) or (row, col) in route:
            return FAR
        if (row, col) == (rows - 1, cols - 1):
            return 0
        route.add((row, col))
        left -= grid[row][col] == "1"
        steps = FAR
        for r, c in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            steps = min(steps, 1 + best(r, c, left))
        route.remove((row, col))
        return steps

    return best(0, 0, k)


sys.setrecursionlimit(10**6)
words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    height, _, budget = (int(next(words)) for _ in range(3))
    answer = fewest_steps([next(words) for _ in range(height)], budget)
    print(answer if answer < FAR else -1)
