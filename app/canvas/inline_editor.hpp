#pragma once

#include "app/canvas/hit.hpp"
#include "app/canvas/scene.hpp"
#include "app/widgets/chart_field.hpp"

namespace tickfsm::app {

/// Types a name, a label, a note or a state's actions where they are shown.
class InlineEditor : public ChartField {
public:
    InlineEditor(Scene& scene, QWidget* canvas);

    /// If the element `isNew`, its text is part of the undo step that added it.
    void edit(const Hit& hit, bool isNew);

private:
    [[nodiscard]] QRectF place() const;
    void follow();
    void stop();

    Scene* scene_;
    Hit hit_;
};

} // namespace tickfsm::app
