#pragma once

#include "app/canvas/camera.hpp"
#include "app/canvas/diagram_builder.hpp"
#include "app/debugger/session.hpp"

#include <QObject>

namespace tickfsm::app {

/// The document's diagram and the camera on it. A change of geometry is first previewed here, and then committed.
class Scene : public QObject {
    Q_OBJECT

public:
    explicit Scene(Session& session);

    [[nodiscard]] Document& document() const { return session_->document; }
    [[nodiscard]] const Diagram& diagram() const { return diagram_; }
    /// The same, except while it glides to a new layout.
    [[nodiscard]] const Diagram& shown() const { return glide_ ? glide_->shown : diagram_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// In the scene.
    [[nodiscard]] QRectF visible() const { return camera_.toScene(view()); }

    /// Until the user moves the camera or edits, the whole chart stays in view as this changes.
    void setViewSize(QSizeF size);
    void fit();
    void pan(QPointF viewDistance);
    void centreOn(QPointF point) { pan(view().center() - camera_.toView(point)); }
    void zoomAt(QPointF viewPoint, double zoom);
    void zoomTo(double zoom) { zoomAt(view().center(), zoom); }
    void zoomIn() { zoomTo(camera_.zoom() * zoomStep); }
    void zoomOut() { zoomTo(camera_.zoom() / zoomStep); }
    /// Pans if the element is out of view.
    void reveal(Key element);
    /// Also zooms in, if its text is too small to read.
    void goTo(Key element);

    /// Shows other offsets, boxes or routes without editing the chart. `change` marks what it has moved.
    void preview(const std::function<void(Diagram&)>& change);
    void cancelPreview();
    /// One undo step: what is previewed, the provisional layout, and `then`. States that a parent has grown over make
    /// way. False if it is refused.
    bool commit(const QString& name, const Document::Edit& then = {});
    /// What `commit` would write first.
    [[nodiscard]] model::Placement unwritten() const;

    /// Lays out the selection, or else the whole chart. A large one takes a while, on another thread.
    void tidy();
    [[nodiscard]] Job& layoutJob() { return layoutJob_; }

signals:
    /// The diagram or the camera.
    void changed();
    /// Comes before `changed`, unless only the camera has moved.
    void redrawn();
    /// The same, for another reason than a preview.
    void rebuilt();
    /// The user is to type its name or its label.
    void wantsText(tickfsm::Key element, bool isNew);

private:
    static constexpr double zoomStep = 1.25;

    /// From one layout to the next.
    struct Glide {
        Diagram from;
        Diagram shown;
        Camera fromCamera;
        Camera toCamera;
        double began = 0;
    };

    void rebuild();
    void placeTheUnplaced();
    void provide(model::Placement placement);
    void applyTidy(const model::Placement& placement, bool isWhole);
    void advanceGlide();
    void endGlide();
    [[nodiscard]] QRectF view() const { return {QPointF(), viewSize_}; }

    Session* session_;
    Diagram diagram_;
    CompilerMarks marks_;
    ProvisionalLayout provisional_;
    /// The routes that the edges had before the preview stretched them.
    std::unordered_map<Key, model::Route> routesAtRest_;
    bool isPreviewing_ = false;
    std::optional<Glide> glide_;
    Camera camera_;
    QSizeF viewSize_;
    bool keepsFitting_ = true;
    bool fitsAfterChange_ = false;
    bool isTidying_ = false;
    Job layoutJob_;
};

} // namespace tickfsm::app
