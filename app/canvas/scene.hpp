#pragma once

#include "app/canvas/camera.hpp"
#include "app/canvas/placement.hpp"
#include "app/document/document.hpp"
#include "core/model/geometry.hpp"

#include <QObject>

namespace tickfsm::app {

/// The document's diagram and the camera on it, with the edits that need to know where things are.
class Scene : public QObject {
    Q_OBJECT

public:
    explicit Scene(Document& document);

    [[nodiscard]] Document& document() const { return *document_; }
    [[nodiscard]] const Diagram& diagram() const { return diagram_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }

    /// Until the user moves the camera or edits, the whole chart stays in view as this changes.
    void setViewSize(QSizeF size);
    void fit();
    void pan(QPointF viewDistance);
    void zoomAt(QPointF viewPoint, double zoom);
    void zoomTo(double zoom) { zoomAt(view().center(), zoom); }
    void zoomIn() { zoomTo(camera_.zoom() * zoomStep); }
    void zoomOut() { zoomTo(camera_.zoom() / zoomStep); }
    /// Pans if the state or transition is out of view.
    void reveal(Key element);

    /// Shows states somewhere else without editing the chart. `commitMove` or `cancelMove` ends that.
    void previewMove(const std::vector<Key>& states, QPointF distance);
    void commitMove(const std::vector<Key>& states);
    void cancelMove() { rebuild(); }

    /// Each selects what it adds. A new state goes in the parent that is there, and comes with a transition from
    /// `source`, if that is given.
    void addState(QPointF centre, Key source = Key::None);
    void connectStates(Key source, Key target);
    /// A place in view with no state near it.
    [[nodiscard]] QPointF freePlace() const;

    [[nodiscard]] static QPointF snapped(QPointF point);

signals:
    /// The diagram or the camera.
    void changed();
    /// Something has just been added that can take a name or a label.
    void wantsText(tickfsm::Key element);

private:
    static constexpr double zoomStep = 1.25;

    void rebuild();
    /// Of these states, and of all that the file does not place yet: the rest must not jump.
    [[nodiscard]] model::Geometries geometriesToWrite(const std::vector<Key>& states) const;
    [[nodiscard]] QRectF view() const { return {QPointF(), viewSize_}; }

    Document* document_;
    Diagram diagram_;
    Arranged arranged_;
    Camera camera_;
    QSizeF viewSize_;
    bool keepsFitting_ = true;
    bool isNewChart_ = false;
};

} // namespace tickfsm::app
