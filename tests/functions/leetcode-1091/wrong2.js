// Mistake: typo in the direction list: up-left is missing and up-right appears twice.
var shortestPathBinaryMatrix = function(grid) {
    const n = grid.length;
    if (grid[0][0] === 1) return -1;
    const dirs = [[-1, 1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
    let level = [[0, 0]];
    grid[0][0] = 1;
    for (let len = 1; level.length; len++) {
        const next = [];
        for (const [r, c] of level) {
            if (r === n - 1 && c === n - 1) return len;
            for (const [dr, dc] of dirs) {
                if (grid[r + dr]?.[c + dc] === 0) {
                    grid[r + dr][c + dc] = 1;
                    next.push([r + dr, c + dc]);
                }
            }
        }
        level = next;
    }
    return -1;
};
