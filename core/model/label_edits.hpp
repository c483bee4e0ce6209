// Labels and actions, read and changed as text. Text that does not parse is kept in the file as a draft, which reads
// back as it was typed and is an error until it is finished.
#pragma once

#include "core/expr/label.hpp"
#include "core/model/chart.hpp"

namespace tickfsm::model {

/// What the transition says, whatever its draft.
expr::Label labelOf(const Chart& chart, const xml::Element& transition);

std::string labelText(const Chart& chart, const xml::Element& transition);
Chart setLabelText(const Chart& chart, const xml::Element& transition, std::string_view text);

/// Of a rule, or of the transition in an `<initial>`.
std::string actionsText(const Chart& chart, const xml::Element& owner);
Chart setActionsText(const Chart& chart, const xml::Element& owner, std::string_view text);

/// Of all a state's blocks of one kind, such as `<onentry>`.
std::string actionsText(const Chart& chart, const xml::Element& state, Tag block);
Chart setActionsText(const Chart& chart, const xml::Element& state, Tag block, std::string_view text);

/// What is wrong with the element's draft.
Result<void> checkDraft(const Chart& chart, const xml::Element& element);

} // namespace tickfsm::model
