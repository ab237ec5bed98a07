// Mistake: the bounds check uses > 0, so the search never steps into row 0 or column 0.
class Solution {
    private static final int[][] DIRS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

    public int maxAreaOfIsland(int[][] grid) {
        int m = grid.length, n = grid[0].length, best = 0;
        boolean[][] seen = new boolean[m][n];
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                if (grid[i][j] == 0 || seen[i][j]) continue;
                Queue<int[]> q = new LinkedList<>();
                q.add(new int[]{i, j});
                seen[i][j] = true;
                int area = 0;
                while (!q.isEmpty()) {
                    int[] p = q.poll();
                    area++;
                    for (int[] d : DIRS) {
                        int x = p[0] + d[0], y = p[1] + d[1];
                        if (x > 0 && y > 0 && x < m && y < n && grid[x][y] == 1 && !seen[x][y]) {
                            seen[x][y] = true;
                            q.add(new int[]{x, y});
                        }
                    }
                }
                best = Math.max(best, area);
            }
        }
        return best;
    }
}
