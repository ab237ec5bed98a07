class Solution {
    public int orangesRotting(int[][] grid) {
        for (int i = 0; i < grid.length; i++)
            for (int j = 0; j < grid[0].length; j++)
                if (grid[i][j] == 2) rot(grid, i, j, 2);
        int time = 2;
        for (int[] row : grid) {
            for (int cell : row) {
                if (cell == 1) return -1;
                time = Math.max(time, cell);
            }
        }
        return time - 2;
    }

    private void rot(int[][] g, int i, int j, int t) {
        if (i < 0 || j < 0 || i >= g.length || j >= g[0].length || g[i][j] == 0) return;
        if (t > 2 && g[i][j] > 1 && g[i][j] <= t) return;
        g[i][j] = t;
        rot(g, i - 1, j, t + 1);
        rot(g, i + 1, j, t + 1);
        rot(g, i, j - 1, t + 1);
        rot(g, i, j + 1, t + 1);
    }
}
