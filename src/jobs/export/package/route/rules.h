// The forms in which puzzle.h states a puzzle's rules, and the arithmetic of their expressions.
#pragma once

#include <climits>
#include <optional>
#include <set>

#include "case.h"

// The values of the names that an expression may use.
struct Scope {
    const Case *in;
    Number place = 0;
    const Number *memory = nullptr;
    Number there = 0, dir = 0, dr = 0, dc = 0;
    Number answer = 0, case_number = 0;
};

// Why an expression has no value.
struct Undefined {
    const char *reason;
};

struct Expression {
    // What the puzzle file says.
    std::string text;
    Number (*compute)(const Scope &);

    Number operator()(const Scope &scope) const {
        try {
            return compute(scope);
        } catch (Undefined undefined) {
            throw JudgeError("the rule `" + text + "` " + undefined.reason);
        }
    }
};

#define EXPRESSION(text, ...) Expression{text, []([[maybe_unused]] const Scope &it) -> Number { return __VA_ARGS__; }}

struct Variable {
    Expression least, most, initial;
};

// One kind of move. It is always a single four-way step, since a route spells no other.
struct Move {
    // The letter of each direction, in the order of `dir`.
    std::string letters;
    std::set<Number> onto;
    Expression condition;
    // The index of a variable, and its new value.
    std::vector<std::pair<size_t, Expression>> set;
    Expression cost;
};

// Some text of the output, or the number that stands there.
struct Part {
    std::string text;
    std::optional<Expression> number;
};
using Template = std::vector<Part>;

struct Rules {
    Expression start, goal, most;
    std::vector<Variable> memory;
    std::vector<Move> moves;
    // The symbols on which a fire or flood begins, and those to which it spreads.
    std::set<Number> hazard_from, hazard_onto;
    Template heading, before_route, after_route, none;
    // Any legal route is right, and not only a cheapest one.
    bool any_route = false;
};

inline Number fitted(__int128 value) {
    if (value < LLONG_MIN || value > LLONG_MAX) throw Undefined{"overflows 64 bits"};
    return Number(value);
}

inline Number divisor(Number value) {
    if (value == 0) throw Undefined{"divides by zero"};
    return value;
}

inline Number shift(Number bits) {
    if (bits < 0 || bits > 63) throw Undefined{"shifts by less than 0 or more than 63"};
    return bits;
}

inline Number add(Number a, Number b) { return fitted(__int128(a) + b); }
inline Number subtract(Number a, Number b) { return fitted(__int128(a) - b); }
inline Number multiply(Number a, Number b) { return fitted(__int128(a) * b); }
inline Number divide(Number a, Number b) { return fitted(__int128(a) / divisor(b)); }
inline Number modulo(Number a, Number b) { return a - divide(a, b) * b; }
inline Number shift_left(Number a, Number b) { return fitted(a * (__int128(1) << shift(b))); }
inline Number shift_right(Number a, Number b) { return a >> shift(b); }
inline Number negate(Number a) { return subtract(0, a); }
inline Number absolute(Number a) { return a < 0 ? negate(a) : a; }

inline Number power(Number base, Number exponent) {
    if (exponent < 0) throw Undefined{"has a negative exponent"};
    // Only 0, 1 and -1 survive an exponent above 63, and for them only its parity counts.
    Number result = 1;
    for (Number left = std::min(exponent, 64 + exponent % 2); left > 0; left--) result = multiply(result, base);
    return result;
}

// Where a symbol first stands.
inline Coordinates first_of(const Case &in, Number symbol) {
    Number place = in.occurrences(symbol).first;
    if (place < 0) throw Undefined{"asks where a symbol stands that the case lacks"};
    return in.coordinates(place);
}

// The symbol in a cell of the first layer. Outside the grid it is `wall`, if the puzzle has one.
inline Number cell(const Case &in, Number row, Number col, std::optional<Number> wall) {
    if (row >= 0 && row < in.sides[ROW] && col >= 0 && col < in.sides[COL]) return in.cells[in.place({0, row, col})];
    if (!wall) throw Undefined{"asks for a cell outside the grid"};
    return *wall;
}
