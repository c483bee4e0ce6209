#include "app/panels/delegate_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/delegate_grid.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/rule_list.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"

#include <QLineEdit>
#include <QMenu>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

void addDefaultChoices(QMenu& menu, Document& document) {
    menu.addAction(QObject::tr("Where no rule applies"))->setEnabled(false);
    for (const Verdict verdict : {Verdict::Accept, Verdict::Reject}) {
        menu.addAction(
            iconOf(markOf(verdict)), verdict == Verdict::Accept ? QObject::tr("&Accept") : QObject::tr("&Reject"),
            [&document, verdict] {
                document.edit(QObject::tr("Set default verdict"), [verdict](const model::Structure& structure) {
                    return model::setFallback(structure, verdict);
                });
            });
    }
}

} // namespace

DelegatePanel::DelegatePanel(Session& session) {
    Document& document = session.document;
    QPushButton* fallback =
        menuButton(tr("Default verdict"), [&document](QMenu& menu) { addDefaultChoices(menu, document); });
    fallback->setProperty("role", "quiet");
    setBesideTitle(*this, fallback);
    QLineEdit* find = findField(tr("Find in the table"));
    find->setPlaceholderText(tr("States to show, such as: idle attack"));
    auto* grid = new DelegateGrid(session);
    auto* rules = new RuleList(document);

    auto* content = new QWidget;
    QVBoxLayout* layout = panelLayout(content);
    for (QWidget* widget : std::initializer_list<QWidget*>{find, grid, rules}) {
        layout->addWidget(widget);
    }
    layout->addStretch(1);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(0, 0, 0, 0);
    whole->addWidget(scrolling(content));

    connect(find, &QLineEdit::textChanged, grid, &DelegateGrid::setFilter);
    connect(find, &QLineEdit::textChanged, rules, &RuleList::setFilter);
    const auto refresh = [&document, fallback, find] {
        fallback->setText(
            tr("otherwise: %1").arg(fromUtf8(model::verdictName(document.structure().table().fallback()))));
        find->setVisible(document.structure().states().size() > DelegateGrid::mostShownWhole ||
                         !find->text().isEmpty());
    };
    connect(&document, &Document::changed, this, refresh);
    refresh();
}

} // namespace tickfsm::app
