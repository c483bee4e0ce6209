#include "core/codegen/names.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"

#include <algorithm>

namespace tickfsm::codegen {
namespace {

constexpr std::size_t longestStringName = 48;

std::set<std::string> setOf(std::string_view text) {
    const std::vector<std::string_view> words = splitWords(text);
    return {words.begin(), words.end()};
}

/// A class cannot have the name of one of its members, and should not hide a name that it uses.
constexpr std::string_view namesInClass = R"(
    std main State Event String Status Verdict Decision Events Variables AcceptAll Delegate Rep Period Phase Input
    Entry Fields Detail Writer Reader Lost WithFields Vars Agent otherEvent vars start updateFSM advance send force
    isIn state done nextDeadline save load checksum name change within runWith memory_ work_ begin finish decide
    notify show ask allows refuse enter leave onTick whileTicking onEvent takeEventless settle maySelect hasEnded
    state_ phase_ status_ queue_ first_ queued_ queueCapacity delegate decision event input target proposed ruled
    from to dt seed ancestor leaf agreed verdict Live sendShared)";

/// The C library's functions would hide a class of the same name.
constexpr std::string_view namesOfFunctions = R"(
    abort abs alarm clock close div exit exp floor free gamma index link log open pause rand random read remove rename
    round select signal sin sleep system time wait write)";

/// Nor can a member of a struct have the name of a type that the struct uses.
constexpr std::string_view namesInStructs = "std String Column Columns Row Variables Fields Events";

std::string stemOfString(std::string_view text) {
    std::string_view rest = text;
    for (std::size_t count = 0; count < longestStringName && !rest.empty(); ++count) {
        takeCharacter(rest);
    }
    return text.empty() ? " empty" : std::string(text.substr(0, text.size() - rest.size()));
}

} // namespace

Names::Names(const compiler::Program& program, const Options& options) {
    const std::string_view chartName = trimmed(program.structure->chart().root().value({"name"}));
    machine =
        identifiersFor({std::string(chartName.empty() ? options.chartStem() : chartName)},
                       setOf(std::string(namesInClass).append(options.nameSpace.empty() ? namesOfFunctions : "")))[0];

    states.resize(program.states.size());
    std::ranges::transform(program.structure->states(), states.begin(), &model::State::name);
    states = identifiersFor(states);
    std::ranges::transform(states, std::back_inserter(suffixes_), [](const std::string& name) { return "f_" + name; });
    suffixes_.emplace_back("f_anywhere");
    suffixes_ = identifiersFor(suffixes_);

    events = identifiersFor({program.events.names().begin() + 1, program.events.names().end()});
    std::ranges::transform(program.symbols.strings.names(), std::back_inserter(strings), stemOfString);
    strings = identifiersFor(strings);
    fields = identifiersFor(program.symbols.fieldNames.names(), setOf(namesInStructs));
    variables = identifiersFor(program.symbols.variableNames.names(), setOf(namesInStructs));
    nameMembers(program, options);
}

void Names::nameMembers(const compiler::Program& program, const Options& options) {
    std::set<std::string> taken{"switchState",        "onDecision", "State",    "AcceptAll", machine,
                                machine + "Delegate", "Relay",      "relayed_", "tap_",      "Arguments"};
    if (options.withCrowd) {
        taken.insert({"onFault", machine + "CrowdDelegate"});
    }
    std::set<std::string> distinct;
    for (const compiler::Call& call : program.calls) {
        call.isLog ? taken.insert("onLog") : distinct.insert(call.name);
    }
    const auto forEachQuery = [&](const auto& visit) {
        for (std::size_t id = 0; id < variables.size(); ++id) {
            if (program.symbols.variables[id].isQuery) {
                visit(variables[id], program.symbols.variableNames.names()[id]);
            }
        }
    };
    forEachQuery([&](const std::string&, const std::string& name) { distinct.insert(name); });
    const std::vector<std::string> identifiers = identifiersFor({distinct.begin(), distinct.end()}, taken);
    for (const std::string& name : distinct) {
        members.emplace(name, identifiers[members.size()]);
    }
    forEachQuery([&](std::string& identifier, const std::string& name) { identifier = members.at(name); });
}

std::string Names::event(EventId id) const {
    if (id == none || id == compiler::EventNames::tick) {
        return id == none ? "otherEvent" : "tickEvent";
    }
    return "Event::" + events[id - 1];
}

std::string Names::function(std::string_view job, StateId id) const {
    return std::string(job) + suffixes_[std::min<std::size_t>(id, states.size())].substr(1);
}

} // namespace tickfsm::codegen
