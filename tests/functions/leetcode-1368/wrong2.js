// Mistake: assumes two rounds of forward and backward sweeps suffice instead of repeating until stable.
var minCost = function(grid) {
    const m = grid.length, n = grid[0].length;
    const dp = grid.map(row => row.map(() => Infinity));
    dp[0][0] = 0;
    const relax = (i, j, r, c, sign) => {
        if (r < 0 || c < 0 || r >= m || c >= n) return;
        dp[i][j] = Math.min(dp[i][j], dp[r][c] + (grid[r][c] === sign ? 0 : 1));
    };
    for (let round = 0; round < 2; round++) {
        for (let i = 0; i < m; i++) {
            for (let j = 0; j < n; j++) {
                relax(i, j, i, j - 1, 1);
                relax(i, j, i - 1, j, 3);
            }
        }
        for (let i = m - 1; i >= 0; i--) {
            for (let j = n - 1; j >= 0; j--) {
                relax(i, j, i, j + 1, 2);
                relax(i, j, i + 1, j, 4);
            }
        }
    }
    return dp[m - 1][n - 1];
};
