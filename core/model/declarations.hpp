// The names that a chart gives to things other than states.
#pragma once

#include "core/model/edits.hpp"

namespace tickfsm::model {

enum class NameKind : std::uint8_t { Variable, Query, Event, Call };

std::string_view kindName(NameKind kind);

struct Declaration {
    NameKind kind = NameKind::Variable;
    std::string_view name;
    /// Null for a call, and for an event that is only used.
    const xml::Element* element = nullptr;
};

/// By kind: variables and queries in document order, events and calls by name. Without the tick and the `done.state`
/// events, whose names are not the chart's to choose.
std::vector<Declaration> declarationsOf(const Chart& chart);
/// The same without calls, and without events that are only used. That is far quicker in a large chart.
std::vector<Declaration> writtenDeclarationsOf(const Chart& chart);

/// Fails if the name is taken, or cannot be one of that kind.
Result<void> checkNewName(const Chart& chart, NameKind kind, std::string_view name, std::string_view old = {});
/// With every reference.
Result<Chart> rename(const Chart& chart, NameKind kind, std::string_view old, std::string_view name);

/// Not for calls. `value` is a variable's first, or a query's default, and gives it its type.
Added declare(const Chart& chart, NameKind kind, std::string_view name, std::string_view value = "0");

/// An event's fields as text: `damage: int, critical: bool`.
std::string fieldsText(const Chart& chart, const xml::Element* event);
/// This declares the event, if it is only used so far.
Chart setFieldsText(const Chart& chart, std::string_view event, std::string_view text);

struct Declared {
    Chart chart;
    /// Such as "the variable energy".
    std::vector<std::string> descriptions{};
};

/// Declares the variables and queries that the expressions of `after` use, where those differ from `before`. Each gets
/// the type that its use suggests. A name that looks like a slip for another is left to be an error, and one that is an
/// event's field comes to read that.
Declared declareNewNames(const Chart& before, const Chart& after);

} // namespace tickfsm::model
