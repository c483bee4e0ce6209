#include "app/panels/tests_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/scenario_files.hpp"
#include "core/base/files.hpp"

#include <QListWidget>
#include <QVBoxLayout>

namespace tickfsm::app {

TestsPanel::TestsPanel(Session& session)
    : session_(&session), tests_(&session.tests), summary_(wrappingLabel({}, "muted")),
      list_(wrappingList(tr("Scenarios"))) {
    summary_->setAccessibleName(tr("Test summary"));
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(list_);
    layout->addWidget(summary_);
    QPushButton* save = plainButton(tr("Save this run…"), "flat");
    QPushButton* again = plainButton(tr("Run again"), "flat");
    setBesideTitle(*this, sideBySide({save, again}));
    connect(save, &QPushButton::clicked, this, [this] { saveScenario(*session_, this); });
    connect(again, &QPushButton::clicked, tests_, &TestRun::runAgain);
    connect(tests_, &TestRun::changed, this, &TestsPanel::refill);
    wantWhileInView(*this, *tests_);
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(list_, chosen, this, [this](const QListWidgetItem* item) {
            openScenario(*session_, item->data(Qt::UserRole).toString(), this);
        });
    }
}

void TestsPanel::refill() {
    list_->clear();
    for (const auto& [file, problems, isUnusable, remarks] : tests_->report().results) {
        QString text = oneLine(toUtf8(file.filename()));
        if (const Diagnostics& told = problems.empty() ? remarks : problems; !told.empty()) {
            const Diagnostic& first = told.listed().front();
            text = tr("%1, line %2: %3").arg(text, QString::number(first.position.line), oneLine(first.message));
        }
        auto* item = new QListWidgetItem(iconOf(problems.empty() ? Mark::Accept : Mark::Reject), text, list_);
        item->setData(Qt::UserRole, fromUtf8(toUtf8(file)));
        item->setToolTip(tr("Click to step through it"));
    }
    summary_->setText(summary());
}

QString TestsPanel::summary() const {
    const auto& [results, coverage] = tests_->report();
    if (!session_->file.isOnDisk()) {
        return tr("Save the chart first: its tests are the scenarios beside its file.");
    }
    if (results.empty()) {
        const QString idle = session_->run.canRun()
                                 ? tr("No scenarios yet. Run the machine, then save the run: it becomes a test.")
                                 : tr("The tests run once the chart can.");
        return tests_->isRunning() ? tr("Running…") : idle;
    }
    const auto passed =
        std::ranges::count_if(results, [](const sim::TestResult& each) { return each.problems.empty(); });
    return tr("%1 of %2 passed, covering %3, %4 and %5.%6")
        .arg(QString::number(passed), QString::number(results.size()),
             fromUtf8(sim::describeShare("states", coverage.states)),
             fromUtf8(sim::describeShare("transitions", coverage.transitions)),
             fromUtf8(sim::describeShare("rules", coverage.rules)),
             tests_->missed().empty() ? QString() : tr(" What none reaches is amber on the canvas."));
}

} // namespace tickfsm::app
