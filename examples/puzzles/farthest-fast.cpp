// The same with two searches, the second from the cell that the first reached last. That is right
// for a tree, and wrong for a maze with loops.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    int rows, cols, last = 0, longest = 0;
    cin >> rows >> cols;
    vector<string> grid(rows);
    for (auto &row : grid) cin >> row;
    while (grid[last / cols][last % cols] == '#') last++;
    for (int round = 0; round < 2; round++) {
        vector<int> steps(rows * cols, -1);
        queue<int> next({last});
        for (steps[last] = 0; !next.empty(); next.pop()) {
            last = next.front(), longest = steps[last];
            int row = last / cols, col = last % cols;
            for (auto [r, c] : {pair{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}}) {
                if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] == '#') continue;
                if (steps[r * cols + c] >= 0) continue;
                steps[r * cols + c] = longest + 1;
                next.push(r * cols + c);
            }
        }
    }
    cout << longest << "\n";
}
