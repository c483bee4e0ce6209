#include "app/panels/transitions_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/text_table.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/theme.hpp"
#include "core/layout/captions.hpp"
#include "core/model/label_edits.hpp"

#include <QHeaderView>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

enum Column : std::uint8_t { From, To, Event, Condition, Actions, After, Weight };

} // namespace

TransitionsPanel::TransitionsPanel(Session& session) : document_(&session.document) {
    auto* table =
        new TextTable(session.document, tr("Transitions"),
                      {.headers = {tr("From"), tr("To"), tr("Event"), tr("If"), tr("Do"), tr("After"), tr("Weight")},
                       .refill = [this] { return refill(); },
                       .cell = [this](std::size_t row, int column) { return cellOf(row, column); },
                       .look = [this](std::size_t row, int column, int role) { return lookOf(row, column, role); },
                       .key = [this](std::size_t row) { return at(row).element->key; }});
    table->setProperty("role", "card");
    QHeaderView* header = table->horizontalHeader();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(QHeaderView::Stretch);
    for (const int column : {After, Weight}) {
        header->setSectionResizeMode(column, QHeaderView::Interactive);
        table->setColumnWidth(column, 62);
    }
    find_ = table->makeFindField(tr("Find a transition"));
    panelLayout(this)->addWidget(table);
    setBesideTitle(*this, find_);
}

std::size_t TransitionsPanel::refill() {
    const model::Structure& structure = document_->structure();
    const QString typed = find_->text();
    rows_.clear();
    for (TransitionId id = 0; id < structure.transitions().size(); ++id) {
        const auto [element, source, target] = structure.transitions()[id];
        if (typed.isEmpty() || hasEveryWord(fromUtf8((source != none ? structure.nameOf(source) : "") + ' ' +
                                                     std::string(element->value({"target"})) + ' ' +
                                                     model::labelText(structure.chart(), *element)),
                                            typed)) {
            rows_.push_back(id);
        }
    }
    return rows_.size();
}

Property TransitionsPanel::cellOf(std::size_t row, int column) const {
    using Part = property::LabelPart;
    const Key key = at(row).element->key;
    if (column >= Event && column <= After && at(row).element->find(model::draftText) != nullptr) {
        return column == Event ? property::mainText(document_->structure(), key) : Property{};
    }
    switch (column) {
    case From: return property::source(key);
    case To: return property::targets(key);
    case Event: return property::labelPart(key, Part::Events);
    case Condition: return property::labelPart(key, Part::Condition);
    case Actions: return property::labelPart(key, Part::Actions);
    case After: return property::labelPart(key, Part::After);
    default: return property::attribute(tr("weight"), Property::Text::Expression, key, model::fsmName("weight"));
    }
}

QVariant TransitionsPanel::lookOf(std::size_t row, int column, int role) const {
    const model::Transition& transition = at(row);
    if (role == Qt::DecorationRole && column == To) {
        const bool isRuled = transition.target != none && layout::hasGate(document_->structure(), transition);
        return iconOf(isRuled ? tableMark(document_->structure(), transition.source, transition.target) : Mark::Stay);
    }
    if (role == Qt::DisplayRole && column == From && transition.source == none) {
        return tr("Any state");
    }
    const auto isAboutIt = [&](const Diagnostic& problem) {
        return problem.subject == transition.element->key && problem.kind != Diagnostic::Kind::Warning;
    };
    return role == Qt::ForegroundRole && std::ranges::any_of(document_->problems().listed(), isAboutIt) ? theme().reject
                                                                                                        : QVariant();
}

} // namespace tickfsm::app
