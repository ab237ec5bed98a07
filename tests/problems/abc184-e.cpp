// AtCoder ABC 184 E, Third Avenue: a breadth-first search that uses each letter once.
// MISTAKE 1: folds case, so that S and G are teleporters along with s and g.
// MISTAKE 2: tests letters with < 'z', so z is no teleporter.
// MISTAKE 3: keeps only the first three cells of each letter, the most that a sample has.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cctype>
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

using Cell = std::pair<int, int>;

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};

int rows, cols;
char grid[2000][2002];
int dist[2000][2000];
std::vector<Cell> teleporters[26];

// The teleporter's letter from 0, or -1 for any other symbol.
int letter_of(char symbol) {
    if (MISTAKE == 1) symbol = tolower(symbol);
    if (MISTAKE == 2 && symbol == 'z') return -1;
    return symbol >= 'a' && symbol <= 'z' ? symbol - 'a' : -1;
}

int solve() {
    std::queue<Cell> queue;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            dist[r][c] = -1;
            if (grid[r][c] == 'S') {
                dist[r][c] = 0;
                queue.push({r, c});
            }
            int letter = letter_of(grid[r][c]);
            if (letter < 0) continue;
            if (MISTAKE == 3 && teleporters[letter].size() == 3) continue;
            teleporters[letter].push_back({r, c});
        }
    }
    while (!queue.empty()) {
        int r = queue.front().first, c = queue.front().second;
        queue.pop();
        if (grid[r][c] == 'G') return dist[r][c];
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) continue;
            if (grid[nr][nc] == '#' || dist[nr][nc] != -1) continue;
            dist[nr][nc] = dist[r][c] + 1;
            queue.push({nr, nc});
        }
        int letter = letter_of(grid[r][c]);
        if (letter < 0) continue;
        for (Cell to : teleporters[letter]) {
            if (dist[to.first][to.second] != -1) continue;
            dist[to.first][to.second] = dist[r][c] + 1;
            queue.push(to);
        }
        teleporters[letter].clear();
    }
    return -1;
}

int main() {
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%s", grid[r]) != 1) return 1;
    printf("%d\n", solve());
}
