#pragma once

#include "app/shell/run_controls.hpp"
#include "app/shell/tabs.hpp"

#include <QMainWindow>
#include <QUndoGroup>

namespace tickfsm::app {

class Docks;
class Manual;
class StatusBar;

/// The open charts, with the panels and menus for the one in front.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Clock& clock);
    ~MainWindow() override;

    /// The chart that was open last, or at a first start the first example with its guide.
    void openAtStart();

    [[nodiscard]] Tabs& tabs() const { return *tabs_; }
    [[nodiscard]] Session& session() const { return tabs_->current().session(); }
    [[nodiscard]] Canvas& canvas() const { return tabs_->current().canvas(); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addCommands();
    void addFileMenu(QAction* open, QAction* save, QAction* exportCpp);
    void addViewMenu();
    void addHelpMenu();
    void turnToCurrentTab();
    void startGuide();
    Manual& showManual();
    void showFileName();

    Tabs* tabs_;
    Docks* docks_;
    StatusBar* status_;
    RunControls runControls_;
    QUndoGroup undoGroup_;
    QAction* reload_ = nullptr;
    /// Made when it is first asked for.
    Manual* manual_ = nullptr;
    /// Each has commands of the window's own, and after those the ones of the tab in front.
    std::array<QMenu*, 4> sharedMenus_{};
    std::array<QList<QAction*>, 4> tabActions_;
    /// Holds the connections to the tab in front.
    std::unique_ptr<QObject> following_;
};

/// The theme that the user chose last.
void applySavedTheme();

} // namespace tickfsm::app
