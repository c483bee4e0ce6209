#include "core/base/text.hpp"
#include "core/expr/evaluate.hpp"
#include "core/sim/scenario.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace tickfsm::sim {
namespace {

class Player {
public:
    Player(const compiler::Program& program, const Scenario& scenario, Interpreter& machine, const Giver& giver)
        : program_(&program), code_(&scenario.code), machine_(&machine), giver_(&giver) {
        const auto checksCall = [](const Scenario::Line& line) {
            return std::holds_alternative<Scenario::Called>(line.command);
        };
        machine.setEcho(std::ranges::any_of(scenario.lines, checksCall) ? &last_ : nullptr);
    }
    ~Player() { machine_->setEcho(nullptr); }
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    Result<void> operator()(const Scenario::Give& give) {
        const auto host = [this](StateId from, StateId leaf) { return answer(from, leaf); };
        const std::uint64_t ticks = machine_->snapshot().ticks + give.times;
        Result<void> given = (*giver_)(give, answers_.empty() ? Host{} : host);
        if (give.input.kind == Input::Kind::Tick && last_.ticks != ticks) {
            last_.calls.clear(); // The giver has skipped the ticks of a machine that is done.
        }
        return given;
    }

    Result<void> operator()(const Scenario::SetAnswer& set) {
        Answers& answers = answers_[pairId(set.from, set.to)];
        (set.once ? answers.once.emplace_back() : answers.standing) = set.answer;
        return {};
    }

    Result<void> operator()(const Scenario::Expect& expect) const {
        for (const StateId expected : expect.states) {
            if (!machine_->isActive(expected)) {
                return failure(fmt::format("expected {}, but the machine is in {}", program_->nameOf(expected),
                                           describeStates(*program_, machine_->snapshot().leaves)));
            }
        }
        return {};
    }

    Result<void> operator()(const Scenario::Assert& assertion) {
        if (expr::isTrue(machine_->evaluate(*code_, assertion.code.end - 1))) {
            return {};
        }
        return failure(
            describeFalsehood(*program_, assertion.text, assertion.code.of(*code_), machine_->snapshot().values));
    }

    Result<void> operator()(const Scenario::Called& called) {
        constexpr std::size_t mostListed = 12;
        std::vector<std::string> others;
        for (const MadeCall& made : last_.calls) {
            if (program_->calls[made.call].isLog) {
                continue;
            }
            if (matches(made, called)) {
                return {};
            }
            if (others.size() <= mostListed) {
                others.push_back(others.size() < mostListed ? describeCall(*program_, last_, made) : "and more");
            }
        }
        return failure(fmt::format("expected the call {}, but the last input {}", called.text,
                                   others.empty() ? "made none" : "called " + join(others, "; ")));
    }

private:
    bool matches(const MadeCall& made, const Scenario::Called& called) {
        const compiler::Call& call = program_->calls[made.call];
        std::size_t next = made.firstArgument;
        const auto isSame = [&](expr::ExprId own, expr::ExprId expected) {
            const expr::Type type = program_->code[own].type;
            const expr::Type expectedType = (*code_)[expected].type;
            const Value value = machine_->evaluate(*code_, expected);
            return (type == expectedType || (expr::isNumber(type) && expr::isNumber(expectedType))) &&
                   last_.arguments[next++] == (type == expr::Type::Float ? expr::narrowed(value, type) : value);
        };
        return call.name == called.name &&
               (!called.arguments || std::ranges::equal(call.arguments, *called.arguments, isSame));
    }

    struct Answers {
        std::deque<Answer> once;
        Answer standing = true;
    };

    Answer answer(StateId from, StateId leaf) {
        const auto found = answers_.find(pairId(from, leaf));
        if (found == answers_.end()) {
            return true;
        }
        auto& [once, standing] = found->second;
        if (once.empty()) {
            return standing;
        }
        const Answer next = once.front();
        once.pop_front();
        return next;
    }

    const compiler::Program* program_;
    const expr::Code* code_;
    Interpreter* machine_;
    const Giver* giver_;
    std::unordered_map<std::uint64_t, Answers> answers_;
    /// Of the last input, if the scenario needs that.
    Record last_;
};

} // namespace

Result<void> playWith(const compiler::Program& program, const Scenario& scenario, Interpreter& machine,
                      const Giver& giver) {
    Player player(program, scenario, machine, giver);
    if (Result<void> started = player(Scenario::Give{Input{}}); !started) {
        return started;
    }
    for (const Scenario::Line& line : scenario.lines) {
        if (const Result<void> played = std::visit(player, line.command); !played) {
            return failure(played.error().message, line.position);
        }
    }
    return {};
}

Result<void> play(const compiler::Program& program, const Scenario& scenario, const OnRecord& onRecord,
                  Inquiry* inquiry) {
    Interpreter machine(program, scenario.seed);
    Record record;
    return playWith(program, scenario, machine, [&](const Scenario::Give& give, const Host& host) -> Result<void> {
        for (std::uint64_t given = 0; given < give.times; ++given) {
            machine.apply(give.input, host, &record, inquiry);
            onRecord(record, give.eventName);
            if (record.hasFailed()) {
                return failure(describeFailure(program, record));
            }
        }
        return {};
    });
}

} // namespace tickfsm::sim
