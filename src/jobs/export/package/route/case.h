// A case of a grid puzzle, and the reading of an input file.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

using Number = long long;

// A layer, a row and a column, or a length along each of those axes.
using Coordinates = std::array<Number, 3>;
enum Axis { LAYER, ROW, COL };

// The length of a side that only the grid shows, until the grid has been read.
constexpr Number UNKNOWN = -1;

// A fault of the input, the jury's answer or the rules. No submission is to blame for it.
struct JudgeError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A cell is known by its place, which is its number in reading order. It holds a symbol's value.
struct Case {
    Coordinates sides{};
    std::vector<Number> parameters;
    // These count from 0, whatever the file counts from.
    std::vector<Coordinates> points;
    std::vector<Number> cells;
    // The values of each name in the list of queries, and the query that is being judged.
    std::vector<std::vector<Number>> columns;
    Number queries = 1, query = 0;
    // The range of a wide grid's open cells. By default it is empty.
    Number least = 1, most = 0;

    // The symbol in a place. One symbol, with the least of all values, stands for the whole range.
    Number symbol(Number place) const { return least <= cells[place] && cells[place] <= most ? LLONG_MIN : cells[place]; }

    Number area() const { return sides[LAYER] * sides[ROW] * sides[COL]; }

    Number place(Coordinates at) const { return (at[LAYER] * sides[ROW] + at[ROW]) * sides[COL] + at[COL]; }

    Coordinates coordinates(Number place) const {
        return {place / sides[COL] / sides[ROW], place / sides[COL] % sides[ROW], place % sides[COL]};
    }

    // The place that lies `offset` from `from`, or -1 if that is outside the grid.
    Number shifted(Number from, Coordinates offset) const {
        Coordinates at = coordinates(from);
        for (Axis axis : {LAYER, ROW, COL}) {
            at[axis] += offset[axis];
            if (at[axis] < 0 || at[axis] >= sides[axis]) return -1;
        }
        return place(at);
    }

    struct Occurrences {
        Number count = 0, first = -1;
    };

    // A rule may ask this in every move, so the grid is searched only once for each symbol.
    Occurrences occurrences(Number symbol) const {
        auto [entry, is_new] = census.try_emplace(symbol);
        for (Number place = 0; is_new && place < area(); place++) {
            if (cells[place] == symbol && entry->second.count++ == 0) entry->second.first = place;
        }
        return entry->second;
    }

  private:
    mutable std::map<Number, Occurrences> census;
};

// How a grid is written.
struct GridFormat {
    // The value of each symbol, by its text.
    std::map<std::string, Number> symbols;
    // In a wide grid, any other number is a cell too.
    bool is_spaced = false, is_square = false, is_wide = false;
};

// Reads no more strictly than it must, since strictness is the input validator's job.
class Input {
  public:
    explicit Input(const std::string &text) : stream(text) {}

    // What is no part of a row. Where a space is a cell, it is taken out.
    std::string blanks = " \t\r\n";

    bool is_at_end() {
        while (stream.peek() != EOF && blanks.find(char(stream.peek())) != blanks.npos) stream.get();
        return stream.peek() == EOF;
    }

    // Passes over a comma or a bracket.
    void sign() { (stream >> std::ws).get(); }

    // Reads the next line if it holds only zeros, and says whether it did.
    bool skip_zeros() {
        auto start = (stream >> std::ws).tellg();
        std::string line;
        if (std::getline(stream, line) && line.find_first_not_of("0 \r") == line.npos) return true;
        stream.seekg(start);
        return false;
    }

    Number number() {
        Number value;
        if (!(stream >> value)) throw JudgeError("the input lacks a number");
        return value;
    }

    // Reads the cells, and fills in the sides that are UNKNOWN.
    void grid(Case &it, const GridFormat &format) {
        Coordinates &sides = it.sides;
        Number layer = 0;
        for (; layer != sides[LAYER] && !is_at_end(); layer++) {
            Number row = 0;
            for (; row != sides[ROW]; row++) {
                Number length = read_row(it.cells, format);
                if (length == 0) break;
                settle(sides[COL], length);
                if (format.is_square) sides[ROW] = length;
            }
            settle(sides[ROW], row);
        }
        settle(sides[LAYER], layer);
        if (it.cells.empty()) throw JudgeError("the input lacks a grid");
    }

  private:
    std::istringstream stream;

    static void settle(Number &side, Number length) {
        if (side != UNKNOWN && side != length) throw JudgeError("a grid of the input has the wrong size");
        side = length;
    }

    // Appends the cells of the next line, and gives their number.
    Number read_row(std::vector<Number> &cells, const GridFormat &format) {
        std::string line;
        std::getline(stream, line);
        Number length = 0;
        for (size_t start = 0, end = 0; (start = line.find_first_not_of(blanks, end)) != line.npos; length++) {
            // In UTF-8, each byte of a character but its first begins with the bits 10.
            auto goes_on = [&](char byte) { return format.is_spaced ? byte != ' ' && byte != '\r' : (byte & 0xc0) == 0x80; };
            for (end = start + 1; end < line.size() && goes_on(line[end]);) end++;
            std::string text = line.substr(start, end - start);
            auto symbol = format.symbols.find(text);
            if (symbol == format.symbols.end() && !format.is_wide) throw JudgeError("the input has an unknown symbol");
            cells.push_back(format.is_wide ? std::stoll(text) : symbol->second);
        }
        return length;
    }
};
