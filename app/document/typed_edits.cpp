#include "app/document/typed_edits.hpp"

#include "core/model/edits.hpp"
#include "core/model/renaming.hpp"

namespace tickfsm::app {

std::string textOf(const model::Structure& structure, Key element) {
    const StateId state = structure.stateOf(element);
    return state != none ? structure.nameOf(state) : expr::print(structure.labelOf(structure.transitionOf(element)));
}

Result<Document::Edit> editForText(const model::Structure& structure, Key element, const std::string& text) {
    if (const StateId state = structure.stateOf(element); state != none) {
        return model::stateNameFrom(text, structure, state).map([state](const std::string& name) -> Document::Edit {
            return [=](const model::Structure& now) { return model::renameState(now, state, name); };
        });
    }
    return expr::parseLabel(text).map([element](const expr::Label& label) -> Document::Edit {
        return [=](const model::Structure& now) { return model::setLabel(now, now.transitionOf(element), label); };
    });
}

} // namespace tickfsm::app
