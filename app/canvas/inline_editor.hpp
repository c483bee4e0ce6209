#pragma once

#include "app/canvas/scene.hpp"
#include "app/widgets/field.hpp"

namespace tickfsm::app {

/// Types a state's name or a transition's label where it is shown.
class InlineEditor : public Field {
public:
    InlineEditor(Scene& scene, QWidget* canvas);

    /// If the element `isNew`, its text is part of the undo step that added it.
    void edit(Key element, bool isNew);

private:
    Result<void> apply(const std::string& text);
    void follow();
    void stop();

    Scene* scene_;
    Key element_ = Key::None;
    /// The chart just after a new element was added.
    std::optional<model::Chart> whenAdded_;
};

} // namespace tickfsm::app
