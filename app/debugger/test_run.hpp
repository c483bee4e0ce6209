#pragma once

#include "app/debugger/history.hpp"
#include "app/debugger/on_demand.hpp"
#include "app/document/chart_file.hpp"
#include "core/sim/testing.hpp"

namespace tickfsm::app {

/// The scenarios beside a chart's file, played on the chart as it is on screen.
class TestRun : public OnDemand {
    Q_OBJECT

public:
    TestRun(const Document& document, const ChartFile& file);

    void runAgain() override;

    [[nodiscard]] bool isRunning() const { return job_.isRunning(); }
    /// Has no results until they have run.
    [[nodiscard]] const sim::TestReport& report() const { return report_; }
    /// The states and transitions that no scenario reaches.
    [[nodiscard]] const std::vector<Key>& missed() const { return missed_; }

private:
    const Document* document_;
    const ChartFile* file_;
    sim::TestReport report_;
    std::vector<Key> missed_;
    Job job_;
};

} // namespace tickfsm::app
