// Following a route through a case.
//
// A route names only its steps. It may fit several starts, and several moves may make the same step
// with another memory or cost. So the replay keeps every state that the route could have led to.
#pragma once

#include <tuple>

#include "rules.h"

// The letters of a route, and the step of each. The last two steps are only the hazard's.
const std::string LETTERS = "URDL";
constexpr Coordinates STEPS[] = {{0, -1, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}};

// The least cost at which a route reaches a goal, or else what is wrong with the route.
struct Replayed {
    std::optional<Number> cost;
    std::string fault;
};

class Replay {
  public:
    Replay(const Rules &rules, const Case &in) : rules(rules), in(in), most(rules.most({&in})) {
        std::vector<Number> initial;
        for (const Variable &variable : rules.memory) {
            ranges.emplace_back(variable.least({&in}), variable.most({&in}));
            initial.push_back(variable.initial({&in}));
        }
        for (Number place = 0; place < in.area() && most >= 0; place++) {
            if (rules.start({&in, place, initial.data()})) starts.push_back({place, initial, 0});
        }
        if (!rules.hazard_from.empty()) spread_hazard();
    }

    // A route is given up once it costs more than `best`, so that a long and wrong one takes little time.
    Replayed follow(const std::string &letters, Number best) const {
        if (starts.empty()) return {{}, "has nowhere to start"};
        std::vector<State> states = starts, next;
        for (size_t index = 0; index < letters.size(); index++) {
            const char *obstacle = "";
            for (const State &state : states) obstacle = step(state, letters[index], best, next);
            if (next.empty()) return {{}, obstacle + (" in move " + std::to_string(index + 1))};
            // Of the ways to one state, only the cheapest matters.
            std::sort(next.begin(), next.end());
            auto are_alike = [](const State &a, const State &b) { return a.place == b.place && a.memory == b.memory; };
            next.erase(std::unique(next.begin(), next.end(), are_alike), next.end());
            states.swap(next);
            next.clear();
        }
        std::optional<Number> cost;
        for (const State &state : states) {
            if (rules.goal({&in, state.place, state.memory.data()})) cost = std::min(state.cost, cost.value_or(LLONG_MAX));
        }
        return {cost, cost ? "" : "ends without having reached a goal"};
    }

  private:
    struct State {
        Number place;
        std::vector<Number> memory;
        Number cost;

        bool operator<(const State &other) const {
            return std::tie(place, memory, cost) < std::tie(other.place, other.memory, other.cost);
        }
    };

    static constexpr int NEVER = -1;

    const Rules &rules;
    const Case &in;
    Number most;
    std::vector<std::pair<Number, Number>> ranges;
    std::vector<State> starts;
    // For each place, the cost at which the hazard is there. It is empty without a hazard.
    std::vector<int> hazard;

    void spread_hazard() {
        hazard.assign(in.area(), NEVER);
        std::vector<Number> queue;
        for (Number place = 0; place < in.area(); place++) {
            if (!rules.hazard_from.count(in.symbol(place))) continue;
            hazard[place] = 0;
            queue.push_back(place);
        }
        for (size_t head = 0; head < queue.size(); head++) {
            for (Coordinates offset : STEPS) {
                Number to = in.shifted(queue[head], offset);
                if (to < 0 || hazard[to] != NEVER || !rules.hazard_onto.count(in.symbol(to))) continue;
                hazard[to] = hazard[queue[head]] + 1;
                queue.push_back(to);
            }
        }
    }

    // Adds to `next` each state to which `letter` leads. If it leads to none, the result says why.
    const char *step(const State &from, char letter, Number best, std::vector<State> &next) const {
        Coordinates offset = STEPS[LETTERS.find(letter)];
        Number to = in.shifted(from.place, offset);
        if (to < 0) return "leaves the grid";
        const char *obstacle = "breaks the rules";
        for (const Move &move : rules.moves) {
            if (!move.onto.count(in.symbol(to))) continue;
            for (size_t dir = 0; dir < move.letters.size(); dir++) {
                if (move.letters[dir] != letter) continue;
                Scope scope{&in, from.place, from.memory.data(), in.cells[to], Number(dir), offset[ROW], offset[COL]};
                std::optional<State> state = attempt(move, scope, {to, from.memory, from.cost});
                if (!state) continue;
                if (state->cost > most) {
                    obstacle = "passes the highest cost allowed";
                } else if (!hazard.empty() && hazard[to] != NEVER && state->cost >= hazard[to]) {
                    obstacle = "meets the hazard";
                } else if (state->cost > best) {
                    obstacle = "passes the cost of the best route";
                } else {
                    next.push_back(std::move(*state));
                }
            }
        }
        return obstacle;
    }

    // `state` with the memory and the cost that `move` gives it, if the move is possible.
    std::optional<State> attempt(const Move &move, const Scope &scope, State state) const {
        if (!move.condition(scope)) return {};
        for (const auto &[variable, value] : move.set) state.memory[variable] = value(scope);
        for (size_t variable = 0; variable < ranges.size(); variable++) {
            auto [least, greatest] = ranges[variable];
            if (state.memory[variable] < least || state.memory[variable] > greatest) return {};
        }
        Number price = move.cost(scope);
        if (price < 0 || price > LLONG_MAX - state.cost) {
            throw JudgeError("the cost `" + move.cost.text + "` is negative, or makes a route's cost overflow");
        }
        state.cost += price;
        return state;
    }
};
