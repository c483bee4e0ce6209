#include "core/expr/evaluate.hpp"
#include "core/sim/scenario.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <deque>
#include <unordered_map>

namespace tickfsm::sim {
namespace {

class Player {
public:
    Player(const compiler::Program& program, const Scenario& scenario, Interpreter& machine, const Giver& giver)
        : program_(&program), code_(&scenario.code), machine_(&machine), giver_(&giver) {}

    Result<void> operator()(const Scenario::Give& give) {
        const auto host = [this](StateId from, StateId leaf) { return answer(from, leaf); };
        return (*giver_)(give, answers_.empty() ? Host{} : host);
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

private:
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
