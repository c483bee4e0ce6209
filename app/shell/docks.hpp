#pragma once

#include "app/debugger/session.hpp"

#include <QList>
#include <QObject>

class QDockWidget;
class QMainWindow;
class QMenu;

namespace tickfsm::app {

/// Puts the panels around the canvas.
class Docks : public QObject {
    Q_OBJECT

public:
    Docks(Session& session, QMainWindow& window);

    /// Where they are at a first start.
    void arrange();
    /// Problems is there only while the chart has some.
    void showProblemsIfAny();
    void addTo(QMenu& menu);

private:
    QDockWidget* add(const char* name, const QString& title, QWidget* panel, QWidget* besideTitle = nullptr);

    const Document* document_;
    QMainWindow* window_;
    QDockWidget* outline_;
    QDockWidget* inputs_;
    QDockWidget* inspector_;
    QDockWidget* stage_;
    QDockWidget* delegate_;
    QDockWidget* decisions_;
    QDockWidget* problems_;
};

} // namespace tickfsm::app
