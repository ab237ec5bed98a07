var shortestPathAllKeys = function(grid) {
    const m = grid.length, n = grid[0].length;
    const queue = [];
    let all = 0;
    for (let i = 0; i < m; i++) {
        for (let j = 0; j < n; j++) {
            if (grid[i][j] === '@') queue.push([i, j, 0, 0]);
            const key = 'abcdef'.indexOf(grid[i][j]);
            if (key >= 0) all |= 1 << key;
        }
    }
    const seen = new Uint8Array(m * n * 64);
    for (const [r, c, mask, steps] of queue) {
        if (mask === all) return steps;
        for (const [x, y] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
            const ch = grid[x]?.[y];
            if (!ch || ch === '#') continue;
            const lock = 'ABCDEF'.indexOf(ch), key = 'abcdef'.indexOf(ch);
            if (lock >= 0 && !(mask & (1 << lock))) continue;
            const next = key >= 0 ? mask | (1 << key) : mask;
            const id = (x * n + y) * 64 + next;
            if (seen[id]) continue;
            seen[id] = 1;
            queue.push([x, y, next, steps + 1]);
        }
    }
    return -1;
};
