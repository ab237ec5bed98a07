// Mistake: the second pass runs top-left to bottom-right again instead of in reverse.
class Solution {
    public int[][] updateMatrix(int[][] mat) {
        int m = mat.length, n = mat[0].length, inf = m + n;
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                if (mat[r][c] == 0) continue;
                int top = r > 0 ? mat[r - 1][c] : inf;
                int left = c > 0 ? mat[r][c - 1] : inf;
                mat[r][c] = Math.min(top, left) + 1;
            }
        }
        for (int r = 0; r < m; r++) {
            for (int c = 0; c < n; c++) {
                int bottom = r < m - 1 ? mat[r + 1][c] : inf;
                int right = c < n - 1 ? mat[r][c + 1] : inf;
                mat[r][c] = Math.min(mat[r][c], Math.min(bottom, right) + 1);
            }
        }
        return mat;
    }
}
