#include "core/codegen/delegate_stub.hpp"

#include "core/base/text.hpp"
#include "core/codegen/code.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/expressions.hpp"

#include <algorithm>
#include <set>

namespace tickfsm::codegen {
namespace {

using Parameters = std::vector<std::string_view>;

Parameters parametersOf(const compiler::Program& program, const compiler::Call& call) {
    Parameters parameters;
    for (const expr::ExprId argument : call.arguments) {
        const expr::Type type = program.code[argument].type;
        const std::optional<expr::Literal>& literal = call.literals[parameters.size()];
        const std::string_view worked = type == expr::Type::String ? "const char*" : expr::typeName(type);
        parameters.push_back(literal ? argumentType(*literal) : worked);
    }
    return parameters;
}

/// One signature where the uses differ only in the types of numbers. Otherwise one each, as anything less could be
/// ambiguous.
std::set<Parameters> merged(const std::set<Parameters>& uses) {
    const auto widen = [](std::string_view type) { return type == "int" || type == "float" ? "double" : type; };
    Parameters widest = *uses.begin();
    for (const Parameters& use : uses) {
        if (!std::ranges::equal(use, widest, {}, widen, widen)) {
            return uses;
        }
        std::ranges::transform(use, widest, widest.begin(),
                               [&](auto one, auto other) { return one == other ? one : widen(one); });
    }
    return {widest};
}

std::string membersText(Blueprint& blueprint, bool forCrowd) {
    const compiler::Program& program = blueprint.program;
    Code out;
    for (DelegateMember member : delegateMembers(program, blueprint.names)) {
        member.parameters.insert(member.parameters.begin(), forCrowd ? 1 : 0, "std::size_t /*agent*/");
        out.blankLine();
        if (member.query == none) {
            out.add("{} {{}}", member.signature());
            continue;
        }
        const expr::Type type = program.symbols.variables[member.query].type;
        out.add("{} {{ return {}{}; }}", member.signature(),
                type == expr::Type::String ? blueprint.names.machine + "::" : "",
                ExpressionWriter(blueprint).constant(program.initialValues[member.query], type));
    }
    return out.text();
}

} // namespace

std::string DelegateMember::signature() const {
    return fmt::format("{} {}({})", result, name, join(parameters, ", "));
}

std::vector<DelegateMember> delegateMembers(const compiler::Program& program, const Names& names) {
    std::map<std::string_view, std::set<Parameters>> uses;
    for (const compiler::Call& call : program.calls) {
        if (!call.isLog) {
            uses[names.members.at(call.name)].insert(parametersOf(program, call));
        }
    }
    std::vector<DelegateMember> members;
    for (std::uint32_t id = 0; id < program.symbols.variables.size(); ++id) {
        if (const auto [type, isQuery, declaration] = program.symbols.variables[id]; isQuery) {
            const bool isString = type == expr::Type::String;
            members.push_back({isString ? names.machine + "::String" : std::string(expr::typeName(type)),
                               names.variables[id],
                               {},
                               id});
            uses[names.variables[id]].erase(Parameters{}); // The query serves for that call too.
        }
    }
    for (const auto& [name, itsUses] : uses) {
        for (const Parameters& parameters : itsUses.empty() ? itsUses : merged(itsUses)) {
            members.push_back({"void", std::string(name), parameters});
        }
    }
    return members;
}

std::string generateDelegateStub(const compiler::Program& program, const Options& options,
                                 std::string_view headerPath) {
    Blueprint blueprint(program, options);
    Sheet& sheet = blueprint.sheet;
    sheet.set("Machine", blueprint.names.machine);
    sheet.set("header", std::string(headerPath));
    sheet.set("namespace", options.nameSpace);
    sheet.use("namespace", !options.nameSpace.empty());
    sheet.set("members", membersText(blueprint, false));
    sheet.set("crowdMembers", membersText(blueprint, true));
    const auto example = std::ranges::find_if(program.transitions, [&](const compiler::Transition& transition) {
        return program.state(transition.source).isLeaf() && transition.proposed != none;
    });
    if (example != program.transitions.end()) {
        sheet.use("example");
        sheet.set("example", blueprint.names.state(example->source) + ", " + blueprint.names.state(example->proposed));
    }
    return sheet.fill("stub");
}

} // namespace tickfsm::codegen
