// Checker for CSES 1194: the route must reach the border and stay ahead of every monster.
// Run as `checker INPUT OUTPUT ANSWER`: exit 0 accepts, 1 rejects, 3 blames the input or the answer.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const std::string LETTERS = "URDL";

[[noreturn]] void quit(int status, const std::string &reason) {
    std::cerr << reason << '\n';
    std::exit(status);
}

[[noreturn]] void reject(const std::string &reason) { quit(1, reason); }

int main(int argc, char **argv) {
    if (argc != 4) quit(3, "usage: checker INPUT OUTPUT ANSWER");
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);

    int rows, cols, r = -1, c = -1;
    if (!(input >> rows >> cols) || rows < 1 || cols < 1) quit(3, "the input has no sizes");
    std::vector<std::string> grid(rows);
    for (int i = 0; i < rows; i++) {
        if (!(input >> grid[i]) || (int)grid[i].size() != cols) quit(3, "the input has a bad row");
        if (grid[i].find('A') != std::string::npos) r = i, c = grid[i].find('A');
    }
    if (r < 0) quit(3, "the input has no A");
    auto is_floor = [&](int i, int j) {
        return i >= 0 && i < rows && j >= 0 && j < cols && grid[i][j] != '#';
    };

    std::string expected, verdict, route, extra;
    answer >> expected;
    if (expected != "YES" && expected != "NO") quit(3, "the answer is neither YES nor NO");
    output >> verdict;
    if (verdict != expected) reject("expected " + expected + ", found \"" + verdict + "\"");
    long long length = 0;
    if (verdict == "YES") {
        if (!(output >> length)) reject("no length follows YES");
        if (length != 0) output >> route;
        if ((long long)route.size() != length) reject("the route is not of the stated length");
    }
    if (output >> extra) reject("the output goes on after its end");
    if (verdict == "NO") return 0;

    if (length > (long long)rows * cols) reject("the route has more steps than the grid has cells");

    const int never = rows * cols + 1;
    std::vector<std::vector<int>> monster(rows, std::vector<int>(cols, never));
    std::queue<std::pair<int, int>> queue;
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            if (grid[i][j] != 'M') continue;
            monster[i][j] = 0;
            queue.push({i, j});
        }
    }
    for (; !queue.empty(); queue.pop()) {
        int i = queue.front().first, j = queue.front().second;
        for (int d = 0; d < 4; d++) {
            int ni = i + DR[d], nj = j + DC[d];
            if (!is_floor(ni, nj) || monster[ni][nj] != never) continue;
            monster[ni][nj] = monster[i][j] + 1;
            queue.push({ni, nj});
        }
    }

    for (int step = 1; step <= length; step++) {
        std::size_t d = LETTERS.find(route[step - 1]);
        if (d == std::string::npos) reject("step " + std::to_string(step) + " is not U, R, D or L");
        r += DR[d], c += DC[d];
        if (!is_floor(r, c)) reject("step " + std::to_string(step) + " leaves the floor");
        if (monster[r][c] <= step) reject("a monster can meet step " + std::to_string(step));
    }
    if (r != 0 && r != rows - 1 && c != 0 && c != cols - 1) reject("the route ends off the border");
}
