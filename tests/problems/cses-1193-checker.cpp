// Checker for CSES 1193: the route must lead from A to B in as many steps as the answer's.
// Run as `checker INPUT OUTPUT ANSWER`: exit 0 accepts, 1 rejects, 3 blames the input or the answer.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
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

    long long shortest;
    if (!(answer >> shortest)) quit(3, "the answer has no length");
    for (int step = 1; step <= length; step++) {
        std::size_t d = LETTERS.find(route[step - 1]);
        if (d == std::string::npos) reject("step " + std::to_string(step) + " is not U, R, D or L");
        r += DR[d], c += DC[d];
        if (!is_floor(r, c)) reject("step " + std::to_string(step) + " leaves the floor");
    }
    if (grid[r][c] != 'B') reject("the route does not end on B");
    if (length != shortest)
        reject("expected " + std::to_string(shortest) + " steps, found " + std::to_string(length));
}
