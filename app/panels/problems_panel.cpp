#include "app/panels/problems_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/marks.hpp"

#include <QListWidget>
#include <QVBoxLayout>

namespace tickfsm::app {

ProblemsPanel::ProblemsPanel(Document& document) {
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Problems"));
    list->setProperty("role", "card");
    list->setWordWrap(true);
    list->setResizeMode(QListView::Adjust);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    panelLayout(this)->addWidget(list);

    connect(&document, &Document::changed, this, [&document, list] {
        const Diagnostics& problems = document.problems();
        const QSignalBlocker quiet(list);
        list->clear();
        for (const Diagnostic& problem : problems.listed()) {
            const QString text = tr("Line %1: %2").arg(problem.position.line).arg(oneLine(problem.message));
            list->addItem(new QListWidgetItem(iconOf(Mark::Reject), text));
        }
        if (problems.count() > problems.listed().size()) {
            list->addItem(tr("And %1 more").arg(problems.count() - problems.listed().size()));
        }
    });
    const auto goToCurrent = [&document, list] {
        const std::vector<Diagnostic>& listed = document.problems().listed();
        const auto row = static_cast<std::size_t>(list->currentRow());
        const Key subject = row < listed.size() ? listed[row].subject : Key::None;
        if (document.structure().has(subject)) {
            document.select(subject);
        }
    };
    connect(list, &QListWidget::currentRowChanged, this, goToCurrent);
    connect(list, &QListWidget::itemClicked, this, goToCurrent);
}

} // namespace tickfsm::app
