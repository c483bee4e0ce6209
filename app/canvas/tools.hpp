#pragma once

#include "app/canvas/diagram_painter.hpp"
#include "app/canvas/hit.hpp"
#include "app/canvas/scene.hpp"

#include <memory>

namespace tickfsm::app {

/// One drag of the mouse. Points are in the scene.
class Tool {
public:
    Tool() = default;
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    virtual void drag(QPointF point) = 0;
    virtual void drop() {}
    virtual void paint(DiagramPainter& /*painter*/) const {}
};

/// What dragging with the left button does, by what it began on.
std::unique_ptr<Tool> toolFor(Scene& scene, const Hit& hit, QPointF start);
std::unique_ptr<Tool> panTool(Scene& scene, QPointF start);
std::unique_ptr<Tool> moveTool(Scene& scene, const Node& grabbed, QPointF start);

} // namespace tickfsm::app
