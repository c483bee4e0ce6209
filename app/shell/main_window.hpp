#pragma once

#include "app/debugger/session.hpp"
#include "app/shell/file_commands.hpp"
#include "app/shell/run_controls.hpp"

#include <QMainWindow>

namespace tickfsm::app {

class Canvas;
class Docks;
class ExportDialog;
class Guide;
class StatusBar;

/// One chart, with its canvas, panels and menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Clock& clock);
    ~MainWindow() override;

    /// The chart that was open last, or at a first start the first example with its guide.
    void openAtStart();
    bool open(const QString& path) { return files_.open(path); }

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Canvas& canvas() const { return *canvas_; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addCommands();
    void addViewMenu();
    void addHelpMenu();
    void startGuide();
    void showFileName();

    Session session_;
    FileCommands files_{session_, this};
    RunControls runControls_{session_};
    Guide* guide_;
    Canvas* canvas_;
    StatusBar* status_;
    Docks* docks_;
    ExportDialog* export_ = nullptr;
};

/// The theme that the user chose last.
void applySavedTheme();

} // namespace tickfsm::app
