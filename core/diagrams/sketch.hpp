// A state diagram as it is drawn, in no particular language. Import and export both pass through this form.
#pragma once

#include "core/base/diagnostic.hpp"
#include "core/diagrams/language.hpp"
#include "core/model/vocabulary.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tickfsm::diagrams {

using NodeId = std::uint32_t;
using ArrowId = std::uint32_t;
/// The node that stands for the whole diagram.
inline constexpr NodeId top = 0;

struct Text {
    std::string text;
    Position position{};
};

/// Actions on entry, on exit or on each tick.
struct Behaviour {
    model::Tag block;
    Text actions;
};

struct Node {
    enum class Kind : std::uint8_t {
        State,
        Parallel,
        Final,
        History,
        DeepHistory,
        Choice,
        Bar,   ///< A fork or a join.
        Start, ///< `[*]` as a source.
        End,   ///< `[*]` as a target.
        Any,   ///< Its arrows apply in every state.
        Gone,
    };

    Kind kind = Kind::State;
    /// What arrows call it. Empty for `[*]`, `[H]` and regions.
    std::string id{};
    /// What its box says, if that is not the id.
    std::string title{};
    NodeId parent = none;
    /// Which part of its parent it is in, where `--` divides that. `none` is the parent as a whole.
    std::uint32_t section = 0;
    bool isDivided = false;
    Position position{};
    std::vector<Behaviour> behaviours{};
    std::vector<Text> notes{};
    /// Where entering it goes on. Only an import that has been resolved has these.
    ArrowId onward = none;

    [[nodiscard]] bool isHistory() const { return kind == Kind::History || kind == Kind::DeepHistory; }
};

struct Arrow {
    /// `none` once it has been removed.
    NodeId from = none;
    /// Empty if it only runs actions.
    std::vector<NodeId> to{};
    std::string label{};
    Position position{};
};

struct Sketch {
    std::string name;
    std::vector<Node> nodes{Node{}};
    /// In order of priority.
    std::vector<Arrow> arrows;
    Diagnostics warnings;

    // Each of these throws a `Refusal` at the limits.
    NodeId add(Node node);
    ArrowId add(Arrow arrow);
    /// The child of `ancestor` that is or holds the node, or `none`.
    [[nodiscard]] NodeId childToward(NodeId ancestor, NodeId node) const;
    [[nodiscard]] bool isInside(NodeId node, NodeId ancestor) const { return childToward(ancestor, node) != none; }

    /// The innermost node around this one in which another can be put without becoming a region.
    [[nodiscard]] NodeId roomAround(NodeId node) const;
    /// Of each node, in order, without those that are gone.
    [[nodiscard]] std::vector<std::vector<NodeId>> children() const;
    [[nodiscard]] std::vector<std::vector<ArrowId>> arrowsFrom() const;
    [[nodiscard]] std::vector<std::vector<ArrowId>> arrowsTo() const;

    void warn(Position position, std::string message);
};

/// Ends an import from any depth. It never leaves core/diagrams.
struct Refusal {
    Diagnostic reason;
};

[[noreturn]] void refuse(Position position, std::string message);
[[noreturn]] void refuseNesting(Position position);
[[noreturn]] void refuseStates(Position position);

/// An export gives this and a number as the id of a state whose name cannot be one. The name is then its title.
inline constexpr std::string_view aliasPrefix = "fsm_";
bool isAlias(std::string_view id);

/// The word with which an export marks a kind that the language has no sign for. Empty for the others.
std::string_view markOf(Node::Kind kind);
/// By such a word, or by a stereotype of either language.
std::optional<Node::Kind> kindMarked(std::string_view word);

} // namespace tickfsm::diagrams
