#pragma once

#include "app/canvas/camera.hpp"
#include "app/canvas/diagram.hpp"

#include <QPainter>

namespace tickfsm::app {

/// Paints the parts of a diagram in scene coordinates. Text and small shapes drop out as the camera draws back.
class DiagramPainter {
public:
    /// Sets the painter's transform for as long as this lives.
    DiagramPainter(QPainter& painter, const Diagram& diagram, const Camera& camera);
    ~DiagramPainter();
    DiagramPainter(const DiagramPainter&) = delete;
    DiagramPainter& operator=(const DiagramPainter&) = delete;

    /// The grid, and all that is within `visible`, with no state active and nothing selected.
    void atRest(const QRectF& visible);
    /// Without the grid and in full detail, for a picture.
    void whole(const QRectF& area);

    /// Over the diagram at rest. `activity` goes from 0 to 1.
    void lightUp(const Node& node, double activity);
    /// An edge picked out in a colour, with its gate.
    void highlight(const Edge& edge, const QColor& colour, double width);
    void gate(const Edge& edge);
    void arrow(const Curve& curve, const QPen& pen);
    void outline(const QRectF& rect, double radius, const QPen& pen, const QBrush& brush = Qt::NoBrush);
    void dot(QPointF centre, double radius, const QBrush& brush, const QPen& pen = Qt::NoPen);

    [[nodiscard]] QPainter& painter() const { return *painter_; }
    [[nodiscard]] const Diagram& diagram() const { return *diagram_; }
    /// How much to enlarge a thing so that it stays easy to see when zoomed out.
    [[nodiscard]] double legibleScale() const { return std::max(1.0, 0.7 / zoom_); }

private:
    void node(const Node& node, double activity = 0);
    void headerBand(const Node& node, const QColor& colour);
    void grid(const QRectF& visible);
    void inDetail(const std::vector<const Node*>& nodes, const std::vector<const Edge*>& edges, const QRectF& area);
    void blocks(const std::vector<const Node*>& nodes);
    void note(const Node& node);
    void foldSign(const Node& node);
    void text(const QRectF& row, Qt::Alignment alignment, const std::string& text);
    void line(const Edge& edge);
    void label(const Edge& edge);
    void largeName(const Node& node);
    void nodeText(const Node& node, double activity);

    QPainter* painter_;
    const Diagram* diagram_;
    double zoom_;
    bool isOnScreen_ = false;
};

QPen roundPen(const QColor& colour, double width, Qt::PenStyle style = Qt::SolidLine);

} // namespace tickfsm::app
