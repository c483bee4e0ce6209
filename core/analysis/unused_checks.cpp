#include "core/analysis/checks.hpp"
#include "core/analysis/fixes.hpp"
#include "core/analysis/relevance.hpp"
#include "core/base/text.hpp"
#include "core/expr/evaluate.hpp"
#include "core/model/renaming.hpp"

#include <fmt/core.h>

#include <set>
#include <unordered_map>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using model::Tag;

void add(const Program& program, Findings& findings, std::string_view code, const xml::Element& element,
         std::string message) {
    if (Finding* finding = findings.add(*program.structure, code, element, none)) {
        finding->message = std::move(message);
        finding->fix = fixes::remove(element);
    }
}

std::string whyUnused(const Outlook& outlook, RuleId id) {
    const Program& program = outlook.program;
    if (const expr::ExprId condition = program.rules[id].condition;
        condition != none && !expr::isTrue(expr::constantOf(program.code, condition).value_or(1))) {
        return "its condition is always false";
    }
    if (const RuleId preceder = outlook.prospects.ofRule(id).preceder; preceder != none) {
        return fmt::format("rule {} comes first, and decides what it covers", preceder + 1);
    }
    const model::Rule& rule = program.structure->table().rules()[id];
    const auto side = [&](std::string_view word, StateId state) {
        return state != model::Rule::anyState ? fmt::format(" {} {}", word, program.nameOf(state)) : "";
    };
    return fmt::format("no transition proposes a change{}{}", side("from", rule.from), side("to", rule.to));
}

/// One that the chart only writes may be there for the host to read.
void checkVariables(const Program& program, Findings& findings) {
    std::vector<bool> isUsed = assignedVariables(program);
    for (const expr::Node& node : program.code) {
        if (node.op == expr::Op::Variable) {
            isUsed[node.first] = true;
        }
    }
    std::unordered_map<Key, std::uint32_t> unused;
    for (std::uint32_t variable = 0; variable < isUsed.size(); ++variable) {
        if (!isUsed[variable]) {
            unused[program.symbols.variables[variable].declaration] = variable;
        }
    }
    for (const xml::Element* element : unused.empty() ? std::vector<const xml::Element*>{}
                                                      : program.structure->chart().all({Tag::Data, Tag::Query})) {
        if (const auto found = unused.find(element->key); found != unused.end()) {
            add(program, findings, "unused-variable", *element,
                fmt::format(fmt::runtime(program.symbols.variables[found->second].isQuery
                                             ? "the query {} is never asked"
                                             : "the variable {} is never read or assigned"),
                            program.symbols.variableNames.names()[found->second]));
        }
    }
}

bool isTaken(std::string_view event, const std::set<std::string_view>& descriptors) {
    while (!descriptors.contains(event) && event.find('.') != std::string_view::npos) {
        event = event.substr(0, event.rfind('.'));
    }
    return descriptors.contains(event) || descriptors.contains("*");
}

void checkEvents(const Program& program, Findings& findings) {
    const model::Chart& chart = program.structure->chart();
    const std::vector<const xml::Element*> declared = chart.children(chart.root(), Tag::Event);
    if ((declared.empty() && program.sends.empty()) || readsEventLater(program)) {
        return;
    }
    std::set<std::string_view> descriptors;
    for (const model::Transition& transition : program.structure->transitions()) {
        for (const std::string_view descriptor : model::descriptorsIn(transition.events())) {
            descriptors.insert(descriptor);
        }
    }
    for (const xml::Element* element : declared) {
        if (const std::string_view name = trimmed(element->value({"name"})); !isTaken(name, descriptors)) {
            if (Finding* finding = findings.add(*program.structure, "unused-event", *element, none)) {
                finding->message = fmt::format("the event {} is declared, but no transition waits for it", name);
                // Its fields also give their types to those of other events.
                finding->fix = element->children.empty() ? std::optional{fixes::remove(*element)} : std::nullopt;
            }
        }
    }
    for (const compiler::Action& action : program.actions) {
        const auto string = action.kind == compiler::Action::Kind::Send
                                ? expr::constantOf(program.code, program.sends[action.subject].name)
                                : std::nullopt;
        if (const std::string name = string ? program.symbols.print(*string, expr::Type::String, false) : "";
            string && !isTaken(name, descriptors)) {
            add(program, findings, "unused-event", *action.element,
                fmt::format("the event {} is sent, but no transition waits for it", name));
        }
    }
}

void checkCancels(const Program& program, Findings& findings) {
    std::set<expr::Value> ids;
    std::ranges::transform(program.sends, std::inserter(ids, ids.end()), &compiler::Send::id);
    for (const compiler::Action& action : program.actions) {
        const auto id =
            action.kind == compiler::Action::Kind::Cancel ? expr::constantOf(program.code, action.value) : std::nullopt;
        if (Finding* finding = id && !ids.contains(*id)
                                   ? findings.add(*program.structure, "unused-cancel", *action.element, none)
                                   : nullptr) {
            finding->message = fmt::format("cancelling {} does nothing, as no <send> has that id",
                                           program.symbols.print(*id, expr::Type::String));
        }
    }
}

} // namespace

void checkUnused(const Outlook& outlook, Findings& findings) {
    const Program& program = outlook.program;
    for (RuleId id = 0; id < program.rules.size(); ++id) {
        if (!outlook.prospects.ofRule(id).mayDecide) {
            add(program, findings, "unused-rule", *program.structure->table().rules()[id].element,
                fmt::format("rule {} never decides: {}", id + 1, whyUnused(outlook, id)));
        }
    }
    checkVariables(program, findings);
    checkEvents(program, findings);
    checkCancels(program, findings);
}

} // namespace tickfsm::analysis
