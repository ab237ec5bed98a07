class Solution {
public:
    int shortestPathBinaryMatrix(vector<vector<int>>& grid) {
        int n = grid.size();
        if (grid[0][0] || grid[n - 1][n - 1]) return -1;
        vector<vector<int>> dist(n, vector<int>(n, 1e9));
        set<array<int, 3>> st;
        dist[0][0] = 1;
        st.insert({1, 0, 0});
        while (!st.empty()) {
            auto [d, r, c] = *st.begin();
            st.erase(st.begin());
            if (r == n - 1 && c == n - 1) return d;
            for (int x = r - 1; x <= r + 1; x++)
                for (int y = c - 1; y <= c + 1; y++)
                    if (x >= 0 && y >= 0 && x < n && y < n && !grid[x][y] && d + 1 < dist[x][y]) {
                        dist[x][y] = d + 1;
                        st.insert({d + 1, x, y});
                    }
        }
        return -1;
    }
};
