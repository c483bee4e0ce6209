#include "app/shell/import_banner.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"

#include <QGridLayout>
#include <QListWidget>

namespace tickfsm::app {
namespace {

/// `source` is empty for a paste.
QString headline(const QString& source, const Diagnostics& warnings) {
    const QString origin = source.isEmpty()
                               ? QObject::tr("Pasted a diagram.")
                               : QObject::tr("Imported from %1, which stays as it is: Save writes SCXML.").arg(source);
    return warnings.empty() ? origin : origin + QObject::tr(" Not all of it is as it was drawn:");
}

void fill(QListWidget& list, const Diagnostics& warnings) {
    constexpr int mostRows = 3;
    list.clear();
    for (const Diagnostic& warning : warnings.listed()) {
        list.addItem(QObject::tr("Line %1  %2").arg(warning.position.line).arg(oneLine(warning.message)));
        list.item(list.count() - 1)->setToolTip(toolTipText(oneLine(warning.message)));
    }
    if (warnings.count() > warnings.listed().size()) {
        list.addItem(QObject::tr("And %1 more").arg(warnings.count() - warnings.listed().size()));
    }
    list.setVisible(!warnings.empty());
    list.setFixedHeight((std::min(list.count(), mostRows) * list.sizeHintForRow(0)) + (2 * list.frameWidth()));
}

} // namespace

ImportBanner::ImportBanner(Document& document) {
    setProperty("role", "guide");
    QLabel* text = bannerLabel();
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Import warnings"));
    list->setProperty("role", "remarks");
    list->setFocusPolicy(Qt::TabFocus);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(16, 6, 8, 6);
    layout->setVerticalSpacing(2);
    layout->setColumnStretch(0, 1);
    layout->addWidget(text, 0, 0);
    layout->addWidget(signButton("×", tr("Dismiss the import's notes"), [this] { hide(); }), 0, 1);
    layout->addWidget(list, 1, 0, 1, 2);
    hide();
    connect(&document, &Document::replaced, this, &QWidget::hide);
    connect(&document, &Document::imported, this, [=, this](const QString& source, const Diagnostics& warnings) {
        text->setText(headline(source, warnings));
        show();
        fill(*list, warnings);
    });
}

} // namespace tickfsm::app
