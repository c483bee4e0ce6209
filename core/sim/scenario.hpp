// A text file of inputs, host answers and expectations.
#pragma once

#include "core/base/diagnostic.hpp"
#include "core/compile/program.hpp"
#include "core/sim/interpreter.hpp"

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace tickfsm::sim {

struct Scenario {
    struct Give {
        Input input;
        std::uint64_t times = 1;
        /// A sent event's name as written. The chart may not know it.
        std::string eventName{};
    };
    struct SetAnswer {
        StateId from = none;
        StateId to = none;
        Answer answer;
        bool once = false;
    };
    struct Expect {
        std::vector<StateId> states;
    };
    struct Assert {
        /// Its expression is the range's last node, and the rest are its parts.
        compiler::Range code;
        std::string text;
    };
    struct Called {
        std::string name;
        /// Nothing if any will do.
        std::optional<std::vector<expr::ExprId>> arguments{};
        std::string text{};
    };
    using Command = std::variant<Give, SetAnswer, Expect, Assert, Called>;

    struct Line {
        Command command;
        Position position{};
    };

    std::uint32_t seed = 0;
    std::vector<Line> lines;
    /// Of the assertions, and the arguments of expected calls.
    expr::Code code;
};

/// Checks the whole text against the program, and reports every bad line.
tl::expected<Scenario, Diagnostics> parseScenario(std::string_view text, const compiler::Program& program);

using OnRecord = std::function<void(const Record& record, std::string_view eventName)>;

/// Gives a line's input to the machine, as often as it says.
using Giver = std::function<Result<void>(const Scenario::Give& give, const Host& host)>;

/// Starts the machine and plays the scenario, until an expectation or the giver fails.
Result<void> playWith(const compiler::Program& program, const Scenario& scenario, Interpreter& machine,
                      const Giver& giver);

/// The same with a new machine, until it faults or breaks an invariant. An inquiry is filled in along with each record.
Result<void> play(const compiler::Program& program, const Scenario& scenario, const OnRecord& onRecord,
                  Inquiry* inquiry = nullptr);

/// Each thing that the host was asked in it, as an answer that has the same effect. Empty if it let all stand.
std::vector<Answer> answersIn(const Record& record);

/// Turns the records of a run into a scenario that expects what happened.
class ScenarioWriter {
public:
    /// `values` are the variables before the start, if the host has changed any.
    ScenarioWriter(const compiler::Program& program, std::uint32_t seed, std::span<const Value> values = {});

    void add(const Record& record);
    /// Fails if a scenario cannot say all of it, such as forcing a state with a space in its name, or an answer during
    /// the start. A run that ends in a fault or a breach gives a scenario that fails there.
    Result<std::string> finish();

private:
    /// Says whether anything came of it.
    bool addInput(const Record& record);
    void endTicks();
    void expect();
    void expectEnd();

    const compiler::Program* program_;
    std::string text_;
    Record last_;
    std::uint64_t ticks_ = 0;
    std::size_t expectations_ = 0;
};

} // namespace tickfsm::sim
