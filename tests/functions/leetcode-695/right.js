var maxAreaOfIsland = function(grid) {
    let best = 0;
    for (let i = 0; i < grid.length; i++) {
        for (let j = 0; j < grid[i].length; j++) {
            let area = 0;
            const stack = [[i, j]];
            while (stack.length > 0) {
                const [r, c] = stack.pop();
                if (!grid[r] || !grid[r][c]) continue;
                grid[r][c] = 0;
                area++;
                stack.push([r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]);
            }
            best = Math.max(best, area);
        }
    }
    return best;
};
