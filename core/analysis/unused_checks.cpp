#include "core/analysis/checks.hpp"
#include "core/analysis/fixes.hpp"
#include "core/analysis/relevance.hpp"
#include "core/base/text.hpp"
#include "core/expr/evaluate.hpp"

#include <fmt/core.h>

#include <set>
#include <unordered_map>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using model::Tag;

/// Adds findings about declarations and actions, each with the state that holds it.
class Reporter {
public:
    Reporter(const model::Structure& structure, Findings& findings) : structure_(&structure), findings_(&findings) {}

    /// As for `Findings::add`. Its fix is to remove the element.
    Finding* add(std::string_view code, const xml::Element& element, std::string message) {
        if (holders_.empty()) {
            noteHolders(structure_->chart().root(), none);
        }
        Finding* finding = findings_->add(*structure_, code, element, holders_.at(element.key));
        if (finding != nullptr) {
            finding->message = std::move(message);
            finding->fix = fixes::remove(element);
        }
        return finding;
    }

private:
    void noteHolders(const xml::Element& element, StateId holder) {
        const StateId own = structure_->stateOf(element.key);
        holders_[element.key] = holder;
        for (const xml::ElementPtr& child : element.children) {
            noteHolders(*child, own != none ? own : holder);
        }
    }

    const model::Structure* structure_;
    Findings* findings_;
    std::unordered_map<Key, StateId> holders_;
};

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
    const std::string advice = outlook.prospects.laterRegionOf(rule.from) != none
                                   ? fmt::format(". One that leaves a parallel state is from its first region: ask for "
                                                 "this one with cond=\"In('{}')\"",
                                                 program.nameOf(rule.from))
                                   : "";
    return fmt::format("no transition proposes a change{}{}{}", side("from", rule.from), side("to", rule.to), advice);
}

/// One that the chart only writes may be there for the host to read.
void checkVariables(const Program& program, Reporter& reporter) {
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
            reporter.add("unused-variable", *element,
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

void checkEvents(const Program& program, Reporter& reporter) {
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
    const auto addUnused = [&](const xml::Element& element, std::string_view name, std::string_view how) {
        Finding* finding = reporter.add("unused-event", element,
                                        fmt::format("the event {} is {}, but no transition waits for it", name, how));
        if (const std::string_view meant =
                finding != nullptr ? closestName(name, {descriptors.begin(), descriptors.end()}) : "";
            !meant.empty()) {
            finding->message += fmt::format(": did you mean {}?", meant);
        }
        return finding;
    };
    for (const xml::Element* element : declared) {
        if (const std::string_view name = trimmed(element->value({"name"})); !isTaken(name, descriptors)) {
            if (Finding* finding = addUnused(*element, name, "declared");
                finding != nullptr && !element->children.empty()) {
                finding->fix.reset(); // Its fields also give their types to those of other events.
            }
        }
    }
    for (const compiler::Action& action : program.actions) {
        const auto string = action.kind == compiler::Action::Kind::Send
                                ? expr::constantOf(program.code, program.sends[action.subject].name)
                                : std::nullopt;
        if (const std::string name = string ? program.symbols.print(*string, expr::Type::String, false) : "";
            string && !isTaken(name, descriptors)) {
            addUnused(*action.element, name, "sent");
        }
    }
}

void checkCancels(const Program& program, Reporter& reporter) {
    std::set<expr::Value> ids;
    std::ranges::transform(program.sends, std::inserter(ids, ids.end()), &compiler::Send::id);
    for (const compiler::Action& action : program.actions) {
        const auto id =
            action.kind == compiler::Action::Kind::Cancel ? expr::constantOf(program.code, action.value) : std::nullopt;
        if (!id || ids.contains(*id)) {
            continue;
        }
        if (Finding* finding = reporter.add("unused-cancel", *action.element,
                                            fmt::format("cancelling {} does nothing, as no <send> has that id",
                                                        program.symbols.print(*id, expr::Type::String)))) {
            finding->fix.reset(); // More likely, the send lacks its id.
        }
    }
}

} // namespace

void checkUnused(const Outlook& outlook, Findings& findings) {
    const Program& program = outlook.program;
    Reporter reporter(*program.structure, findings);
    for (RuleId id = 0; id < program.rules.size(); ++id) {
        if (!outlook.prospects.ofRule(id).mayDecide) {
            reporter.add("unused-rule", *program.structure->table().rules()[id].element,
                         fmt::format("rule {} never decides: {}", id + 1, whyUnused(outlook, id)));
        }
    }
    if (program.warnings.empty()) { // What has been stubbed or left out may use any of them.
        checkVariables(program, reporter);
        checkEvents(program, reporter);
        checkCancels(program, reporter);
    }
}

} // namespace tickfsm::analysis
