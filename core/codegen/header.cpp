#include "core/codegen/header.hpp"

#include "core/base/text.hpp"
#include "core/codegen/behaviour.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/delegate_stub.hpp"
#include "core/codegen/machinery.hpp"

namespace tickfsm::codegen {
namespace {

void writeOpening(Code& out, const compiler::Program& program, const Names& names, const Options& options) {
    out.add("{} from {}. Change the chart, not this file.", generatedMark, commentText(options.chartFile));
    out.add(R"(
        // This code is yours, with no conditions.
        //
        // {0} proposes, and a delegate of yours decides. This chart needs:
        //
        //     struct {1} {{
        //         bool switchState({0}::State oldState, {0}::State newState); // Or return the State to go to.)",
            names.machine(), names.delegate());
    for (const std::string& signature : callSignatures(program, names)) {
        out.add("//         {};", signature);
    }
    out.add(R"(
        //         void onDecision(const {0}::Decision&); // Optional: sees every decision.
        //     }};
        //
        // Call start(delegate) once, and then updateFSM(delegate) on each tick.
        #pragma once

        #include <chrono>
        #include <cstdint>
        #include <optional>)",
            names.machine());
    out.blankLine();
}

/// One enumerator to a line, so that adding one is a change of one line.
void writeEnum(Code& out, std::string_view type, const std::vector<std::string>& enumerators, const auto& chartName) {
    const std::string underlying = unsignedTypeFor(std::max<std::size_t>(enumerators.size(), 1) - 1);
    if (enumerators.empty()) {
        out.add("enum class {} : {} {{}};", type, underlying);
        return;
    }
    out.add("enum class {} : {} {{", type, underlying);
    for (std::uint32_t index = 0; index < enumerators.size(); ++index) {
        if (enumerators[index] != chartName(index)) {
            out.comment(chartName(index));
        }
        out.add("{},", enumerators[index]);
    }
    out.add("};");
}

void writeNameFunction(Code& out, std::string_view type, std::string_view parameter,
                       const std::vector<std::string>& enumerators, const auto& chartName) {
    if (enumerators.empty()) {
        out.add("static constexpr const char* name({}) {{ return \"\"; }}", type);
        return;
    }
    out.add("static constexpr const char* name({0} {1}) {{\nswitch ({1}) {{", type, parameter);
    for (std::uint32_t index = 0; index < enumerators.size(); ++index) {
        out.add("case {}::{}: return {};", type, enumerators[index], stringLiteral(chartName(index)));
    }
    out.add("}\nreturn \"\";\n}");
}

void writeTypes(Code& out, const Names& names) {
    out.add(R"(
        enum class String : std::uint8_t {{}};

        // Rejected: some proposal was. Misuse: the input was not allowed, and changed nothing.
        enum class Status : std::uint8_t {{ Ok, Rejected, Loop, QueueFull, Misuse }};
        enum class Verdict : std::uint8_t {{ Accept, Reject, Redirect }};

        struct Decision {{
            State from;
            State proposed;
            State to;
            Verdict verdict;
            // Whether switchState changed what the chart's table said.
            bool byHost;
        }};

        // Inherit this to leave every verdict to the table.
        struct AcceptAll {{
            bool switchState(State, State) {{ return true; }}
        }};

        struct Events {{}};
        struct Variables {{}};
        Variables vars;

        explicit {}(std::uint32_t /*seed*/ = 0) {{}})",
            names.machine());
}

void writeQueries(Code& out, const compiler::Program& program, const Names& names) {
    out.add(R"(
        State state() const { return state_; }
        bool isIn(State leaf) const { return phase_ != Phase::New && state_ == leaf; })");
    std::vector<std::string> finals;
    for (StateId state = 0; state < program.states.size(); ++state) {
        if (program.states[state].isFinal()) {
            finals.push_back(fmt::format("isIn({})", names.state(state)));
        }
    }
    out.add("bool done() const {{ return {}; }}", finals.empty() ? "false" : join(finals, " || "));
    const std::size_t bits = 8 * unsignedBytesFor(program.states.size() - 1);
    out.add(R"(
        // This chart has no timers, so nothing is ever due.
        std::optional<std::chrono::microseconds> nextDeadline() const {{ return std::nullopt; }}

        // One number for a pair of states, to switch on.
        static constexpr {0} change(State from, State to) {{
            return static_cast<{0}>(from) << {1} | static_cast<{0}>(to);
        }}
        static constexpr bool within(State leaf, State ancestor) {{ return leaf == ancestor; }})",
            bits < 32 ? "std::uint32_t" : "std::uint64_t", bits);
}

} // namespace

std::string generateHeader(const compiler::Program& program, const Options& options) {
    const Names names(program, options.chartStem());
    const auto stateName = [&](std::uint32_t index) { return program.nameOf(index); };
    const auto eventName = [&](std::uint32_t index) { return program.events.names()[index + 1]; };
    BehaviourWriter behaviour(program, names);
    const std::string chartMembers = behaviour.members();
    const MachineryWriter machinery(program, names, behaviour);

    Code out;
    writeOpening(out, program, names, options);
    out.openNamespace(options.nameSpace);
    out.add("class {} {{\npublic:", names.machine());
    writeEnum(out, "State", names.states(), stateName);
    writeEnum(out, "Event", names.events(), eventName);
    writeTypes(out, names);
    out.blankLine();
    machinery.writeInputs(out);
    writeQueries(out, program, names);
    out.blankLine();
    out.comment("As written in the chart.");
    writeNameFunction(out, "State", "leaf", names.states(), stateName);
    writeNameFunction(out, "Event", "event", names.events(), eventName);
    out.add("static constexpr const char* name(String) { return \"\"; }\n\nprivate:");
    machinery.writePrivateTypes(out);
    out.add(chartMembers);
    out.blankLine();
    machinery.writePrivateMembers(out);
    out.add("};");
    out.closeNamespace(options.nameSpace);
    return out.text();
}

} // namespace tickfsm::codegen
