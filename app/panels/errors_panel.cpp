#include "app/panels/errors_panel.hpp"

#include "app/document/faulty_fields.hpp"
#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"

#include <QListWidget>
#include <QVBoxLayout>

namespace tickfsm::app {

ErrorsPanel::ErrorsPanel(Document& document) {
    QListWidget* list = wrappingList(tr("Errors"));
    auto* stubs = new Switch(tr("Run with stubs for what does not run"));
    stubs->setMinimumWidth(1); // A panel that comes and goes must not widen its column.
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(list);
    layout->addWidget(stubs);
    connect(stubs, &QCheckBox::clicked, &document, &Document::setRunsWithStubs);

    const auto refill = [&document, list, stubs] {
        const Diagnostics& problems = document.problems();
        stubs->setChecked(document.runsWithStubs());
        const QSignalBlocker quiet(list);
        list->clear();
        for (const Diagnostic& problem : problems.listed()) {
            const QString label = faultyField(document, problem);
            const QString field = label.isEmpty() ? QString() : " (" + label + ')';
            const QString text = tr("Line %1:%2%3  %4")
                                     .arg(QString::number(problem.position.line),
                                          QString::number(problem.position.column), field, oneLine(problem.message));
            list->addItem(new QListWidgetItem(
                iconOf(problem.kind == Diagnostic::Kind::Warning ? Mark::Warning : Mark::Reject), text));
        }
        if (problems.count() > problems.listed().size()) {
            list->addItem(tr("And %1 more").arg(problems.count() - problems.listed().size()));
        }
    };
    connect(&document, &Document::compiled, this, refill);
    refill();
    onRowChosen(*list, [&document](std::size_t row) {
        if (const std::vector<Diagnostic>& listed = document.problems().listed(); row < listed.size()) {
            if (listed[row].element == document.chart().root().key) {
                document.select(Selection{}); // The Inspector then shows the chart's own fields.
            } else {
                document.seek(listed[row].subject);
            }
        }
    });
}

} // namespace tickfsm::app
