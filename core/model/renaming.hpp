// Renaming changes the references and nothing else, so renaming back restores the bytes.
#pragma once

#include "core/model/structure.hpp"

#include <map>

namespace tickfsm::model {

/// By the old ones.
using NewNames = std::map<std::string, std::string, std::less<>>;

Chart renameState(const Structure& structure, StateId state, std::string_view name);
Chart renameStates(const Structure& structure, const NewNames& names);
/// Queries too.
Chart renameVariable(const Chart& chart, std::string_view old, std::string_view name);
/// `hit.head` goes along with `hit`, which matches it.
Chart renameEvent(const Chart& chart, std::string_view old, std::string_view name);
Chart renameCall(const Chart& chart, std::string_view old, std::string_view name);

} // namespace tickfsm::model
