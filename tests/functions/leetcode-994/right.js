var orangesRotting = function(grid) {
    const queue = [];
    grid.forEach((row, r) => row.forEach((v, c) => { if (v === 2) queue.push([r, c, 0]); }));
    let time = 0;
    while (queue.length) {
        const [r, c, t] = queue.shift();
        time = t;
        for (const [dr, dc] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
            if (grid[r + dr]?.[c + dc] === 1) {
                grid[r + dr][c + dc] = 2;
                queue.push([r + dr, c + dc, t + 1]);
            }
        }
    }
    return grid.flat().includes(1) ? -1 : time;
};
