#include "core/codegen/delegate_stub.hpp"

#include "core/base/text.hpp"
#include "core/codegen/code.hpp"
#include "core/codegen/cpp_text.hpp"

#include <algorithm>
#include <set>

namespace tickfsm::codegen {
namespace {

using Parameters = std::vector<std::string_view>;

/// One signature where the uses differ only in `int` against `double`. Otherwise one each, as anything less could be
/// ambiguous.
std::set<Parameters> merged(const std::set<Parameters>& uses) {
    const auto widen = [](std::string_view type) { return type == "int" ? "double" : type; };
    Parameters widest = *uses.begin();
    for (const Parameters& use : uses) {
        if (!std::ranges::equal(use, widest, {}, widen, widen)) {
            return uses;
        }
        std::ranges::transform(use, widest, widest.begin(),
                               [](auto one, auto other) { return one == "int" ? other : one; });
    }
    return {widest};
}

} // namespace

std::vector<std::string> callSignatures(const compiler::Program& program, const Names& names) {
    std::map<std::string_view, std::set<Parameters>> uses;
    for (const compiler::Call& call : program.calls) {
        Parameters parameters(call.arguments.size());
        std::ranges::transform(call.literals, parameters.begin(), argumentType);
        uses[names.call(call)].insert(parameters);
    }
    std::vector<std::string> signatures;
    for (const auto& [member, itsUses] : uses) {
        for (const Parameters& parameters : merged(itsUses)) {
            signatures.push_back(fmt::format("void {}({})", member, join(parameters, ", ")));
        }
    }
    return signatures;
}

std::string generateDelegateStub(const compiler::Program& program, const Options& options,
                                 std::string_view headerPath) {
    const Names names(program, options.chartStem());
    Code out;
    out.add(R"(
        // The delegate of {0}. This file is yours to fill in: TickFSM never overwrites it.
        #pragma once

        #include "{1}")",
            names.machine(), headerPath);
    out.blankLine();
    out.openNamespace(options.nameSpace);
    out.add(R"(
        struct {1} {{
            using State = {0}::State;

            // Asked about each change that the chart's table lets through. Return false to reject it.
            // To redirect as well, make the return type State and return the state to go to.
            bool switchState(State oldState, State newState) {{
                switch ({0}::change(oldState, newState)) {{)",
            names.machine(), names.delegate());
    const auto example = std::ranges::find_if(program.transitions, [](const auto& transition) {
        return transition.source != none && transition.target != none;
    });
    if (example != program.transitions.end()) {
        out.add("case {}::change({}, {}):\nreturn true;", names.machine(), names.state(example->source),
                names.state(example->target));
    }
    out.add("default:\nreturn true;\n}\n}");
    for (const std::string& signature : callSignatures(program, names)) {
        out.blankLine();
        out.add("{} {{}}", signature);
    }
    out.add("};");
    out.closeNamespace(options.nameSpace);
    return out.text();
}

} // namespace tickfsm::codegen
