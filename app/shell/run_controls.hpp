#pragma once

#include "app/debugger/session.hpp"

#include <QObject>

class QAction;
class QMenu;
class QToolBar;

namespace tickfsm::app {

/// The transport, for the Run menu and the tool bar.
class RunControls : public QObject {
    Q_OBJECT

public:
    RunControls();

    void turnTo(Session& session);
    void addTo(QMenu& menu);
    void addTo(QToolBar& bar);

signals:
    void refreshed();
    void wantsProblems();

private:
    void refresh();

    Session* session_ = nullptr;
    std::unique_ptr<QObject> following_;
    QAction* reset_;
    QAction* back_;
    QAction* forward_;
    QAction* microBack_;
    QAction* microForward_;
    QAction* latest_;
    QAction* replay_;
    QAction* toggleBreakpoint_;
    QAction* tick_;
    QAction* wait_;
    QAction* play_;
    QAction* slower_;
    QAction* faster_;
    QAction* ask_;
};

} // namespace tickfsm::app
