// The other end of harness.cpp: it is compiled with exported headers, plays scripts on them and prints what they do.
#pragma once

#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace driver {

/// A script is all numbers.
inline double nextNumber() {
    std::array<char, 64> word{};
    return std::scanf("%63s", word.data()) == 1 ? std::strtod(word.data(), nullptr) : -1;
}
inline int nextInt() {
    return static_cast<int>(nextNumber());
}

inline std::uint32_t scrambled(std::uint32_t bits) {
    bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    return (bits ^ bits >> 12U) * 0x297A2D39U >> 8U;
}

template <class Value>
void assign(Value& value, double number) {
    using Plain = std::conditional_t<std::is_enum_v<Value>, int, Value>;
    value = static_cast<Value>(static_cast<Plain>(number));
}

/// What a delegate has seen, and what it answers.
struct Log {
    std::string text;
    /// In a crowd, answers are rolled, and depend on all that any agent has done so far.
    bool rolls = false;
    std::uint32_t roll = 0;
    std::size_t inHand = 0;
    std::vector<double> queries;
    /// Is called from inside each callback, if it is set.
    void (*meddle)(void* meddler, std::uint32_t roll) = nullptr;
    void* target = nullptr;

    void add(const char* word) { text.append(word) += ' '; }
    void add(double number) {
        std::array<char, 32> digits{};
        std::snprintf(digits.data(), digits.size(), "%.17g", number);
        add(std::isnan(number) ? "nan" : digits.data());
    }
    template <class Number>
    void add(Number number) {
        add(static_cast<double>(number));
    }

    template <class... Parts>
    void line(Parts... parts) {
        (add(parts), ...);
        text += rolls ? std::to_string(inHand) + '\n' : "\n";
        roll = scrambled(roll + 1);
        if (meddle != nullptr) {
            meddle(target, roll);
        }
    }

    template <class Value>
    [[nodiscard]] Value query(std::size_t id) const {
        Value value{};
        assign(value, rolls ? scrambled(roll + static_cast<std::uint32_t>((7 * inHand) + id)) % 2 : queries[id]);
        return value;
    }
};

/// `Chart` is the glue that the harness writes for each header.
template <class Chart>
struct Host : Log {
    using Machine = typename Chart::Machine;
    using State = typename Machine::State;

    /// Sends an event to the agent in hand, if it is set.
    void (*sendBack)(void* sender, std::size_t agent, int event) = nullptr;

    auto switchState(State from, State leaf) {
        line("ask", Machine::name(from), Machine::name(leaf));
        // -1 accepts, and -2 rejects.
        const int rolled = roll % 8 == 0 ? static_cast<int>(roll / 8 % Chart::states) : roll % 8 == 1 ? -2 : -1;
        const int answer = rolls ? rolled : nextInt();
        if (sendBack != nullptr && roll % 11 == 0) {
            sendBack(target, inHand, static_cast<int>(roll / 11 % (Chart::events + 1)));
        }
        if constexpr (Chart::redirects) {
            return answer == -1 ? leaf : static_cast<State>(answer < 0 ? Chart::states : static_cast<unsigned>(answer));
        } else {
            return answer == -1;
        }
    }

    void onDecision(const typename Machine::Decision& decision) {
        line("decided", Machine::name(decision.from), Machine::name(decision.proposed), Machine::name(decision.to),
             static_cast<int>(decision.verdict), decision.byHost);
    }

    template <class... Parts>
    void onLog(const char* label, Parts... parts) {
        line("log", label, parts...);
    }
};

struct Saved {
    std::string kind;
    std::string name;
    std::string text;
    double number;
};

template <class Machine>
Machine savedAndLoaded(const Machine& machine, Log& log) {
    std::vector<Saved> entries;
    machine.save([&](const typename Machine::Entry& entry) {
        entries.push_back({std::string(entry.kind), std::string(entry.name), std::string(entry.text), entry.number});
    });
    Machine loaded(12345);
    std::size_t next = 0;
    loaded.load(
        [&]() -> std::optional<typename Machine::Entry> {
            const Saved& entry = entries.at(next++);
            return typename Machine::Entry{entry.kind, entry.name, entry.text, entry.number};
        },
        [&](const typename Machine::Entry&) { log.line("lost", entries[next - 1].kind.c_str()); });
    if (loaded.checksum() != machine.checksum()) {
        log.line("loading has changed the checksum");
    }
    return loaded;
}

template <class Chart>
void describe(const typename Chart::Machine& machine, Log& log) {
    using Machine = typename Chart::Machine;
    for (unsigned index = 0; index < Chart::states; ++index) {
        if (const auto state = static_cast<typename Machine::State>(index); machine.isIn(state)) {
            log.add(Machine::name(state));
        }
    }
    Chart::forEachVariable(machine.vars, [&](int /*id*/, auto value) {
        if constexpr (std::is_enum_v<decltype(value)>) {
            log.add(Machine::name(value));
        } else {
            log.add(value);
        }
    });
    const auto deadline = machine.nextDeadline();
    log.line("in", Machine::name(machine.state()), "done", machine.done(), "next",
             deadline ? static_cast<double>(deadline->count()) : -1.0);
}

/// Gives the script's next input, whose kinds are the interpreter's.
template <class Chart>
typename Chart::Machine::Status give(typename Chart::Machine& machine, typename Chart::Delegate& host, int kind) {
    using Machine = typename Chart::Machine;
    const int subject = nextInt();
    const std::chrono::microseconds dt(static_cast<std::int64_t>(nextNumber()));
    switch (kind) {
    case 0: return machine.start(host);
    case 1: return machine.updateFSM(host, dt);
    case 2: return machine.advance(host, dt);
    case 3:
        return Chart::send(machine, host,
                           subject < 0 ? Machine::otherEvent : static_cast<typename Machine::Event>(subject - 1));
    case 4: return machine.force(host, static_cast<typename Machine::State>(subject));
    default: break;
    }
    const double number = host.queries.at(static_cast<std::size_t>(subject)) = nextNumber();
    Chart::forEachVariable(machine.vars, [&](int id, auto& value) {
        if (id == subject) {
            assign(value, number);
        }
    });
    return Machine::Status::Ok;
}

/// Between inputs the machine is replaced by its bytes, or by what a save of it loads as.
template <class Chart>
void play() {
    using Machine = typename Chart::Machine;
    static_assert(std::is_trivially_copyable_v<Machine>);
    Machine machine(static_cast<std::uint32_t>(nextNumber()));
    typename Chart::Delegate host;
    for (int count = nextInt(); count > 0; --count) {
        host.queries.push_back(nextNumber());
    }
    for (int kind = nextInt(), step = 0; kind >= 0; kind = nextInt(), ++step) {
        const auto status = give<Chart>(machine, host, kind);
        host.line("status", static_cast<int>(status));
        describe<Chart>(machine, host);
        const Machine kept = step % 3 == 2 ? savedAndLoaded(machine, host) : machine;
        machine = Machine();
        std::memcpy(static_cast<void*>(&machine), &kept, sizeof machine);
    }
    std::fputs(host.text.c_str(), stdout);
}

} // namespace driver
