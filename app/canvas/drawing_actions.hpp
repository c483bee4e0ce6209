#pragma once

#include "app/canvas/scene.hpp"

#include <QAction>
#include <QMenu>

namespace tickfsm::app {

/// The commands on the selection, for the menu bar and the canvas's own menu. With these the mouse is never needed.
class DrawingActions : public QObject {
    Q_OBJECT

public:
    /// `pointer` says where in the scene the mouse is, if it is on the canvas.
    DrawingActions(Session& session, Scene& scene, QWidget* canvas, std::function<std::optional<QPointF>()> pointer);

    [[nodiscard]] QList<QAction*> editMenu() const { return edit_->actions(); }
    [[nodiscard]] QList<QAction*> chartMenu() const { return chart_->actions(); }
    [[nodiscard]] QList<QAction*> arrangeMenu() const { return arrange_->actions(); }
    [[nodiscard]] QAction* forceAction() const { return force_; }
    /// Only what applies. `point` is where in the scene something new would go.
    void addToContextMenu(QMenu& menu, QPointF point) const;

private:
    /// What is selected, worked out once for all the commands.
    struct Facts {
        std::size_t count = 0;
        std::size_t boxes = 0;
        std::vector<Key> parents{};
        bool hasRoutes = false;
        /// Null unless one state is all that is selected.
        const Node* state = nullptr;
    };
    using Applies = std::function<bool(const Facts&)>;
    struct Conditional {
        QAction* action;
        /// In the context menu, those of one menu are a group.
        const QMenu* menu;
        Applies applies;
    };

    /// With `applies`, it is enabled only then, and is also in the context menu.
    QAction* add(QMenu& menu, const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run,
                 Applies applies = {});
    QMenu& addMenu(QMenu& menu, const QString& text, Applies applies);
    void addEditCommands();
    void addNewThings();
    void addChanges();
    void addArrangeCommands();
    void addColours(QMenu& menu);

    [[nodiscard]] Document& document() const { return session_->document; }
    [[nodiscard]] Facts facts() const;
    void fillConnectMenu(QMenu& menu);
    void fillMoveMenu(QMenu& menu);
    void shiftSelection(int step);
    void deleteSelection(const QString& name);
    void enable();

    Session* session_;
    Scene* scene_;
    std::function<std::optional<QPointF>()> pointer_;
    QMenu* edit_;
    QMenu* chart_;
    QMenu* arrange_;
    QAction* force_;
    std::vector<Conditional> conditional_;
};

} // namespace tickfsm::app
