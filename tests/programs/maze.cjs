// BOJ 2178: the fewest cells on a way from corner to corner.
const grid = require("node:fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).slice(2);
const cells = grid.map((line) => Array(line.length).fill(0));
cells[0][0] = 1;
const queue = [[0, 0]];
for (const [row, col] of queue) {
  for (const [r, c] of [[row + 1, col], [row, col + 1], [row, col - 1], [row - 1, col]]) {
    if (grid[r]?.[c] === "1" && !cells[r][c]) {
      cells[r][c] = cells[row][col] + 1;
      queue.push([r, c]);
    }
  }
}
console.log(cells[grid.length - 1][grid[0].length - 1]);
