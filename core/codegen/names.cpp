#include "core/codegen/names.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"

#include <algorithm>

namespace tickfsm::codegen {
namespace {

/// A class cannot have the name of one of its members, and should not hide a name that it uses.
std::set<std::string> namesInClass() {
    const std::vector<std::string_view> words = splitWords(R"(
        std main State Event String Status Verdict Decision Events Variables AcceptAll Delegate Rep Period Phase Input
        vars start updateFSM advance send force isIn state done nextDeadline name change within begin finish decide
        notify show ask allows refuse enter leave onTick whileTicking onEvent takeEventless settle maySelect hasEnded
        state_ phase_ status_ queue_ first_ queued_ queueCapacity delegate decision event input target proposed ruled
        from to dt seed ancestor leaf agreed verdict)");
    return {words.begin(), words.end()};
}

} // namespace

Names::Names(const compiler::Program& program, std::string_view fileStem) {
    const std::string_view chartName = trimmed(program.structure->chart().root().value({"name"}));
    machine_ = identifiersFor({std::string(chartName.empty() ? fileStem : chartName)}, namesInClass()).front();

    std::vector<std::string> states(program.states.size());
    std::ranges::transform(program.structure->states(), states.begin(), &model::State::name);
    states_ = identifiersFor(states);
    events_ = identifiersFor({program.events.names().begin() + 1, program.events.names().end()});

    std::set<std::string> distinct;
    for (const compiler::Call& call : program.calls) {
        distinct.insert(call.name);
    }
    const std::vector<std::string> calls(distinct.begin(), distinct.end());
    const std::vector<std::string> members =
        identifiersFor(calls, {"switchState", "onDecision", "State", "AcceptAll", machine_, delegate()});
    for (std::size_t index = 0; index < calls.size(); ++index) {
        calls_.emplace(calls[index], members[index]);
    }
}

std::string Names::delegate() const {
    return machine_ + "Delegate";
}

} // namespace tickfsm::codegen
