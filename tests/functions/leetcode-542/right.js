var updateMatrix = function(mat) {
    const m = mat.length, n = mat[0].length;
    const INF = m + n;
    const dist = mat.map(row => row.map(v => v === 0 ? 0 : INF));
    let level = [];
    mat.forEach((row, i) => row.forEach((v, j) => { if (v === 0) level.push([i, j]); }));
    for (let d = 1; level.length; d++) {
        const next = [];
        for (const [i, j] of level) {
            for (const [x, y] of [[i + 1, j], [i - 1, j], [i, j + 1], [i, j - 1]]) {
                if (x >= 0 && y >= 0 && x < m && y < n && dist[x][y] > d) {
                    dist[x][y] = d;
                    next.push([x, y]);
                }
            }
        }
        level = next;
    }
    return dist;
};
