#include "app/panels/names_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/text_table.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/theme.hpp"

#include <QHBoxLayout>

namespace tickfsm::app {
namespace {

using model::NameKind;

enum Column : std::uint8_t { Kind, Name, Type, Value };

/// Typed as `energy`, or as `energy = 100`.
Property newName(NameKind kind) {
    return {.name = QObject::tr("names"),
            .text = Property::Text::Prose,
            .read = [](const model::Structure&) { return std::string(); },
            .write =
                [kind](const model::Structure& now, const std::string& text) {
                    const std::size_t sign = kind == NameKind::Variable ? text.find('=') : std::string::npos;
                    const std::string name(trimmed(text.substr(0, sign)));
                    const std::string value = sign != std::string::npos ? text.substr(sign + 1) : "0";
                    return model::checkNewName(now.chart(), kind, name).map([&] {
                        return model::declare(now.chart(), kind, name,
                                              kind == NameKind::Query ? "false" : trimmed(value))
                            .chart;
                    });
                }};
}

} // namespace

NamesPanel::NamesPanel(Session& session) : document_(&session.document) {
    auto* table =
        new TextTable(session.document, tr("Names"),
                      {.headers = {tr("Kind"), tr("Name"), tr("Type, or fields"), tr("Value at first")},
                       .refill = [this] { return (rows_ = model::declarationsOf(document_->chart())).size(); },
                       .cell = [this](std::size_t row, int column) { return cellOf(row, column); },
                       .look = [this](std::size_t row, int column, int role) { return lookOf(row, column, role); },
                       .remove = [this](std::size_t row) { remove(row); }});
    table->setProperty("role", "card");
    for (const auto& [column, width] : {std::pair{Kind, 76}, {Name, 190}, {Type, 240}}) {
        table->setColumnWidth(column, width);
    }
    connect(document_, &Document::compiled, table->viewport(), qOverload<>(&QWidget::update));
    panelLayout(this)->addWidget(table);
    setBesideTitle(*this, newNameButtons(*document_));
}

Property NamesPanel::cellOf(std::size_t row, int column) const {
    switch (column) {
    case Name: return property::declaredName(rows_[row]);
    case Type: return property::declaredType(rows_[row]);
    case Value: return property::declaredValue(rows_[row]);
    default: return {};
    }
}

QVariant NamesPanel::lookOf(std::size_t row, int column, int role) const {
    const QString text = column == Kind ? fromUtf8(model::kindName(rows_[row].kind)) : QString();
    const QString greyed = column == Type ? inferredType(rows_[row]) : text;
    if (greyed.isEmpty() || (role != Qt::DisplayRole && role != Qt::ForegroundRole)) {
        return {};
    }
    return role == Qt::DisplayRole ? QVariant(greyed) : theme().muted;
}

QString NamesPanel::inferredType(const model::Declaration& declaration) const {
    const ProgramPtr& program = document_->program();
    const bool isInferred = program && declaration.kind == NameKind::Variable &&
                            declaration.element->find(model::fsmName("type")) == nullptr;
    const std::uint32_t variable = isInferred ? program->symbols.variableNames.find(declaration.name) : none;
    return variable != none ? fromUtf8(expr::typeName(program->symbols.variables[variable].type)) : QString();
}

void NamesPanel::remove(std::size_t row) {
    const auto [kind, name, element] = rows_[row];
    if (element == nullptr) {
        emit document_->noted(
            tr("%1 is here because the chart uses it, and goes with its last use.").arg(oneLine(name)));
        return;
    }
    document_->edit(tr("Delete"),
                    [key = element->key](const model::Structure& now) { return model::remove(now, {key}); });
}

QWidget* newNameButtons(Document& document) {
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    auto* field = new ChartField(document, QObject::tr("New name"));
    const auto showField = [bar, field](bool isShown) {
        for (QWidget* button : bar->findChildren<QPushButton*>()) {
            button->setVisible(!isShown);
        }
        field->setVisible(isShown);
    };
    for (const auto& [kind, text, example] : {std::tuple{NameKind::Variable, QObject::tr("+ Variable"), "energy = 100"},
                                              {NameKind::Query, QObject::tr("+ Query"), "canSeePlayer"},
                                              {NameKind::Event, QObject::tr("+ Event"), "hit"}}) {
        QPushButton* button = plainButton(text, "link");
        layout->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, field, [=, kind = kind, example = example] {
            field->bind(newName(kind));
            field->setPlaceholderText(example);
            showField(true);
            field->setFocus();
        });
    }
    layout->addWidget(field);
    layout->setAlignment(Qt::AlignLeft);
    field->hide();
    QObject::connect(field, &Field::finished, field, &QWidget::clearFocus);
    QObject::connect(field, &Field::left, field, [showField] { showField(false); });
    return bar;
}

} // namespace tickfsm::app
