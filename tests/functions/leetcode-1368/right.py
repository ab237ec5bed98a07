class Solution:
    def minCost(self, grid: List[List[int]]) -> int:
        m, n = len(grid), len(grid[0])
        dirs = {1: (0, 1), 2: (0, -1), 3: (1, 0), 4: (-1, 0)}
        dist = defaultdict(lambda: inf)
        dist[0, 0] = 0
        heap = [(0, 0, 0)]
        while heap:
            cost, r, c = heapq.heappop(heap)
            if cost > dist[r, c]:
                continue
            for sign, (dr, dc) in dirs.items():
                x, y = r + dr, c + dc
                nc = cost + (sign != grid[r][c])
                if 0 <= x < m and 0 <= y < n and nc < dist[x, y]:
                    dist[x, y] = nc
                    heapq.heappush(heap, (nc, x, y))
        return dist[m - 1, n - 1]
