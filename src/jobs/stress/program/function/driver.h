// Calls a function on each case of standard input. `mod.rs` says what every driver does.
//
// This comes before the source, so that none of the source's macros can change it. GRIDPROOF_FUNCTION is the
// function's name, and GRIDPROOF_ARITY the number of its parameters.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <unordered_map>
#include <unordered_set>
#endif
#include <unistd.h>

namespace gridproof {

constexpr int UNFIT = 3;
constexpr size_t SMALL_INPUT = 256;

// The lines of the input, and the file for results. They are set up before any of the source's own code runs.
inline std::vector<std::string> lines;
inline FILE *const results = [] {
    std::string text(1 << 16, 0), input;
    while (size_t length = fread(text.data(), 1, text.size(), stdin)) input.append(text, 0, length);
    std::istringstream stream(input);
    while (std::getline(stream, text)) lines.push_back(text);
    FILE *file = fdopen(dup(1), "w");
    bool is_heard = lines.size() == GRIDPROOF_ARITY && input.size() <= SMALL_INPUT;
    dup2(is_heard ? 2 : fileno(fopen("/dev/null", "w")), 1);
    if (is_heard) setvbuf(stdout, nullptr, _IONBF, 0);
    return file;
}();

// While this is above 0, it counts the arguments that are still to be checked.
inline int unchecked = 0;

// The string or the bare word at `at`, without quotes.
inline std::string word(const char *&at) {
    std::string text;
    if (*at == '[') _Exit(UNFIT);
    if (*at != '"') {
        while (*at && *at != ',' && *at != ']') text += *at++;
        return text;
    }
    for (at++; *at != '"'; at++) text += *at == '\\' ? *++at : *at;
    at++;
    return text;
}

template <class T> constexpr bool is_list = std::is_same_v<T, std::string>;
template <class T> constexpr bool is_list<std::vector<T>> = true;
template <class T> constexpr bool is_value = std::is_arithmetic_v<T> || is_list<T>;

template <class T> T read(const char *&at) {
    T value{};
    if constexpr (std::is_same_v<T, char>) {
        std::string text = word(at);
        if (text.size() != 1) _Exit(UNFIT);
        value = text[0];
    } else if constexpr (std::is_arithmetic_v<T>) {
        std::string text = word(at);
        char *end;
        value = strtoll(text.c_str(), &end, 10);
        if (*end) _Exit(UNFIT);
    } else if constexpr (is_list<T>) {
        using Item = typename T::value_type;
        if (*at == '[') {
            for (at++; *at != ']'; at += *at == ',') value.push_back(read<Item>(at));
            at++;
        } else if constexpr (std::is_same_v<Item, char>) {
            std::string text = word(at);
            value.assign(text.begin(), text.end());
        } else {
            _Exit(UNFIT);
        }
        // The sanitizer sees a read past the end only if no spare room lies there.
        value.shrink_to_fit();
    } else {
        _Exit(UNFIT);
    }
    return value;
}

template <class T> void write(const T &value, std::string &text) {
    if constexpr (std::is_same_v<T, bool>) {
        text += value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        write(std::string(1, value), text);
    } else if constexpr (std::is_same_v<T, std::string>) {
        text += '"';
        for (char letter : value) text += std::string(letter == '"' || letter == '\\', '\\') + letter;
        text += '"';
    } else if constexpr (std::is_floating_point_v<T>) {
        char digits[400];
        text.append(digits, snprintf(digits, sizeof digits, "%.12f", double(value)));
    } else if constexpr (std::is_integral_v<T>) {
        text += std::to_string(value);
    } else {
        const char *gap = "";
        text += '[';
        for (const typename T::value_type &item : value) write(item, text += std::exchange(gap, ","));
        text += ']';
    }
}

}  // namespace gridproof

// An argument that becomes whatever type the function asks for. It stands outside the namespace so that a plain
// function, which is declared later, is found through it.
struct GridproofArgument {
    const std::string &line;
    std::shared_ptr<void> value;
    std::function<void(std::string &)> write;

    template <class T, class Plain = std::remove_const_t<T>, class = std::enable_if_t<gridproof::is_value<Plain>>>
    operator T &() {
        const char *at = line.c_str();
        auto own = std::make_shared<Plain>(gridproof::read<Plain>(at));
        if (gridproof::unchecked > 0 && --gridproof::unchecked == 0) _Exit(0);
        value = own;
        write = [own](std::string &text) { gridproof::write(*own, text); };
        return *own;
    }
};

class Solution;

namespace gridproof {

// The first of these that compiles is chosen: the method, the plain function, or neither.
template <class S, class... A> auto call(int, A &...all) -> decltype(std::declval<S &>().GRIDPROOF_FUNCTION(all...)) {
    return std::make_unique<S>()->GRIDPROOF_FUNCTION(all...);
}
template <class S, class... A> auto call(long, A &...all) -> decltype(GRIDPROOF_FUNCTION(all...)) {
    return GRIDPROOF_FUNCTION(all...);
}
struct Anything {
    Anything(int) {}
};
template <class S, class... A> void call(Anything, A &...) { _Exit(UNFIT); }

template <class S, size_t... Index> void answer(size_t first, std::index_sequence<Index...>) {
    GridproofArgument arguments[] = {{lines[first + Index], {}, {}}...};
    std::string text;
    // A function that returns nothing works on its first argument.
    if constexpr (std::is_void_v<decltype(call<S>(0, arguments[Index]...))>) {
        call<S>(0, arguments[Index]...);
        arguments[0].write(text);
    } else {
        write(call<S>(0, arguments[Index]...), text);
    }
    fprintf(results, "%s\n", text.c_str());
    fflush(results);
}

template <class S> int run(bool only_checks) {
    unchecked = only_checks ? GRIDPROOF_ARITY : 0;
    for (size_t first = 0; first < lines.size(); first += GRIDPROOF_ARITY) {
        answer<S>(first, std::make_index_sequence<GRIDPROOF_ARITY>());
    }
    return 0;
}

}  // namespace gridproof

using namespace std;

// The source may have a `main` of its own, for trying it out.
#define main gridproof_unused_main
