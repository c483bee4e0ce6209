#include "app/panels/form.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/theme.hpp"

#include <QFormLayout>

namespace tickfsm::app {

Form::Form(Document& document) : document_(&document), layout_(new QFormLayout(this)) {
    layout_->setContentsMargins(0, 0, 0, 0);
    layout_->setHorizontalSpacing(8);
    layout_->setVerticalSpacing(6);
    layout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

Field* Form::addField(const QString& label, const QString& example, Read read, Parse parse) {
    auto* field = new Field(label, [this, label, parse = std::move(parse)](const std::string& text) {
        return parse(text).map(
            [&](const Document::Edit& edit) { document_->edit(tr("Change %1").arg(label.toLower()), edit); });
    });
    field->setPlaceholderText(example);
    connect(document_, &Document::aboutToSelect, field, &Field::commitOrRevert);
    connect(document_, &Document::changed, field, &Field::revert);
    // Leaving the field gives Space back to the tick.
    connect(field, &Field::finished, field, &QWidget::clearFocus);
    addRow(label, field, [field, read = std::move(read)] { field->setValue(fromUtf8(read())); });
    return field;
}

void Form::addCalls(const QString& label, std::function<expr::Calls()> read,
                    std::function<model::Chart(const model::Structure&, const expr::Calls&)> write) {
    const auto parse = [write = std::move(write)](const std::string& text) {
        return expr::parseCalls(text).map([&](const expr::Calls& calls) -> Document::Edit {
            return [write, calls](const model::Structure& structure) { return write(structure, calls); };
        });
    };
    addField(
        label, tr("no calls"), [read = std::move(read)] { return expr::print(read()); }, parse)
        ->setFont(codeFont(12));
}

void Form::addRow(const QString& label, QWidget* widget, std::function<void()> refresh) {
    auto* name = new QLabel(label);
    name->setProperty("role", "muted");
    name->setBuddy(widget);
    layout_->addRow(name, widget);
    refreshers_.push_back(std::move(refresh));
}

void Form::refresh() const {
    for (const std::function<void()>& refreshRow : refreshers_) {
        refreshRow();
    }
}

} // namespace tickfsm::app
