var minCost = function(grid) {
    const m = grid.length, n = grid[0].length;
    const dirs = [[0, 1], [0, -1], [1, 0], [-1, 0]];
    const done = grid.map(row => row.map(() => false));
    let cur = [[0, 0]];
    for (let cost = 0; cur.length; cost++) {
        const next = [];
        while (cur.length) {
            const [r, c] = cur.pop();
            if (r < 0 || c < 0 || r >= m || c >= n || done[r][c]) continue;
            if (r === m - 1 && c === n - 1) return cost;
            done[r][c] = true;
            dirs.forEach(([dr, dc], i) => {
                (grid[r][c] === i + 1 ? cur : next).push([r + dr, c + dc]);
            });
        }
        cur = next;
    }
    return -1;
};
