#pragma once

#include "app/debugger/session.hpp"
#include "app/document/recovery.hpp"
#include "app/shell/file_commands.hpp"

#include <QWidget>

namespace tickfsm::app {

class Canvas;
class ExportDialog;
class Guide;

/// One open chart and its canvas. The panels and menus are the window's, and turn to whichever tab is in front.
class ChartTab : public QWidget {
    Q_OBJECT

public:
    explicit ChartTab(Clock& clock);
    ~ChartTab() override;

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] FileCommands& files() { return files_; }
    [[nodiscard]] Recovery& recovery() { return recovery_; }
    [[nodiscard]] Canvas& canvas() const { return *canvas_; }
    [[nodiscard]] Guide& guide() const { return *guide_; }

    /// A blank chart or an example that has never been edited, which another chart may simply take the place of.
    [[nodiscard]] bool isUntouched() {
        return session_.watching.phase() == Watching::Phase::Off && !session_.file.isOnDisk() &&
               session_.file.importedFrom().isEmpty() && session_.document.undoStack().count() == 0;
    }
    void exportCpp();

private:
    Session session_;
    FileCommands files_{session_, this};
    Recovery recovery_{session_.document, session_.file};
    Guide* guide_;
    Canvas* canvas_;
    ExportDialog* export_ = nullptr;
};

} // namespace tickfsm::app
