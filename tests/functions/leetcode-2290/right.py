class Solution:
    def minimumObstacles(self, grid: List[List[int]]) -> int:
        m, n = len(grid), len(grid[0])
        dist = [[-1] * n for _ in range(m)]
        dist[0][0] = 0
        dq = deque([(0, 0)])
        while dq:
            r, c = dq.popleft()
            for x, y in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                if 0 <= x < m and 0 <= y < n and dist[x][y] < 0:
                    dist[x][y] = dist[r][c] + grid[x][y]
                    if grid[x][y]:
                        dq.append((x, y))
                    else:
                        dq.appendleft((x, y))
        return dist[-1][-1]
