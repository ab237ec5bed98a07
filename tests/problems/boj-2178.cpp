// BOJ 2178, Maze Search: a breadth-first search on a flat array with a margin of walls.
// MISTAKE 1: never steps left.
// MISTAKE 2: keeps distances in a byte.
// MISTAKE 3: makes rows 100 wide, so at 100 columns no margin parts a row's end from the next row.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <queue>

const int STRIDE = MISTAKE == 3 ? 100 : 101;
const int STEP[4] = {-STRIDE, 1, STRIDE, -1};

char grid[102 * STRIDE];
bool seen[102 * STRIDE];
int dist[102 * STRIDE];

int main() {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 1; r <= rows; r++)
        if (scanf("%s", grid + r * STRIDE) != 1) return 1;

    std::queue<int> queue;
    seen[STRIDE] = true;
    dist[STRIDE] = 1;
    queue.push(STRIDE);
    while (!queue.empty()) {
        int at = queue.front();
        queue.pop();
        for (int d = 0; d < 4; d++) {
            if (MISTAKE == 1 && d == 3) continue;
            int to = at + STEP[d];
            if (grid[to] != '1' || seen[to]) continue;
            seen[to] = true;
            dist[to] = dist[at] + 1;
            if (MISTAKE == 2) dist[to] = (unsigned char)dist[to];
            queue.push(to);
        }
    }
    printf("%d\n", dist[rows * STRIDE + cols - 1]);
}
