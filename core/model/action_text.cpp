#include "core/model/action_text.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

namespace tickfsm::model {
namespace {

/// `hit`, or `(name)` where it is computed.
std::string plainOrComputed(const xml::Element& action, const std::string& attribute) {
    const xml::Attribute* computed = action.find({attribute + "expr"});
    return computed != nullptr ? '(' + computed->value + ')' : std::string(action.value({attribute}));
}

std::string following(std::string_view word, std::string_view text) {
    return text.empty() ? std::string() : fmt::format(" {} {}", word, text);
}

std::string describeSend(const Chart& chart, const xml::Element& send) {
    const std::vector<std::string_view> named = splitWords(send.value({"namelist"}));
    std::vector<std::string> fields(named.begin(), named.end());
    for (const xml::Element* param : chart.children(send, Tag::Param)) {
        fields.push_back(fmt::format("{}: {}", param->value({"name"}),
                                     param->value({param->find({"expr"}) != nullptr ? "expr" : "location"})));
    }
    return fmt::format("{} {}{}{}{}", send.value({"target"}) == "#_internal" ? "raise" : send.name->local,
                       plainOrComputed(send, "event"), fields.empty() ? "" : '(' + join(fields, ", ") + ')',
                       following("in", plainOrComputed(send, "delay")), following("as", send.value({"id"})));
}

std::string describeIf(const Chart& chart, const xml::Element& element) {
    std::string text = fmt::format("if ({}) {{ ", element.value({"cond"}));
    Elements branch;
    for (const xml::Element* child : actionsIn(chart, element)) {
        if (const Tag tag = chart.tagOf(*child); tag == Tag::ElseIf || tag == Tag::Else) {
            text += describeActions(chart, std::exchange(branch, {}));
            text += tag == Tag::Else ? " } else { " : fmt::format(" }} else if ({}) {{ ", child->value({"cond"}));
        } else {
            branch.push_back(child);
        }
    }
    return text + describeActions(chart, branch) + " }";
}

std::string describeLog(const xml::Element& log) {
    const std::string_view label = log.value({"label"});
    const char quote = label.find('\'') == std::string_view::npos ? '\'' : '"';
    return std::string(trimmed(
        fmt::format("log {}{}", label.empty() ? "" : fmt::format("{0}{1}{0}: ", quote, label), log.value({"expr"}))));
}

} // namespace

Elements actionsIn(const Chart& chart, const xml::Element& owner) {
    Elements actions;
    for (const xml::ElementPtr& child : owner.children) {
        if (chart.tagOf(*child) != Tag::EditorInfo) {
            actions.push_back(child.get());
        }
    }
    return actions;
}

std::string describeAction(const Chart& chart, const xml::Element& action) {
    switch (chart.tagOf(action)) {
    case Tag::Call: return fmt::format("{}({})", action.value({"name"}), action.value({"args"}));
    case Tag::Assign:
        return fmt::format("{} = {}", action.value({"location"}), action.hasText ? "…" : action.value({"expr"}));
    case Tag::Raise:
    case Tag::Send: return describeSend(chart, action);
    case Tag::Cancel: return "cancel " + plainOrComputed(action, "sendid");
    case Tag::Log: return describeLog(action);
    case Tag::If: return describeIf(chart, action);
    default: return '<' + action.name->written() + '>';
    }
}

std::string describeActions(const Chart& chart, const Elements& actions) {
    std::vector<std::string> texts;
    for (const xml::Element* action : actions) {
        texts.push_back(describeAction(chart, *action));
    }
    return join(texts, "; ");
}

} // namespace tickfsm::model
