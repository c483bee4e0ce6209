#include "app/panels/errors_panel.hpp"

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
    stubs->setFocusPolicy(Qt::TabFocus);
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
            const QString text = tr("Line %1:%2  %3")
                                     .arg(problem.position.line)
                                     .arg(problem.position.column)
                                     .arg(oneLine(problem.message));
            list->addItem(new QListWidgetItem(
                iconOf(problem.kind == Diagnostic::Kind::Warning ? Mark::Warning : Mark::Reject), text));
        }
        if (problems.count() > problems.listed().size()) {
            list->addItem(tr("And %1 more").arg(problems.count() - problems.listed().size()));
        }
    };
    connect(&document, &Document::compiled, this, refill);
    refill();
    const auto goToCurrent = [&document, list] {
        const std::vector<Diagnostic>& listed = document.problems().listed();
        const auto row = static_cast<std::size_t>(list->currentRow());
        const Key subject = row < listed.size() ? listed[row].subject : Key::None;
        if (document.structure().has(subject)) {
            document.select(subject);
            emit document.sought(subject);
        }
    };
    connect(list, &QListWidget::currentRowChanged, this, goToCurrent);
    connect(list, &QListWidget::itemClicked, this, goToCurrent);
}

} // namespace tickfsm::app
