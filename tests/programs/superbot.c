/* A right and fast Superbot solver: a queue over (cell, direction under the cursor). */
#include <stdio.h>
#include <string.h>

static const int DOWN[4] = {0, 0, -1, 1}, RIGHT[4] = {-1, 1, 0, 0};

struct state {
    int row, col, direction, time;
};

static int solve(int height, int width, int period, char board[][16]) {
    char seen[10][10][4] = {0};
    struct state queue[400];
    int head = 0, tail = 0;
    for (int row = 0; row < height; row++) {
        const char *robot = strchr(board[row], '@');
        if (robot) {
            queue[tail++] = (struct state){row, (int)(robot - board[row]), 0, 0};
            seen[row][robot - board[row]][0] = 1;
        }
    }
    while (head < tail) {
        struct state now = queue[head++];
        if (board[now.row][now.col] == '$') return now.time;
        for (int action = 0; action < 4; action++) {
            struct state next = now;
            if (action == 2) {
                next.row += DOWN[now.direction];
                next.col += RIGHT[now.direction];
            } else {
                next.direction += action;
            }
            next.time++;
            next.direction = (next.direction + (next.time % period ? 0 : 3)) % 4;
            if (next.row < 0 || next.row >= height || next.col < 0 || next.col >= width) continue;
            if (board[next.row][next.col] == '*' || seen[next.row][next.col][next.direction]) continue;
            seen[next.row][next.col][next.direction] = 1;
            queue[tail++] = next;
        }
    }
    return -1;
}

int main(void) {
    int cases, height, width, period;
    char board[10][16];
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d %d", &height, &width, &period) == 3) {
        for (int row = 0; row < height; row++)
            if (scanf("%15s", board[row]) != 1) return 1;
        int seconds = solve(height, width, period, board);
        if (seconds < 0) puts("YouBadbad");
        else printf("%d\n", seconds);
    }
    return 0;
}
