class Solution:
    def maxAreaOfIsland(self, grid: List[List[int]]) -> int:
        ROWS, COLS = len(grid), len(grid[0])
        seen = set()

        def dfs(r, c):
            key = (r, c)
            if r < 0 or c < 0 or r == ROWS or c == COLS or grid[r][c] == 0 or key in seen:
                return 0
            seen.add(key)
            return 1 + dfs(r + 1, c) + dfs(r - 1, c) + dfs(r, c + 1) + dfs(r, c - 1)

        return max(dfs(r, c) for r in range(ROWS) for c in range(COLS))
