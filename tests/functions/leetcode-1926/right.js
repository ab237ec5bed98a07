var nearestExit = function(maze, entrance) {
    const m = maze.length, n = maze[0].length;
    const seen = new Set([entrance.join(',')]);
    const queue = [[...entrance, 0]];
    while (queue.length) {
        const [r, c, steps] = queue.shift();
        if (steps > 0 && (r === 0 || c === 0 || r === m - 1 || c === n - 1)) return steps;
        for (const [x, y] of [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]]) {
            const key = `${x},${y}`;
            if (maze[x]?.[y] === '.' && !seen.has(key)) {
                seen.add(key);
                queue.push([x, y, steps + 1]);
            }
        }
    }
    return -1;
};
