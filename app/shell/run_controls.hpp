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
    explicit RunControls(Session& session);

    void addTo(QMenu& menu) const;
    void addTo(QToolBar& bar);

private:
    void refresh();

    Session* session_;
    QAction* reset_;
    QAction* back_;
    QAction* tick_;
    QAction* play_;
    QAction* slower_;
    QAction* faster_;
    QAction* ask_;
};

} // namespace tickfsm::app
