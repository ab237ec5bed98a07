class Solution {
public:
    int shortestPath(vector<vector<int>>& grid, int k) {
        int m = grid.size(), n = grid[0].size();
        vector<vector<int>> best(m, vector<int>(n, -1));
        queue<array<int, 4>> q;
        q.push({0, 0, k, 0});
        best[0][0] = k;
        const int d[] = {0, 1, 0, -1, 0};
        while (!q.empty()) {
            auto [r, c, left, steps] = q.front();
            q.pop();
            if (r == m - 1 && c == n - 1) return steps;
            for (int i = 0; i < 4; i++) {
                int x = r + d[i], y = c + d[i + 1];
                if (x < 0 || y < 0 || x >= m || y >= n) continue;
                int rem = left - grid[x][y];
                if (rem <= best[x][y]) continue;
                best[x][y] = rem;
                q.push({x, y, rem, steps + 1});
            }
        }
        return -1;
    }
};
