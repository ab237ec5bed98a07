var shortestPath = function(grid, k) {
    const m = grid.length, n = grid[0].length;
    const fewest = Array.from({ length: m }, () => Array(n).fill(k + 1));
    fewest[0][0] = 0;
    const queue = [{ r: 0, c: 0, used: 0, steps: 0 }];
    for (let head = 0; head < queue.length; head++) {
        const { r, c, used, steps } = queue[head];
        if (r === m - 1 && c === n - 1) return steps;
        for (const [x, y] of [[r + 1, c], [r, c + 1], [r - 1, c], [r, c - 1]]) {
            if (x < 0 || y < 0 || x >= m || y >= n) continue;
            const u = used + grid[x][y];
            if (u < fewest[x][y]) {
                fewest[x][y] = u;
                queue.push({ r: x, c: y, used: u, steps: steps + 1 });
            }
        }
    }
    return -1;
};
