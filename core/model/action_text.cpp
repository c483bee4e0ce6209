#include "core/model/action_text.hpp"

#include <fmt/core.h>

namespace tickfsm::model {
namespace {

std::string describeAction(Tag tag, const xml::Element& action) {
    const auto either = [&action](std::string_view plain, std::string_view computed) {
        return action.value({action.find({plain}) != nullptr ? plain : computed});
    };
    const std::string_view delay = either("delay", "delayexpr");
    switch (tag) {
    case Tag::Call: return expr::print(readCalls({&action}));
    case Tag::Assign: return fmt::format("{} = {}", action.value({"location"}), action.value({"expr"}));
    case Tag::Raise:
    case Tag::Send:
        return fmt::format("{} {}{}{}", action.name->local, either("event", "eventexpr"), delay.empty() ? "" : " in ",
                           delay);
    case Tag::Cancel: return fmt::format("cancel {}", either("sendid", "sendidexpr"));
    case Tag::Log: return fmt::format("log {}", either("expr", "label"));
    case Tag::If: return fmt::format("if ({}) …", action.value({"cond"}));
    default: return '<' + action.name->written() + '>';
    }
}

} // namespace

std::vector<std::string> describeActions(const Chart& chart, const xml::Element& owner) {
    std::vector<std::string> texts;
    for (const xml::ElementPtr& action : owner.children) {
        if (const Tag tag = chart.tagOf(*action); tag != Tag::EditorInfo) {
            texts.push_back(describeAction(tag, *action));
        }
    }
    return texts;
}

} // namespace tickfsm::model
