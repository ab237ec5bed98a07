class Solution {
    int[][] dirs = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

    public int minCost(int[][] grid) {
        int m = grid.length, n = grid[0].length;
        int[][] cost = new int[m][n];
        for (int[] row : cost) Arrays.fill(row, -1);
        Queue<int[]> q = new ArrayDeque<>();
        follow(grid, cost, q, 0, 0, 0);
        while (!q.isEmpty()) {
            int[] p = q.poll();
            for (int[] d : dirs) follow(grid, cost, q, p[0] + d[0], p[1] + d[1], cost[p[0]][p[1]] + 1);
        }
        return cost[m - 1][n - 1];
    }

    private void follow(int[][] grid, int[][] cost, Queue<int[]> q, int r, int c, int value) {
        while (r >= 0 && c >= 0 && r < grid.length && c < grid[0].length && cost[r][c] == -1) {
            cost[r][c] = value;
            q.offer(new int[]{r, c});
            int[] d = dirs[grid[r][c] - 1];
            r += d[0];
            c += d[1];
        }
    }
}
