// BOJ 7576, Tomato: a breadth-first search from all ripe cells at once.
// MISTAKE 1: prints 0 whenever nothing ripened, even if unripe cells are left.
// MISTAKE 2: bounds the columns by the height when it looks for unripe cells at the end.
// MISTAKE 3: uses a ring of 65536 entries as its queue, which many ripe cells overrun.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>

struct Cell {
    int r, c;
};

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const int CAPACITY = 1000 * 1000 + 1;

int rows, cols;
int grid[1000][1000];  // A ripe cell holds its day plus one.
Cell queue[CAPACITY];
int head, tail;

void push(int r, int c) {
    queue[tail++] = {r, c};
    if (MISTAKE == 3) tail %= 65536;
}

Cell pop() {
    Cell cell = queue[head++];
    if (MISTAKE == 3) head %= 65536;
    return cell;
}

int solve() {
    int days = 0;
    while (head != tail) {
        Cell at = pop();
        days = grid[at.r][at.c] - 1;
        for (int d = 0; d < 4; d++) {
            int nr = at.r + DR[d], nc = at.c + DC[d];
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols || grid[nr][nc] != 0) continue;
            grid[nr][nc] = grid[at.r][at.c] + 1;
            push(nr, nc);
        }
    }
    if (MISTAKE == 1 && days == 0) return 0;
    int width = MISTAKE == 2 ? rows : cols;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < width; c++)
            if (grid[r][c] == 0) return -1;
    return days;
}

int main() {
    if (scanf("%d %d", &cols, &rows) != 2) return 1;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (scanf("%d", &grid[r][c]) != 1) return 1;
            if (grid[r][c] == 1) push(r, c);
        }
    }
    printf("%d\n", solve());
}
