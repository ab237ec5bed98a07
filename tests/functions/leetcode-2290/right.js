var minimumObstacles = function(grid) {
    const m = grid.length, n = grid[0].length;
    const seen = new Uint8Array(m * n);
    seen[0] = 1;
    let cur = [[0, 0]];
    for (let removed = 0; cur.length; removed++) {
        const next = [];
        while (cur.length) {
            const [r, c] = cur.pop();
            if (r === m - 1 && c === n - 1) return removed;
            for (const [x, y] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
                if (x < 0 || y < 0 || x >= m || y >= n || seen[x * n + y]) continue;
                seen[x * n + y] = 1;
                (grid[x][y] ? next : cur).push([x, y]);
            }
        }
        cur = next;
    }
    return -1;
};
