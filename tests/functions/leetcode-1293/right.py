class Solution:
    def shortestPath(self, grid: List[List[int]], k: int) -> int:
        m, n = len(grid), len(grid[0])
        if k >= m + n - 2:
            return m + n - 2
        q = deque([(0, 0, k, 0)])
        seen = {(0, 0, k)}
        while q:
            r, c, left, steps = q.popleft()
            if (r, c) == (m - 1, n - 1):
                return steps
            for x, y in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
                if 0 <= x < m and 0 <= y < n:
                    rem = left - grid[x][y]
                    state = (x, y, rem)
                    if rem >= 0 and state not in seen:
                        seen.add(state)
                        q.append((x, y, rem, steps + 1))
        return -1
