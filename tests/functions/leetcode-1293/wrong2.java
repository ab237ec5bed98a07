// Mistake: the shortcut is off by one: a direct path can hold m + n - 3 obstacles, not m + n - 4.
class Solution {
    public int shortestPath(int[][] grid, int k) {
        int m = grid.length, n = grid[0].length;
        if (k >= m + n - 4) return m + n - 2;
        boolean[][][] seen = new boolean[m][n][k + 1];
        int[][] dirs = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        Queue<int[]> q = new LinkedList<>();
        q.add(new int[]{0, 0, 0});
        seen[0][0][0] = true;
        for (int steps = 0; !q.isEmpty(); steps++) {
            for (int size = q.size(); size > 0; size--) {
                int[] p = q.remove();
                if (p[0] == m - 1 && p[1] == n - 1) return steps;
                for (int[] d : dirs) {
                    int x = p[0] + d[0], y = p[1] + d[1];
                    if (x < 0 || y < 0 || x >= m || y >= n) continue;
                    int used = p[2] + grid[x][y];
                    if (used <= k && !seen[x][y][used]) {
                        seen[x][y][used] = true;
                        q.add(new int[]{x, y, used});
                    }
                }
            }
        }
        return -1;
    }
}
