class Solution {
    public int minimumObstacles(int[][] grid) {
        int m = grid.length, n = grid[0].length;
        int[] d = {0, 1, 0, -1, 0};
        boolean[][] seen = new boolean[m][n];
        PriorityQueue<int[]> pq = new PriorityQueue<>(Comparator.comparingInt(a -> a[2]));
        pq.offer(new int[]{0, 0, 0});
        seen[0][0] = true;
        while (!pq.isEmpty()) {
            int[] cur = pq.poll();
            if (cur[0] == m - 1 && cur[1] == n - 1) return cur[2];
            for (int k = 0; k < 4; k++) {
                int x = cur[0] + d[k], y = cur[1] + d[k + 1];
                if (x < 0 || y < 0 || x >= m || y >= n || seen[x][y]) continue;
                seen[x][y] = true;
                pq.offer(new int[]{x, y, cur[2] + grid[x][y]});
            }
        }
        return -1;
    }
}
