#include "app/panels/form.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"

#include <QFormLayout>

namespace tickfsm::app {

Form::Form(Document& document) : document_(&document), layout_(new QFormLayout(this)) {
    layout_->setContentsMargins(0, 0, 0, 0);
    layout_->setHorizontalSpacing(8);
    layout_->setVerticalSpacing(6);
    layout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

void Form::addField(const QString& label, const QString& example, std::function<Property()> property) {
    auto* field = new ChartField(*document_, label);
    field->setPlaceholderText(example);
    // Leaving the field gives Space back to the tick.
    connect(field, &Field::finished, field, &QWidget::clearFocus);
    addRow(label, field, [field, property = std::move(property)] { field->bind(property()); });
}

QPushButton* Form::addChoice(const QString& label, std::function<QString()> read,
                             const std::function<void(QMenu&)>& fill) {
    QPushButton* button = menuButton(label, fill);
    addRow(label, button, [button, read = std::move(read)] {
        button->setText(buttonText(button->fontMetrics().elidedText(read(), Qt::ElideRight, 120)));
    });
    return button;
}

void Form::addRow(const QString& label, QWidget* widget, std::function<void()> refresh) {
    auto* name = new QLabel(label);
    name->setProperty("role", "muted");
    name->setBuddy(widget);
    layout_->addRow(name, widget);
    rows_.push_back({widget, std::move(refresh)});
}

void Form::showOnlyIf(std::function<bool()> applies) {
    rows_.back().applies = std::move(applies);
}

void Form::refresh() const {
    for (const Row& row : rows_) {
        const bool applies = !row.applies || row.applies();
        if (row.applies && applies != layout_->isRowVisible(row.widget)) {
            layout_->setRowVisible(row.widget, applies);
        }
        if (applies) {
            row.refresh();
        }
    }
}

void Form::markFaulty(const QStringList& labels) const {
    for (const Row& row : rows_) {
        if (auto* field = dynamic_cast<ChartField*>(row.widget)) {
            field->setFaulty(labels.contains(field->accessibleName()));
        }
    }
}

} // namespace tickfsm::app
