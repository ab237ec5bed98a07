class Solution {
public:
    vector<vector<int>> updateMatrix(vector<vector<int>>& mat) {
        int m = mat.size(), n = mat[0].size();
        vector<vector<int>> dist(m, vector<int>(n, INT_MAX));
        queue<pair<int, int>> q;
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++)
                if (!mat[i][j]) {
                    dist[i][j] = 0;
                    q.emplace(i, j);
                }
        int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
        while (!q.empty()) {
            auto [r, c] = q.front();
            q.pop();
            for (int k = 0; k < 4; k++) {
                int x = r + dr[k], y = c + dc[k];
                if (x < 0 || y < 0 || x >= m || y >= n || dist[x][y] != INT_MAX) continue;
                dist[x][y] = dist[r][c] + 1;
                q.emplace(x, y);
            }
        }
        return dist;
    }
};
