class Solution:
    def shortestPathAllKeys(self, grid: List[str]) -> int:
        m, n = len(grid), len(grid[0])
        total = sum(ch.islower() for row in grid for ch in row)
        sr, sc = next((i, j) for i in range(m) for j in range(n) if grid[i][j] == '@')
        q = deque([(sr, sc, frozenset(), 0)])
        seen = {(sr, sc, frozenset())}
        while q:
            r, c, keys, steps = q.popleft()
            if len(keys) == total:
                return steps
            for x, y in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                if not (0 <= x < m and 0 <= y < n):
                    continue
                ch = grid[x][y]
                if ch == '#' or (ch.isupper() and ch.lower() not in keys):
                    continue
                nk = keys | {ch} if ch.islower() else keys
                if (x, y, nk) not in seen:
                    seen.add((x, y, nk))
                    q.append((x, y, nk, steps + 1))
        return -1
