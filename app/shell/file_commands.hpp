#pragma once

#include "app/debugger/session.hpp"

#include <QObject>

class QMenu;
class QWidget;

namespace tickfsm::app {

inline constexpr const char* firstExample = ":/examples/figure_ai.scxml";

/// New, open and save, with the questions that keep work from being lost.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, QWidget* window) : session_(&session), window_(window) {}

    void newChart();
    void chooseAndOpen();
    // Each tells the user why it failed.
    bool open(const QString& path);
    bool save();
    bool saveAs();
    /// Offers to save unsaved work. False if the user wants to keep it open.
    bool mayDiscard();

    void fillRecent(QMenu& menu);
    void fillExamples(QMenu& menu);
    /// Where to start looking for a file: beside the chart, else where the user last was.
    [[nodiscard]] QString folder() const;

    /// Newest first.
    static QStringList recentFiles();

signals:
    void noted(const QString& note);

private:
    bool saveTo(const QString& path);
    void remember();

    Session* session_;
    QWidget* window_;
};

} // namespace tickfsm::app
