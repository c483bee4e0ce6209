#include "app/debugger/test_run.hpp"

#include "app/document/qt_text.hpp"

namespace tickfsm::app {

TestRun::TestRun(const Document& document, const ChartFile& file) : document_(&document), file_(&file) {
    connect(document_, &Document::compiled, this, &TestRun::runAgain);
    connect(file_, &ChartFile::pathChanged, this, &TestRun::runAgain);
}

void TestRun::setWanted(bool isWanted) {
    isWanted_ = isWanted;
    runAgain();
}

void TestRun::runAgain() {
    job_.cancel();
    report_ = {};
    missed_.clear();
    if (isWanted_ && document_->program() && file_->isOnDisk()) {
        job_.start(false, [this, program = document_->program(),
                           chart = toPath(file_->path())](const Job::Progress& progress) {
            return [this, program,
                    report = sim::runTests(*program, sim::scenariosOf(chart), [&] { return progress(0); })] {
                report_ = report;
                for (const StateId state :
                     report.results.empty() ? std::vector<StateId>{} : report.coverage.states.missed) {
                    missed_.push_back(program->structure->keyOf(state));
                }
                for (const TransitionId id :
                     report.results.empty() ? std::vector<TransitionId>{} : report.coverage.transitions.missed) {
                    missed_.push_back(program->structure->transitions()[id].element->key);
                }
                emit changed();
            };
        });
    }
    emit changed();
}

} // namespace tickfsm::app
