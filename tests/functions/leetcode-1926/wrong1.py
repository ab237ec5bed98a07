# Mistake: the right-hand border is tested against rows instead of cols.
class Solution:
    def nearestExit(self, maze: List[List[str]], entrance: List[int]) -> int:
        rows, cols = len(maze), len(maze[0])
        sr, sc = entrance
        maze[sr][sc] = "+"
        queue = collections.deque([(sr, sc, 0)])
        while queue:
            r, c, d = queue.popleft()
            for dr, dc in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
                x, y = r + dr, c + dc
                if 0 <= x < rows and 0 <= y < cols and maze[x][y] == ".":
                    if x in (0, rows - 1) or y in (0, rows - 1):
                        return d + 1
                    maze[x][y] = "+"
                    queue.append((x, y, d + 1))
        return -1
