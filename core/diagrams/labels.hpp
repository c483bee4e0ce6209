// The parts of the text on an arrow or in a state's box. Any text has them, since most of it is prose.
#pragma once

#include "core/diagrams/sketch.hpp"

namespace tickfsm::diagrams {

/// `trigger [guard] / actions {weight=2} {cooldown=1s} {internal}`
struct LabelParts {
    std::string_view trigger{};
    std::string_view guard{};
    std::string_view actions{};
    std::string_view weight{};
    std::string_view cooldown{};
    bool isInternal = false;

    [[nodiscard]] bool waits() const { return !trigger.empty() || !guard.empty(); }
};

LabelParts splitLabel(std::string_view label);
/// What goes after the rest of a label: the last three parts.
std::string tagsOf(const LabelParts& parts);

/// The condition in a trigger such as `tries >= 3` or `when !ready`, whose author has left out the brackets.
std::optional<std::string_view> conditionIn(std::string_view trigger);
/// Whether this attribute of an action is an expression, or several.
inline bool holdsCode(std::string_view attribute) {
    return attribute == "cond" || attribute == "args" || attribute.ends_with("expr");
}

/// From `entry / flash()`, `Exit: stop()` or `do / walk()`.
std::optional<Behaviour> behaviourIn(const Text& line);
std::string describeBehaviour(const Behaviour& behaviour);

/// The label in a line such as `hit / flash()`, which reacts to an event without leaving the state.
std::optional<std::string_view> reactionIn(std::string_view line);

} // namespace tickfsm::diagrams
