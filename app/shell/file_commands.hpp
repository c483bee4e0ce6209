#pragma once

#include "app/debugger/session.hpp"

#include <QObject>

class QWidget;

namespace tickfsm::app {

struct Diagram;

/// Saving and reloading one chart, with the questions that keep work from being lost. Each tells the user why it
/// failed.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, QWidget* window) : session_(&session), window_(window) {}

    bool save();
    bool saveAs();
    void reload();
    void exportPicture(const Diagram& diagram);
    /// As PlantUML, Mermaid or DOT.
    void exportDiagram();
    /// Offers to save unsaved work. False if the user wants to keep it open.
    bool mayDiscard();

    /// Where to start looking for a file: beside the chart, else where the user last was.
    [[nodiscard]] QString folder() const;
    /// Puts the chart's file first among the recent ones.
    void remember() const;
    /// Newest first.
    static QStringList recentFiles();

private:
    bool saveTo(const QString& path);
    /// The chart's own file, or the diagram that it came from. Empty if there is neither.
    [[nodiscard]] QString source() const;

    Session* session_;
    QWidget* window_;
};

/// For every kind of file that opens as a chart.
QString chartFilter();

} // namespace tickfsm::app
