class Solution {
public:
    int minCost(vector<vector<int>>& grid) {
        int m = grid.size(), n = grid[0].size();
        int dx[] = {0, 0, 0, 1, -1}, dy[] = {0, 1, -1, 0, 0};
        vector<vector<int>> dist(m, vector<int>(n, INT_MAX));
        deque<pair<int, int>> dq;
        dq.push_back({0, 0});
        dist[0][0] = 0;
        while (!dq.empty()) {
            auto [r, c] = dq.front();
            dq.pop_front();
            for (int k = 1; k <= 4; k++) {
                int x = r + dx[k], y = c + dy[k], w = grid[r][c] != k;
                if (x < 0 || y < 0 || x >= m || y >= n || dist[r][c] + w >= dist[x][y]) continue;
                dist[x][y] = dist[r][c] + w;
                if (w) dq.push_back({x, y});
                else dq.push_front({x, y});
            }
        }
        return dist[m - 1][n - 1];
    }
};
