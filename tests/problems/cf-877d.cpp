// Codeforces 877D, Olya and Energy Drinks: a breadth-first search whose runs stop at a nearer cell.
// MISTAKE 1: stops a run at any cell seen before, even one of the next level.
// MISTAKE 2: prints -1 for a distance of 0, so fails when start and goal coincide.
// MISTAKE 3: cuts k down to the number of rows, though a row may be longer.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <queue>
#include <utility>

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const int INF = 1000000000;

char grid[1000][1002];
int dist[1000][1000];

int main() {
    int rows, cols, k, sr, sc, gr, gc;
    if (scanf("%d %d %d", &rows, &cols, &k) != 3) return 1;
    for (int r = 0; r < rows; r++) {
        if (scanf("%s", grid[r]) != 1) return 1;
        for (int c = 0; c < cols; c++) dist[r][c] = INF;
    }
    if (scanf("%d %d %d %d", &sr, &sc, &gr, &gc) != 4) return 1;
    sr--, sc--, gr--, gc--;
    if (MISTAKE == 3 && k > rows) k = rows;

    std::queue<std::pair<int, int>> queue;
    dist[sr][sc] = 0;
    queue.push({sr, sc});
    while (!queue.empty() && dist[gr][gc] == INF) {
        int r = queue.front().first, c = queue.front().second;
        queue.pop();
        for (int d = 0; d < 4; d++) {
            for (int length = 1; length <= k; length++) {
                int nr = r + DR[d] * length, nc = c + DC[d] * length;
                if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) break;
                if (grid[nr][nc] == '#' || dist[nr][nc] <= dist[r][c]) break;
                if (dist[nr][nc] != INF) {
                    if (MISTAKE == 1) break;
                    continue;
                }
                dist[nr][nc] = dist[r][c] + 1;
                queue.push({nr, nc});
            }
        }
    }
    int answer = dist[gr][gc] == INF ? -1 : dist[gr][gc];
    if (MISTAKE == 2 && answer == 0) answer = -1;
    printf("%d\n", answer);
}
