class Solution {
public:
    int minimumObstacles(vector<vector<int>>& grid) {
        using T = tuple<int, int, int>;
        int m = grid.size(), n = grid[0].size();
        vector<vector<int>> dist(m, vector<int>(n, INT_MAX));
        priority_queue<T, vector<T>, greater<T>> pq;
        vector<pair<int, int>> dirs = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
        dist[0][0] = 0;
        pq.emplace(0, 0, 0);
        while (!pq.empty()) {
            auto [d, r, c] = pq.top();
            pq.pop();
            if (d > dist[r][c]) continue;
            for (auto [dr, dc] : dirs) {
                int x = r + dr, y = c + dc;
                if (x >= 0 && y >= 0 && x < m && y < n && d + grid[x][y] < dist[x][y]) {
                    dist[x][y] = d + grid[x][y];
                    pq.emplace(dist[x][y], x, y);
                }
            }
        }
        return dist[m - 1][n - 1];
    }
};
