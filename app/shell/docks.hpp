#pragma once

#include "app/debugger/session.hpp"

#include <QList>
#include <QObject>

class QDockWidget;
class QMainWindow;
class QMenu;
class QTabBar;

namespace tickfsm::app {

class InputsPanel;

/// Puts the panels around the canvas. The docks stay where they are, and get new panels for each chart in front.
class Docks : public QObject {
    Q_OBJECT

public:
    explicit Docks(QMainWindow& window);

    void turnTo(Session& session);
    /// Where they are at a first start.
    void arrange();
    /// Errors is there only while the chart has some.
    void showErrorsIfAny();
    void showProblems();
    void addTo(QMenu& menu);
    [[nodiscard]] InputsPanel& inputs() const { return *inputsPanel_; }

private:
    QDockWidget* add(const char* name, const QString& title, QWidget* heading = nullptr);
    static void fill(QDockWidget& dock, QWidget* panel);
    /// Makes the panel for the chosen tab of the bottom dock.
    void showView();
    void countProblems();

    QMainWindow* window_;
    Session* session_ = nullptr;
    std::unique_ptr<QObject> following_;
    InputsPanel* inputsPanel_ = nullptr;
    QTabBar* views_;
    QDockWidget* outline_;
    QDockWidget* inputs_;
    QDockWidget* inspector_;
    QDockWidget* stage_;
    QDockWidget* delegate_;
    QDockWidget* bottom_;
    QDockWidget* errors_;
};

} // namespace tickfsm::app
