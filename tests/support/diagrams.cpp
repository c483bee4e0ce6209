#include "tests/support/diagrams.hpp"

#include "core/base/text.hpp"
#include "core/model/label_edits.hpp"
#include "core/xml/source_text.hpp"
#include "tests/support/charts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::test {
namespace {

using model::Tag;

std::string_view signOf(const model::State& state) {
    switch (state.tag) {
    case Tag::Parallel: return "|";
    case Tag::Final: return "!";
    case Tag::History: return state.element->value({"type"}) == "deep" ? "~~" : "~";
    default: return "";
    }
}

std::string treeOf(const model::Structure& structure, StateId parent) {
    const bool isParallel = parent != none && structure.states()[parent].tag == Tag::Parallel;
    const std::vector<StateId> starts = isParallel ? std::vector<StateId>{} : structure.defaultTargets(parent);
    std::vector<std::string> parts;
    for (StateId id = parent == none ? 0 : parent + 1; id < structure.states().size() && structure.isInside(id, parent);
         id = structure.states()[id].end) {
        const std::string inside = treeOf(structure, id);
        parts.push_back(fmt::format("{}{}{}{}", std::ranges::count(starts, id) > 0 ? "*" : "", structure.nameOf(id),
                                    signOf(structure.states()[id]), inside.empty() ? "" : '{' + inside + '}'));
    }
    for (const StateId start : starts) {
        if (structure.states()[start].parent != parent && !structure.isHistory(parent)) {
            parts.push_back('>' + structure.nameOf(start));
        }
    }
    return join(parts, " ");
}

} // namespace

std::string statesOf(const model::Chart& chart) {
    return treeOf(model::Structure(chart), none);
}

std::string transitionsOf(const model::Chart& chart) {
    const model::Structure structure(chart);
    std::vector<model::Transition> transitions = structure.transitions();
    std::ranges::stable_sort(transitions, {}, &model::Transition::source);
    std::string text;
    for (const model::Transition& each : transitions) {
        std::string label = model::labelText(chart, *each.element);
        for (const std::string_view name : {"weight", "cooldown"}) {
            const std::string_view value = each.element->value(model::fsmName(name));
            label += value.empty() ? "" : fmt::format(" {}={}", name, value);
        }
        label += each.element->value({"type"}) == "internal" ? " internal" : "";
        text += fmt::format("{} > {}:{}{}\n", each.source != none ? structure.nameOf(each.source) : "any",
                            each.element->value({"target"}), label.empty() ? "" : " ", trimmed(label));
    }
    return text;
}

std::string awkwardChart() {
    const std::vector<std::string_view> names{
        "two words",   "a-b",       "a.b",           "state",        "note",
        "end",         "class",     "default",       "root",         "root_start",
        "as",          "fsm_2",     "1st",           "say \"hi\"",   "it's",
        "a:b",         "a;b",       "a::b",          "#35;",         "&amp;",
        "<b>bold</b>", "<<fork>>",  "[*]",           "[H]",          "[[link]]",
        "{x}",         "}",         "a-->b",         "--",           "back\\slash\\n",
        "ends\\",      "**stars**", "__under__",     "//slant//",    "~tilde",
        "`code`",      "%% remark", "%date()",       "/' remark '/", "'quote",
        "$x $$y$$",    "@enduml",   "!include x",    "direction LR", "x_direction",
        "LR",          "<U+0041>",  "Größe 状态 🙂", "“curly”",      "= title",
        "* item",      "a|b",       "entry / x()"};
    const auto quoted = [](std::string_view text) { return '"' + xml::escapeValue(text, '"') + '"'; };
    std::string body = "<datamodel><data id='s' expr=\"''\"/></datamodel>\n";
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string literal = '\'' + replaceAll(replaceAll(names[index], "\\", "\\\\"), "'", "\\'") + '\'';
        body += fmt::format("<state id={0}><onentry><fsm:call name='show' args={1}/></onentry>"
                            "<transition event='next' cond={2} target={3}/><fsm:note text={4}/></state>\n",
                            quoted(names[index]), quoted(literal), quoted("s != " + literal),
                            quoted(names[(index + 1) % names.size()]),
                            quoted(fmt::format("{0}\nend note\n{0}", names[index])));
    }
    return scxml(body);
}

} // namespace tickfsm::test
