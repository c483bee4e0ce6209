#include "core/sim/interpreter.hpp"
#include "core/sim/scenario.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <deque>
#include <unordered_map>

namespace tickfsm::sim {
namespace {

class Player {
public:
    Player(const compiler::Program& program, const OnRecord& onRecord)
        : program_(&program), interpreter_(program), onRecord_(&onRecord) {}

    Result<void> operator()(const Scenario::Give& give) {
        const Host host = [this](StateId from, StateId leaf) { return answer(from, leaf); };
        for (std::uint64_t given = 0; given < give.times; ++given) {
            const Record& record = interpreter_.apply(give.input, host);
            (*onRecord_)(record, give.eventName);
            if (record.looped) {
                return failure(describeLoop(*program_, record));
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
        const StateId active = interpreter_.snapshot().active;
        for (const StateId expected : expect.states) {
            if (expected != active) {
                return failure(fmt::format("expected {}, but the machine is in {}", program_->nameOf(expected),
                                           program_->nameOf(active)));
            }
        }
        return {};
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
    Interpreter interpreter_;
    const OnRecord* onRecord_;
    std::unordered_map<std::uint64_t, Answers> answers_;
};

} // namespace

Result<void> play(const compiler::Program& program, const Scenario& scenario, const OnRecord& onRecord) {
    Player player(program, onRecord);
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
