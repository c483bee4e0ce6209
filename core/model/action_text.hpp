// Actions as people read and type them: `flash(); energy = 0; if (angry) { send roar in 2s }`.
#pragma once

#include "core/model/chart.hpp"

#include <string>
#include <vector>

namespace tickfsm::model {

using Elements = std::vector<const xml::Element*>;

/// Of a block, a transition or a rule.
Elements actionsIn(const Chart& chart, const xml::Element& owner);

/// One that has no text of its own, such as a script, is written as its tag: `<script>`.
std::string describeAction(const Chart& chart, const xml::Element& action);
std::string describeActions(const Chart& chart, const Elements& actions);

/// What a typed action is to become in the file.
struct TypedAction {
    Tag tag = Tag::Call;
    /// All that its text speaks of. The empty ones are not to be there.
    xml::Attributes attributes{};
    std::vector<TypedAction> children{};
    /// In place of those: an action that is already there, and reads exactly so.
    const xml::Element* existing = nullptr;
};

/// Text that is one of the `existing` actions, or one inside them, stands for that action, with all that it leaves
/// unsaid.
Result<std::vector<TypedAction>> parseActions(const Chart& chart, std::string_view text, const Elements& existing = {});
xml::NewElement newElement(const Chart& chart, const TypedAction& action);

} // namespace tickfsm::model
