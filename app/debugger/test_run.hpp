#pragma once

#include "app/debugger/history.hpp"
#include "app/document/chart_file.hpp"
#include "core/sim/testing.hpp"

namespace tickfsm::app {

/// The scenarios beside a chart's file, played on the chart as it is on screen.
class TestRun : public QObject {
    Q_OBJECT

public:
    TestRun(const Document& document, const ChartFile& file);

    /// While they are wanted, they run again after each edit.
    void setWanted(bool isWanted);
    void runAgain();

    [[nodiscard]] bool isRunning() const { return job_.isRunning(); }
    /// Has no results until they have run.
    [[nodiscard]] const sim::TestReport& report() const { return report_; }
    /// The states and transitions that no scenario reaches.
    [[nodiscard]] const std::vector<Key>& missed() const { return missed_; }

signals:
    void changed();

private:
    const Document* document_;
    const ChartFile* file_;
    bool isWanted_ = false;
    sim::TestReport report_;
    std::vector<Key> missed_;
    Job job_;
};

} // namespace tickfsm::app
