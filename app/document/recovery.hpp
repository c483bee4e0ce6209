// Copies of unsaved work, for the start after a crash.
#pragma once

#include "app/document/chart_file.hpp"

#include <QDateTime>
#include <QLockFile>

namespace tickfsm::app {

/// Keeps a copy of the chart for as long as it has unsaved changes, and as long as this lives.
class Recovery : public QObject {
public:
    Recovery(Document& document, const ChartFile& file);
    ~Recovery() override;

    /// Brings the copy up to date before it returns. False if that failed.
    bool flush();

private:
    void write();

    Document* document_;
    const ChartFile* file_;
    QString path_;
    /// Tells other windows that the copy is not theirs to offer. It goes stale with this process.
    QLockFile lock_;
    bool hasFailed_ = false;
    QTimer delay_;
    Job writing_;
};

/// A copy whose window is gone. While this lives, no other window offers it.
struct LostWork {
    /// Of the chart. Empty if it never had a file.
    QString path;
    QByteArray digest;
    model::Chart chart;
    QDateTime time;
    QString copy;
    std::unique_ptr<QLockFile> lock;
};

std::vector<LostWork> findLostWork();

} // namespace tickfsm::app
