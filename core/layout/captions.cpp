#include "core/layout/captions.hpp"

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/model/action_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tickfsm::layout {
namespace {

using model::fsmName;
using model::Tag;

constexpr std::size_t longestLine = 42;
constexpr std::size_t longestName = 32;
constexpr std::size_t mostEdgeLines = 5;
constexpr std::size_t mostBoxLines = 12;
constexpr Size historySize{44, 44};

std::string shortened(std::string_view text, std::size_t mostCharacters = longestLine) {
    std::string_view rest = text;
    for (std::size_t count = 1; count < mostCharacters && !rest.empty(); ++count) {
        takeCharacter(rest);
    }
    return characterCount(rest.substr(0, 8)) > 1 ? printable(text.substr(0, text.size() - rest.size())) + "…"
                                                 : printable(text);
}

std::vector<std::string> actionsOf(const model::Chart& chart, const xml::Element& owner) {
    if (const xml::Attribute* draft = owner.find(model::draftText)) {
        return {draft->value};
    }
    std::vector<std::string> texts;
    for (const xml::Element* action : model::actionsIn(chart, owner)) {
        texts.push_back(model::describeAction(chart, *action));
    }
    return texts;
}

/// One action to a line, so that a state grows downwards and not into its neighbours.
void addLines(BoxCaption& caption, std::string trigger, const std::vector<std::string>& actions, Key transition,
              Tag owner = Tag::Transition) {
    for (const std::string& action : actions) {
        caption.lines.push_back({shortened(fmt::format("{} / {}", trigger, action)), transition, owner});
        trigger.assign(std::min<std::size_t>(characterCount(trigger), 6), ' ');
    }
}

BoxCaption noteCaption(std::string_view text, const TextWidth& width) {
    BoxCaption caption{.lines = {{}}, .size = {120, 0}};
    for (const std::string_view word : splitWords(text)) {
        std::string& line = caption.lines.back().text;
        if (line.empty() || characterCount(line) + characterCount(word) < longestName) {
            line += (line.empty() ? "" : " ") + shortened(word);
        } else {
            caption.lines.push_back({shortened(word)});
        }
    }
    caption.shorten(4 * mostBoxLines);
    for (const BoxCaption::Line& line : caption.lines) {
        caption.size.width = std::max(caption.size.width, width(Font::Note, line.text) + (2 * padding));
    }
    return caption;
}

std::string conditionOf(const xml::Element& transition) {
    const std::string_view condition = model::conditionIn(transition);
    return condition.empty() ? "" : fmt::format("[{}]", condition);
}

/// Whether one event could select both, and their order would then decide.
bool areRivals(const model::Transition& one, const model::Transition& other) {
    const auto covers = [](std::string_view shorter, std::string_view longer) {
        return (shorter == "*" && longer != model::tickEvent) || model::isDottedPrefix(shorter, longer);
    };
    const std::vector<std::string_view> ones = model::descriptorsIn(one.events());
    const std::vector<std::string_view> others = model::descriptorsIn(other.events());
    const bool shareEvent = std::ranges::any_of(ones, [&](std::string_view left) {
        return std::ranges::any_of(others, [&](auto right) { return covers(left, right) || covers(right, left); });
    });
    const bool areDrawn =
        one.element->find(fsmName("weight")) != nullptr && other.element->find(fsmName("weight")) != nullptr;
    return (shareEvent || (ones.empty() && others.empty())) && !areDrawn;
}

} // namespace

double estimatedWidth(Font font, const std::string& text) {
    constexpr std::array pixels{16.0, 12.0, 11.0, 12.0};
    double ems = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const char32_t character = takeCharacter(rest);
        if (character >= U'\u1100' ||
            (font != Font::Code && std::u32string_view(U"mwMW%@").find(character) != std::string_view::npos)) {
            ems += 1;
        } else if (font == Font::Code || (character >= 'a' && character <= 'z') || character == ' ') {
            ems += 0.61;
        } else {
            ems += 0.74;
        }
    }
    return std::ceil(ems * pixels.at(static_cast<std::size_t>(font)));
}

void BoxCaption::shorten(std::size_t mostLines) {
    if (lines.size() > mostLines) {
        lines.resize(mostLines);
        lines.back().text += " …";
    }
    size.height = (name.empty() ? padding : headerHeight) +
                  (lines.empty() ? 0 : (lineHeight * static_cast<double>(lines.size())) + padding);
}

void EdgeCaption::measure(const TextWidth& width) {
    size = {width(Font::Event, trigger), lineHeight * static_cast<double>(lines.size() + 1)};
    for (const std::string& line : lines) {
        size.width = std::max(size.width, width(Font::Code, line));
    }
}

BoxCaption Captions::ofBox(BoxId box) {
    const model::Chart& chart = structure_->chart();
    const xml::Element& element = boxes_.elementOf(box);
    if (boxes_.isNote(box)) {
        return noteCaption(element.value({"text"}), width_);
    }
    const StateId state = boxes_.isState(box) ? box : none;
    if (structure_->isHistory(state)) {
        return {.name = model::isDeepHistory(element) ? "H*" : "H", .size = historySize};
    }
    BoxCaption caption{state != none ? shortened(structure_->nameOf(state), longestName) : "Any state"};
    for (const auto& [block, name] : {std::pair{Tag::OnEntry, "entry"}, {Tag::OnTick, "tick"}, {Tag::OnExit, "exit"}}) {
        for (const xml::Element* actions : chart.children(element, block)) {
            addLines(caption, name, actionsOf(chart, *actions), Key::None, block);
        }
    }
    for (const TransitionId transition : structure_->transitionsFrom(state)) {
        if (structure_->transitions()[transition].target == none) {
            addInnerTransition(caption, transition);
        }
    }
    caption.shorten(mostBoxLines);
    // A parent has room beside its name for the signs that it is parallel and that it folds.
    const bool hasSigns =
        state != none && (structure_->states()[state].end > state + 1 || chart.tagOf(element) == Tag::Parallel);
    caption.size.width = width_(Font::Name, caption.name) + ((hasSigns ? 6 : 3) * padding);
    for (const BoxCaption::Line& line : caption.lines) {
        caption.size.width = std::max(caption.size.width, width_(Font::Code, line.text) + (2 * padding));
    }
    return caption;
}

EdgeCaption Captions::ofEdge(TransitionId transition) {
    const model::Transition& drawn = structure_->transitions()[transition];
    const xml::Element& element = *drawn.element;
    EdgeCaption caption{rivalryOf(transition).priority + triggerOf(transition)};
    caption.isTick = caption.trigger == model::tickEvent;
    if (element.find(model::draftText) == nullptr) {
        const std::vector<std::string_view> targets = structure_->namesIn(element.value({"target"}));
        const std::string cooldown(element.value(fsmName("cooldown")));
        caption.lines = {conditionOf(element), cooldown.empty() ? "" : "cooldown " + cooldown,
                         targets.size() > 1 ? "→ " + join(targets, ", ") : ""};
        std::erase(caption.lines, "");
        if (const model::Rule* rule = shownRule(*structure_, drawn)) {
            std::ranges::copy(actionsOf(structure_->chart(), *rule->element), std::back_inserter(caption.lines));
        }
        for (const std::string& action : actionsOf(structure_->chart(), element)) {
            caption.lines.push_back("/ " + action);
        }
    }
    if (caption.lines.size() > mostEdgeLines) {
        caption.lines.resize(mostEdgeLines);
        caption.lines.back() = "…";
    }
    for (std::string& line : caption.lines) {
        line = shortened(line);
    }
    caption.measure(width_);
    return caption;
}

const Captions::Rivalry& Captions::rivalryOf(TransitionId transition) {
    if (const auto known = rivalries_.find(transition); known != rivalries_.end()) {
        return known->second;
    }
    const std::vector<model::Transition>& all = structure_->transitions();
    const std::vector<TransitionId> own = structure_->transitionsFrom(all[transition].source);
    const auto drawOf = [&](TransitionId id) {
        return std::pair{all[id].events(), all[id].element->value(fsmName("after"))};
    };
    const auto weightOf = [&](TransitionId id) {
        const xml::Attribute* weight = all[id].element->find(fsmName("weight"));
        const bool isConstant = model::conditionIn(*all[id].element).empty();
        return weight != nullptr ? parseNumber<double>(isConstant ? trimmed(weight->value) : "").value_or(NAN) : 0;
    };
    std::map<std::pair<std::string_view, std::string_view>, double> totals;
    for (const TransitionId id : own) {
        totals[drawOf(id)] += weightOf(id);
    }
    constexpr std::size_t mostCompared = 60;
    for (std::size_t place = 0; place < own.size(); ++place) {
        const TransitionId id = own[place];
        const auto isRival = [&](TransitionId other) { return other != id && areRivals(all[id], all[other]); };
        const bool matters = own.size() > mostCompared || std::ranges::any_of(own, isRival);
        rivalries_[id] = {matters ? fmt::format("{}. ", place + 1) : "", weightOf(id) / totals[drawOf(id)]};
    }
    return rivalries_[transition];
}

std::string Captions::triggerOf(TransitionId transition) {
    const model::Transition& drawn = structure_->transitions()[transition];
    if (const xml::Attribute* draft = drawn.element->find(model::draftText)) {
        return shortened(draft->value);
    }
    const auto attribute = [&](std::string_view name) {
        return std::string(trimmed(drawn.element->value(fsmName(name))));
    };
    std::vector<std::string> parts{join(splitWords(drawn.events()), ", "),
                                   attribute("after").empty() ? "" : "after " + attribute("after"),
                                   attribute("afterexpr").empty() ? "" : "after (" + attribute("afterexpr") + ") ms"};
    if (const std::string weight = attribute("weight"); !weight.empty()) {
        const double share = rivalryOf(transition).share;
        parts.push_back(share >= 0 && share <= 1 ? fmt::format("{}%", std::lround(100 * share)) : "weight " + weight);
        if (parts.front() == model::tickEvent) {
            parts.front() = drawn.element->find({"target"}) != nullptr ? "" : "stay";
        }
    }
    std::erase(parts, "");
    if (!parts.empty()) {
        return shortened(join(parts, " · "));
    }
    if (structure_->isHistory(drawn.source)) {
        return "at first";
    }
    return model::conditionIn(*drawn.element).empty() ? "always" : "when";
}

void Captions::addInnerTransition(BoxCaption& caption, TransitionId transition) {
    const xml::Element& element = *structure_->transitions()[transition].element;
    const bool isDraft = element.find(model::draftText) != nullptr;
    const std::string trigger(trimmed(fmt::format("{}{} {}", rivalryOf(transition).priority, triggerOf(transition),
                                                  isDraft ? "" : conditionOf(element))));
    const std::string unknown(element.value({"target"}));
    const std::vector<std::string> actions =
        isDraft ? std::vector<std::string>{} : actionsOf(structure_->chart(), element);
    const bool sharesLine = unknown.empty() && !actions.empty() && characterCount(trigger) <= 12;
    if (!sharesLine) {
        caption.lines.push_back({shortened(unknown.empty() ? trigger : trigger + " → " + unknown), element.key});
    }
    addLines(caption, sharesLine ? trigger : " ", actions, element.key);
}

const model::Rule* shownRule(const model::Structure& structure, const model::Transition& transition) {
    const bool canHaveOne =
        !structure.table().rules().empty() && transition.source != none && hasGate(structure, transition);
    return canHaveOne ? structure.table().decidingRule(transition.source, structure.leadsTo(transition.target))
                      : nullptr;
}

StateId detourOf(const model::Structure& structure, const model::Transition& transition) {
    const model::DelegateTable& table = structure.table();
    const auto [element, source, target] = transition;
    const StateId leaf = structure.leadsTo(target);
    for (RuleId id = source != none ? table.nextRule(source, leaf) : none; id != none;
         id = table.rules()[id].isConditional() ? table.nextRule(source, leaf, id + 1) : none) {
        const model::Rule& rule = table.rules()[id];
        if (rule.verdict == Verdict::Redirect && rule.target != none && rule.target != source &&
            rule.target != target) {
            return rule.target;
        }
    }
    return none;
}

bool hasGate(const model::Structure& structure, const model::Transition& transition) {
    return !structure.isHistory(transition.source) &&
           (transition.source != transition.target || trimmed(transition.events()) != model::tickEvent);
}

} // namespace tickfsm::layout
