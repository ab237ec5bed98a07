class Solution:
    def updateMatrix(self, mat: List[List[int]]) -> List[List[int]]:
        m, n = len(mat), len(mat[0])
        dist = [[0 if v == 0 else -1 for v in row] for row in mat]
        q = collections.deque((i, j) for i in range(m) for j in range(n) if mat[i][j] == 0)
        while q:
            i, j = q.popleft()
            for di, dj in pairwise((-1, 0, 1, 0, -1)):
                x, y = i + di, j + dj
                if 0 <= x < m and 0 <= y < n and dist[x][y] == -1:
                    dist[x][y] = dist[i][j] + 1
                    q.append((x, y))
        return dist
