"""BOJ 2178: the fewest cells on a way from corner to corner."""

import sys
from collections import deque


def fewest_cells(grid: list[str]) -> int:
    rows, cols = len(grid), len(grid[0])
    cells = [[0] * cols for _ in grid]
    cells[0][0] = 1
    queue = deque([(0, 0)])
    while queue:
        row, col = queue.popleft()
        for r, c in ((row + 1, col), (row, col + 1), (row, col - 1), (row - 1, col)):
            if 0 <= r < rows and 0 <= c < cols and grid[r][c] == "1" and not cells[r][c]:
                cells[r][c] = cells[row][col] + 1
                queue.append((r, c))
    return cells[-1][-1]


if __name__ == "__main__":
    print(fewest_cells(sys.stdin.read().split()[2:]))
