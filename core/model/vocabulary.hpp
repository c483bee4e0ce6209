// The names that a chart file is written with.
#pragma once

#include "core/xml/tree.hpp"

#include <tickfsm/state_machine.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace tickfsm::model {

inline constexpr std::string_view scxmlSpace = "http://www.w3.org/2005/07/scxml";
inline constexpr std::string_view fsmSpace = "urn:tickfsm:1";
inline constexpr std::string_view qtSpace = "http://www.qt.io/2015/02/scxml-ext";

inline constexpr std::string_view tickEvent = "updateFSM";
/// A state's name follows.
inline constexpr std::string_view doneEvents = "done.state.";

constexpr xml::NameView fsmName(std::string_view local) {
    return {local, fsmSpace, "fsm"};
}
constexpr xml::NameView qtName(std::string_view local) {
    return {local, qtSpace, "qt"};
}

/// Holds a label or actions that were typed only in part, in place of what its element says.
inline constexpr xml::NameView draftText = fsmName("draft");

/// Has the codes of the warnings that are intended, in its element and all inside that.
inline constexpr xml::NameView allowedCodes = fsmName("allow");

enum class Tag : std::uint8_t {
    Scxml,
    State,
    Parallel,
    Final,
    History,
    Initial,
    Transition,
    OnEntry,
    OnExit,
    DataModel,
    Data,
    Assign,
    Raise,
    Send,
    Param,
    Cancel,
    If,
    ElseIf,
    Else,
    Log,
    OnTick,
    Delegate,
    Rule,
    Call,
    Event,
    Field,
    Query,
    Invariant,
    Note,
    EditorInfo,
    Other,   ///< Any other name in SCXML's namespace or in ours.
    Foreign, ///< Somebody else's element.
};

constexpr bool isState(Tag tag) {
    return tag == Tag::State || tag == Tag::Parallel || tag == Tag::Final || tag == Tag::History;
}

/// `rootSpace` counts as SCXML's namespace, since files come with that missing or mistyped.
Tag tagOf(const xml::Name& name, std::string_view rootSpace);
xml::NameView nameOf(Tag tag, std::string_view rootSpace);

/// The attributes of an element that hold the names of states.
std::span<const std::string_view> stateAttributesOf(Tag tag);

bool holdsExpression(const xml::Name& attribute);

/// Its `cond`, trimmed. A blank one is no condition.
std::string_view conditionIn(const xml::Element& element);

bool isDeepHistory(const xml::Element& history);

/// The names in a transition's `event`. `hit.*` and `hit.` mean the same as `hit`.
std::vector<std::string_view> descriptorsIn(std::string_view events);
/// As `hit` is of `hit.head`, and of itself.
bool isDottedPrefix(std::string_view prefix, std::string_view event);

/// As rules, scenarios and traces spell it.
std::string_view verdictName(Verdict verdict);
std::optional<Verdict> parseVerdict(std::string_view name);

} // namespace tickfsm::model
