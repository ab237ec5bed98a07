// An output validator that accepts any right route, by the rules in puzzle.h.
//
// It is run as `validator INPUT ANSWER FEEDBACK_FOLDER`, with a submission's output on standard input.
// It exits 42 to accept, 43 to reject, and 1 if the fault is the jury's. It searches for no route
// itself: the best cost of a case is that of the jury's route.
//
// Outputs are compared token by token. An empty route may leave no token, so the letters that come
// next may belong to this case or to a later one. Both readings are followed until one fails.
#include <fstream>
#include <iostream>
#include <iterator>

#include "puzzle.h"
#include "replay.h"

using Tokens = std::vector<std::string>;

Tokens tokens_of(const std::string &text) {
    const char *blanks = " \t\n\f\r";
    Tokens tokens;
    for (size_t start = 0, end = 0; (start = text.find_first_not_of(blanks, end)) != text.npos;) {
        end = text.find_first_of(blanks, start);
        tokens.push_back(text.substr(start, end - start));
    }
    return tokens;
}

// A token as a message shows it: short, and in printable ASCII.
std::string shown(const Tokens &tokens, size_t index) {
    if (index >= tokens.size()) return "nothing";
    std::string text = tokens[index].substr(0, 40);
    std::replace_if(text.begin(), text.end(), [](char byte) { return byte < ' ' || byte > '~'; }, '?');
    return "`" + text + (tokens[index].size() > 40 ? "...`" : "`");
}

std::string letters_in(std::string text) {
    auto is_no_letter = [](char byte) { return LETTERS.find(byte) == LETTERS.npos; };
    text.erase(std::remove_if(text.begin(), text.end(), is_no_letter), text.end());
    return text;
}

// The text of `parts`. Without a scope, 0 stands for each number.
std::string filled(const Template &parts, const Scope *scope) {
    std::string text;
    for (const Part &part : parts) text += part.number ? std::to_string(scope ? (*part.number)(*scope) : 0) : part.text;
    return text;
}

// The jury's answer or a submission's output, which is read a case at a time.
class Output {
  public:
    // What was last found wrong.
    std::string fault;

    Output(const Rules &rules, const std::string &text) : rules(rules), tokens(tokens_of(text)) {
        Tokens before = tokens_of(filled(rules.before_route, nullptr) + "#");
        route_token = before.size() - 1;
        letters_before = letters_in(before.back()).size();
        letters_after = letters_in(tokens_of("#" + filled(rules.after_route, nullptr)).front()).size();
    }

    // Reads the text for a case with a route that costs at most `best`, and gives that route's cost.
    // If there is no such text, it reads nothing.
    std::optional<Number> read_found(const Replay &replay, Scope scope, Number best) {
        std::optional<Number> least;
        std::set<size_t> ends;
        for (size_t start : starts) {
            for (const std::string &route : std::set<std::string>{"", route_after(start)}) {
                Replayed replayed = replay.follow(route, best);
                if (!replayed.cost) {
                    fault = route.empty() ? "a route is missing" : "the route " + replayed.fault;
                    continue;
                }
                scope.answer = *replayed.cost;
                auto end = match(start, filled(rules.before_route, &scope) + route + filled(rules.after_route, &scope));
                if (!end) continue;
                ends.insert(*end);
                least = std::min(scope.answer, least.value_or(LLONG_MAX));
            }
        }
        if (least) starts = ends;
        return least;
    }

    // Reads a text that has no route, and says whether it is there.
    bool read(const Template &text, const Scope &scope) {
        std::set<size_t> ends;
        for (size_t start : starts) {
            if (auto end = match(start, filled(text, &scope))) ends.insert(*end);
        }
        if (!ends.empty()) starts = ends;
        return !ends.empty();
    }

    bool read_end() {
        fault = shown(tokens, *starts.rbegin()) + " follows the last answer";
        return starts.count(tokens.size());
    }

  private:
    const Rules &rules;
    Tokens tokens;
    // Each index at which the next case's tokens may begin.
    std::set<size_t> starts{0};
    // Which of a case's tokens holds the route, and how many of the LETTERS in it are other text.
    size_t route_token, letters_before, letters_after;

    std::string route_after(size_t start) const {
        std::string letters = start + route_token < tokens.size() ? letters_in(tokens[start + route_token]) : "";
        size_t others = letters_before + letters_after;
        return letters.size() > others ? letters.substr(letters_before, letters.size() - others) : "";
    }

    // The index after the tokens of `text`, if they stand at `start`.
    std::optional<size_t> match(size_t start, const std::string &text) {
        Tokens expected = tokens_of(text);
        for (size_t index = 0; index < expected.size(); index++) {
            if (start + index < tokens.size() && tokens[start + index] == expected[index]) continue;
            fault = "expected " + shown(expected, index) + ", but found " + shown(tokens, start + index);
            return {};
        }
        return start + expected.size();
    }
};

// What is wrong with a submission's output, if anything. The jury's answer is read to its end in any case.
std::optional<std::string> objection(Input input, const std::string &answer, const std::string &output) {
    const Rules rules = puzzle_rules();
    Output jury(rules, answer), team(rules, output);
    std::optional<std::string> fault;
    auto judge = [&](const Case &in, const Scope &scope, const std::string &name) {
        Replay replay(rules, in);
        std::optional<Number> best = jury.read_found(replay, scope, LLONG_MAX);
        if (!best && !jury.read(rules.none, scope)) throw JudgeError(name + "the jury's answer has no legal route");
        if (fault) return;

        std::optional<Number> cost = team.read_found(replay, scope, best && !rules.any_route ? *best : LLONG_MAX);
        if (cost && (!best || (*cost < *best && !rules.any_route))) {
            throw JudgeError(name + "the submission's route is better than the jury's answer");
        }
        if (best ? !cost : !team.read(rules.none, scope)) fault = name + team.fault;
    };
    Number number = 0;
    read_cases(input, [&](Case in) {
        Scope scope{&in};
        scope.case_number = ++number;
        std::string name = "case " + std::to_string(number) + ": ";
        if (!jury.read(rules.heading, scope)) throw JudgeError(name + "in the jury's answer, " + jury.fault);
        if (!fault && !team.read(rules.heading, scope)) fault = name + team.fault;
        for (; in.query < in.queries; in.query++) judge(in, scope, name);
    });
    if (!input.is_at_end()) throw JudgeError("the input goes on after its last case");
    if (!jury.read_end()) throw JudgeError("in the jury's answer, " + jury.fault);
    if (!fault && !team.read_end()) fault = team.fault;
    return fault;
}

std::string contents(std::istream &stream) { return {std::istreambuf_iterator<char>(stream), {}}; }

int main(int count, char **arguments) {
    try {
        if (count < 4) throw JudgeError("usage: validator INPUT ANSWER FEEDBACK_FOLDER < OUTPUT");
        std::ios::sync_with_stdio(false);
        std::ifstream input(arguments[1]), answer(arguments[2]);
        if (!input || !answer) throw JudgeError("the input or the jury's answer cannot be read");
        auto fault = objection(Input(contents(input)), contents(answer), contents(std::cin));
        if (!fault) return 42;
        std::ofstream(arguments[3] + std::string("/judgemessage.txt")) << *fault << '\n';
        return 43;
    } catch (const std::exception &error) {
        std::cerr << "judge's error: " << error.what() << '\n';
        return 1;
    }
}
