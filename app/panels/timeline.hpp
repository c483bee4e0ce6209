#pragma once

#include "app/debugger/session.hpp"
#include "app/debugger/survey.hpp"

#include <QAbstractScrollArea>

namespace tickfsm::app {

/// The run from left to right, one cell for each input: marks, plots, and a lane for each state. Dragging travels in
/// time. Painting is in timeline_paint.cpp.
class Timeline : public QAbstractScrollArea {
public:
    explicit Timeline(Session& session);

    /// Shows `factor` times as many steps, around this one or else the current.
    void zoom(double factor, std::optional<double> around = {});
    /// Where a step's cell begins, in the viewport.
    [[nodiscard]] double xOf(double step) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Painter;

    /// In steps.
    struct Span {
        double first = 0;
        double length = 0;
    };

    [[nodiscard]] Span whole() const;
    [[nodiscard]] Span shown() const;
    [[nodiscard]] QRectF track() const;
    [[nodiscard]] double stepAt(double x) const;
    void keepCurrentInView();

    Session* session_;
    /// Nothing while it shows the whole run.
    std::optional<Span> zoomed_;
};

} // namespace tickfsm::app
