#include "core/analysis/fixes.hpp"

#include "core/base/text.hpp"
#include "core/expr/label.hpp"
#include "core/expr/syntax.hpp"
#include "core/model/nesting.hpp"
#include "core/model/rule_edits.hpp"

#include <fmt/core.h>

namespace tickfsm::analysis::fixes {
namespace {

using compiler::Program;
using model::Structure;

/// The parts that `&&` joins, if that is the outermost operator.
std::vector<std::string_view> conjunctsOf(std::string_view condition) {
    if (expr::findOutsideBrackets(condition, "|?") != std::string_view::npos) {
        return {};
    }
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; (at = expr::findOutsideBrackets(condition, "&")) != std::string_view::npos;
         condition.remove_prefix(at + 2)) {
        if (!condition.substr(at).starts_with("&&")) {
            return {};
        }
        parts.push_back(trimmed(condition.substr(0, at)));
    }
    parts.push_back(trimmed(condition));
    return parts;
}

/// "2s" for `elapsed() > 2`, however that is turned. Empty for anything else.
std::string timeoutIn(std::string_view test) {
    const expr::Parsed<expr::Syntax> parsed = expr::parse(test);
    const bool isAbove = parsed && (parsed->text == ">" || parsed->text == ">=");
    if (!isAbove && (!parsed || (parsed->text != "<" && parsed->text != "<="))) {
        return {};
    }
    const expr::Syntax& greater = parsed->operands[isAbove ? 0 : 1];
    const double* seconds = parsed->operands[isAbove ? 1 : 0].number();
    const bool waits =
        greater.kind == expr::Syntax::Kind::Call && greater.text == "elapsed" && seconds != nullptr && *seconds > 0;
    const std::string timeout = waits ? fmt::format("{}s", *seconds) : "";
    return parseDuration(timeout) ? timeout : "";
}

} // namespace

Fix remove(const xml::Element& element) {
    return {fmt::format("Remove the <{}>", element.name->local),
            [key = element.key](const Structure& now) { return model::remove(now, {key}); }};
}

std::optional<Fix> accept(const Program& program, TransitionId id) {
    const compiler::Transition& transition = program.transitions[id];
    if (!program.state(transition.source).isLeaf() || transition.proposed == none) {
        return std::nullopt;
    }
    return Fix{fmt::format("Accept {} → {}", program.nameOf(transition.source), program.nameOf(transition.proposed)),
               [pair = model::StatePair{transition.source, transition.proposed}](const Structure& now) {
                   return model::setVerdict(now, pair, Verdict::Accept);
               }};
}

std::optional<Fix> makeFinal(const Program& program, StateId leaf) {
    const compiler::State& state = program.states[leaf];
    const model::Chart& chart = program.structure->chart();
    const auto suitsFinal = [&chart](const xml::ElementPtr& child) {
        return chart.tagOf(*child) == model::Tag::OnEntry || chart.tagOf(*child) == model::Tag::EditorInfo;
    };
    if (program.state(state.parent).kind == compiler::State::Kind::Parallel ||
        !std::ranges::all_of(program.structure->elementOf(leaf).children, suitsFinal)) {
        return std::nullopt;
    }
    return Fix{"Make it final",
               [leaf](const Structure& now) { return model::setKind(now, leaf, model::StateKind::Final); }};
}

Fix putBefore(const Program& program, TransitionId id, TransitionId sibling) {
    return {"Put it first", [id, sibling, source = program.transitions[id].source](const Structure& now) {
                const xml::Element& moving = *now.transitions()[id].element;
                return now.chart().rewritten(now.elementOf(source).key, [&](xml::Draft& parent) {
                    parent.erase(xml::indexOf(*parent, moving.key));
                    parent.insert(xml::indexOf(*parent, now.transitions()[sibling].element->key), moving);
                });
            }};
}

std::optional<Fix> makeTimeout(const Program& program, TransitionId id) {
    const xml::Element& element = *program.structure->transitions()[id].element;
    if (element.value({"cond"}).find("elapsed") == std::string_view::npos) {
        return std::nullopt;
    }
    std::vector<std::string_view> parts = conjunctsOf(element.value({"cond"}));
    const auto waiting = std::ranges::find_if(parts, [](std::string_view part) { return !timeoutIn(part).empty(); });
    if (waiting == parts.end()) {
        return std::nullopt;
    }
    const std::string timeout = timeoutIn(*waiting);
    parts.erase(waiting);
    return Fix{"Make it after " + timeout,
               [key = element.key, timeout, rest = join(parts, " && ")](const Structure& now) {
                   return now.chart().rewritten(key, [&](xml::Draft& transition) {
                       transition.set({"event"}, {});
                       transition.set({"cond"}, rest);
                       transition.set(model::fsmName("after"), timeout);
                   });
               }};
}

} // namespace tickfsm::analysis::fixes
