#include "tests/support/recordings.hpp"

#include "core/compile/compile.hpp"
#include "core/live/translation.hpp"
#include "core/sim/interpreter.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

namespace tickfsm::test {
namespace {

class Replayer {
public:
    explicit Replayer(std::int64_t longestWait) : longestWait_(longestWait) {}

    void take(const live::Message& message) {
        if (const auto* chart = std::get_if<live::ChartInfo>(&message.body)) {
            std::ignore = model::Chart::parse(chart->source).map([&](const model::Chart& parsed) {
                if (auto program = compiler::compile(std::make_shared<const model::Structure>(parsed),
                                                     compiler::Unsupported::Stub)) {
                    programs_.try_emplace(message.subject, std::move(*program));
                }
            });
        } else if (const auto* machine = std::get_if<live::Introduction>(&message.body);
                   machine != nullptr && programs_.contains(machine->chart)) {
            machines_[message.subject] = {&programs_.at(machine->chart), std::nullopt};
        } else if (const auto found = machines_.find(message.subject); found == machines_.end()) {
            return;
        } else if (const auto* saved = std::get_if<live::Saved>(&message.body)) {
            resume(found->second, *saved);
        } else if (const auto* given = std::get_if<live::Given>(&message.body);
                   given != nullptr && found->second.interpreter) {
            give(found->second, *given);
        }
    }

    Replayed replayed;

private:
    struct Machine {
        const compiler::Program* program = nullptr;
        std::optional<sim::Interpreter> interpreter;
    };

    void require(bool holds, std::string_view what) {
        if (!holds && replayed.flaw.empty()) {
            replayed.flaw = fmt::format("after {} inputs {}", replayed.inputs, what);
        }
    }

    void resume(Machine& machine, const live::Saved& saved) {
        const std::optional<sim::Snapshot> snapshot = live::Translator(*machine.program).snapshotOf(saved);
        require(snapshot.has_value(), "a snapshot does not fit");
        if (snapshot && machine.interpreter) {
            const sim::Snapshot& own = machine.interpreter->snapshot();
            require(own.leaves == snapshot->leaves && own.memories == snapshot->memories &&
                        own.delayed.size() == snapshot->delayed.size() &&
                        (snapshot->now == own.now || snapshot->now == Duration{}),
                    "a snapshot is not where the interpreter is");
        }
        machine.interpreter.reset();
        if (snapshot) {
            machine.interpreter.emplace(*machine.program, *snapshot);
        }
    }

    void give(Machine& machine, const live::Given& given) {
        auto replayable = live::Translator(*machine.program).inputOf(given, machine.interpreter->snapshot());
        require(replayable.has_value(), "an input does not fit");
        if (!replayable) {
            return;
        }
        replayable->input.dt = std::min(replayable->input.dt, Duration(longestWait_));
        auto answer = replayable->answers.begin();
        sim::Record record;
        machine.interpreter->apply(
            replayable->input, [&](StateId, StateId) { return answer != replayable->answers.end() ? *answer++ : true; },
            &record);
        require(live::agrees(given, record),
                "the interpreter goes another way at " + sim::rowOf(*machine.program, record, 0, "an event").input);
        ++replayed.inputs;
    }

    std::int64_t longestWait_;
    std::map<std::uint32_t, compiler::Program> programs_;
    std::map<std::uint32_t, Machine> machines_;
};

} // namespace

Replayed replayRecording(std::string_view bytes, std::int64_t longestWait) {
    Replayer replayer(longestWait);
    const Result<void> read = live::Decoder().add(bytes, [&](const live::Message& message) { replayer.take(message); });
    Replayed& replayed = replayer.replayed;
    if (replayed.flaw.empty() && (!read || replayed.inputs == 0)) {
        replayed.flaw = read ? "there is no input" : read.error().message;
    }
    return replayed;
}

} // namespace tickfsm::test
