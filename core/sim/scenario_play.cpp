#include "core/base/text.hpp"
#include "core/expr/evaluate.hpp"
#include "core/sim/interpreter.hpp"
#include "core/sim/scenario.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <deque>
#include <set>
#include <unordered_map>

namespace tickfsm::sim {
namespace {

class Player {
public:
    Player(const compiler::Program& program, const Scenario& scenario, const OnRecord& onRecord, Inquiry* inquiry)
        : program_(&program), code_(&scenario.code), interpreter_(program, scenario.seed), inquiry_(inquiry),
          onRecord_(&onRecord) {}

    Result<void> operator()(const Scenario::Give& give) {
        const Host host = [this](StateId from, StateId leaf) { return answer(from, leaf); };
        for (std::uint64_t given = 0; given < give.times; ++given) {
            const Fault fault = interpreter_.apply(give.input, host, &record_, inquiry_);
            (*onRecord_)(record_, give.eventName);
            if (fault != Fault::None) {
                return failure(describeFault(*program_, record_));
            }
        }
        return {};
    }

    Result<void> operator()(const Scenario::SetAnswer& set) {
        Answers& answers = answers_[pairId(set.from, set.to)];
        (set.once ? answers.once.emplace_back() : answers.standing) = set.answer;
        return {};
    }

    Result<void> operator()(const Scenario::Expect& expect) const {
        for (const StateId expected : expect.states) {
            if (!interpreter_.isActive(expected)) {
                return failure(fmt::format("expected {}, but the machine is in {}", program_->nameOf(expected),
                                           describeStates(*program_, interpreter_.snapshot().leaves)));
            }
        }
        return {};
    }

    Result<void> operator()(const Scenario::Assert& assertion) {
        if (expr::isTrue(interpreter_.evaluate(*code_, assertion.code.end - 1))) {
            return {};
        }
        std::set<std::string> values;
        for (const expr::Node& node : assertion.code.of(*code_)) {
            if (node.op == expr::Op::Variable) {
                values.insert(describeValue(*program_, node.first, interpreter_.snapshot().values[node.first]));
            }
        }
        return failure(fmt::format("{} is false{}{}", assertion.text, values.empty() ? "" : ": ", join(values, ", ")));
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
    Interpreter interpreter_;
    Record record_;
    Inquiry* inquiry_;
    const OnRecord* onRecord_;
    std::unordered_map<std::uint64_t, Answers> answers_;
};

} // namespace

Result<void> play(const compiler::Program& program, const Scenario& scenario, const OnRecord& onRecord,
                  Inquiry* inquiry) {
    Player player(program, scenario, onRecord, inquiry);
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

} // namespace tickfsm::sim
