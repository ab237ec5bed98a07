class Solution {
    record State(int r, int c, int keys) {}

    public int shortestPathAllKeys(String[] grid) {
        int m = grid.length, n = grid[0].length(), k = 0;
        Queue<State> q = new ArrayDeque<>();
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                char ch = grid[i].charAt(j);
                if (ch == '@') q.offer(new State(i, j, 0));
                if (Character.isLowerCase(ch)) k++;
            }
        }
        Set<State> seen = new HashSet<>(q);
        int[][] dirs = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        for (int steps = 0; !q.isEmpty(); steps++) {
            for (int size = q.size(); size > 0; size--) {
                State s = q.poll();
                if (Integer.bitCount(s.keys()) == k) return steps;
                for (int[] d : dirs) {
                    int x = s.r() + d[0], y = s.c() + d[1], keys = s.keys();
                    if (x < 0 || y < 0 || x >= m || y >= n) continue;
                    char ch = grid[x].charAt(y);
                    if (ch == '#') continue;
                    if (Character.isUpperCase(ch) && (keys & (1 << (ch - 'A'))) == 0) continue;
                    if (Character.isLowerCase(ch)) keys |= 1 << (ch - 'a');
                    State next = new State(x, y, keys);
                    if (seen.add(next)) q.offer(next);
                }
            }
        }
        return -1;
    }
}
