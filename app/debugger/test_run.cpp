#include "app/debugger/test_run.hpp"

#include "app/document/qt_text.hpp"

namespace tickfsm::app {
namespace {

/// Without any scenario there is no coverage to show.
std::vector<Key> missedIn(const sim::TestReport& report, const model::Structure& structure) {
    std::vector<Key> missed;
    if (report.results.empty()) {
        return missed;
    }
    for (const StateId state : report.coverage.states.missed) {
        missed.push_back(structure.keyOf(state));
    }
    for (const TransitionId id : report.coverage.transitions.missed) {
        missed.push_back(structure.transitions()[id].element->key);
    }
    return missed;
}

} // namespace

TestRun::TestRun(const Document& document, const ChartFile& file) : document_(&document), file_(&file) {
    connect(document_, &Document::compiled, this, &TestRun::runAgain);
    connect(file_, &ChartFile::pathChanged, this, &TestRun::runAgain);
}

void TestRun::runAgain() {
    job_.cancel();
    report_ = {};
    missed_.clear();
    if (isWanted() && document_->program() && file_->isOnDisk()) {
        job_.start(false, [this, program = document_->program(),
                           chart = toPath(file_->path())](const Job::Progress& progress) {
            return [this, program,
                    report = sim::runTests(*program, sim::scenariosOf(chart), [&] { return progress(0); })] {
                report_ = report;
                missed_ = missedIn(report, *program->structure);
                emit changed();
            };
        });
    }
    emit changed();
}

} // namespace tickfsm::app
