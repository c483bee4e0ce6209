#include "app/panels/rule_list.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/form.hpp"
#include "app/panels/text_table.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/menus.hpp"
#include "app/widgets/theme.hpp"
#include "core/model/label_edits.hpp"

#include <QHeaderView>
#include <QMenu>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

using model::Rule;
using model::Structure;

constexpr int mostRowsInView = 5;

std::string sideOf(const Rule& rule, std::string_view attribute) {
    return rule.element->find({attribute}) != nullptr ? std::string(rule.element->value({attribute})) : "any";
}

/// All that tells it from the others, with its pair unless that is the cell's own.
QString describeRule(const Structure& structure, const Rule& rule, const std::optional<model::StatePair>& cell) {
    const std::string actions = model::actionsText(structure.chart(), *rule.element);
    std::vector<std::string> parts{
        cell == model::StatePair{rule.from, rule.to} ? "" : sideOf(rule, "from") + " → " + sideOf(rule, "to"),
        rule.isConditional() ? '[' + std::string(rule.element->value({"cond"})) + ']' : "",
        rule.verdict == Verdict::Redirect ? "to " + sideOf(rule, "target") : "",
        rule.reason().empty() ? "" : "“" + std::string(rule.reason()) + "”", actions.empty() ? "" : "/ " + actions};
    std::erase(parts, "");
    return oneLine(parts.empty() ? "always" : join(parts, "  "));
}

} // namespace

RuleList::RuleList(Document& document)
    : document_(&document), title_(plainLabel({}, "strong")),
      list_(new TextTable(document, tr("Rules"),
                          {.refill = [this] { return findRules(); },
                           .look = [this](std::size_t row, int column, int role) { return lookOf(row, column, role); },
                           .remove = [this](std::size_t) { remove(); }})),
      form_(makeForm()), note_(wrappingLabel({}, "muted")) {
    auto* bar = new QHBoxLayout;
    bar->setSpacing(0);
    bar->addWidget(title_, 1);
    ruleButtons_ = {signButton("↑", tr("Try this rule earlier"), [this] { move(-1); }),
                    signButton("↓", tr("Try this rule later"), [this] { move(1); }),
                    signButton("×", tr("Delete this rule"), [this] { remove(); })};
    for (QPushButton* button : ruleButtons_) {
        bar->addWidget(button);
    }
    QPushButton* adder = plainButton(tr("+ Rule"), "link");
    connect(adder, &QPushButton::clicked, this, &RuleList::add);
    bar->addWidget(adder);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    layout->addLayout(bar);
    for (QWidget* widget : std::initializer_list<QWidget*>{list_, form_, note_}) {
        layout->addWidget(widget);
    }
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (const auto row = rows.empty() ? rows_.size() : static_cast<std::size_t>(rows.front().top());
            list_->hasFocus() && row < rows_.size()) {
            open(document_->structure().table().rules()[rows_[row]].element->key);
        }
    });
    connect(document_, &Document::changed, this, &RuleList::refresh);
    connect(document_, &Document::selectionChanged, this, [this] { open(Key::None); });
    refresh();
}

void RuleList::setFilter(const QString& typed) {
    filter_ = typed;
    refresh();
}

Form* RuleList::makeForm() {
    auto* form = new Form(*document_);
    form->addField(tr("Rule if"), tr("always"), [this] {
        return property::attribute(tr("condition"), Property::Text::Expression, open_, {"cond"});
    });
    const auto decide = [this](Verdict verdict, StateId target) {
        document_->edit(tr("Set verdict"),
                        [&](const Structure& now) { return model::setRuleVerdict(now, open_, verdict, target); });
    };
    form->addChoice(
        tr("Verdict"),
        [this] {
            const Rule& rule = *openRule();
            return oneLine(std::string(model::verdictName(rule.verdict)) +
                           (rule.verdict == Verdict::Redirect ? " to " + sideOf(rule, "target") : ""));
        },
        [this, decide](QMenu& menu) { addVerdictChoices(menu, *document_, decide, [](StateId) { return true; }); });
    form->addField(tr("Rule calls"), tr("no actions"), [this] { return property::ruleActions(open_); });
    form->addField(tr("Reason"), tr("for people to read"),
                   [this] { return property::attribute(tr("reason"), Property::Text::Prose, open_, {"reason"}); });
    for (const auto& [label, attribute] : {std::pair{tr("Old state"), "from"}, {tr("New state"), "to"}}) {
        form->addField(label, tr("any"), [this, attribute = attribute] {
            return property::attribute(tr("rule"), Property::Text::States, open_, {attribute});
        });
    }
    return form;
}

std::size_t RuleList::findRules() {
    const Structure& structure = document_->structure();
    const model::DelegateTable& table = structure.table();
    const std::optional<model::StatePair> cell = document_->selectedPair();
    const auto next = [&](RuleId start) { return table.nextRule(cell->from, structure.leadsTo(cell->to), start); };
    rows_.clear();
    RuleId covering = cell ? next(0) : none;
    for (RuleId id = 0; id < table.rules().size(); ++id) {
        const Rule& rule = table.rules()[id];
        // The open rule stays while its states are being changed.
        const auto coversChild = [&] {
            return rule.from < structure.states().size() && structure.isInside(rule.from, cell->from) &&
                   table.nextRule(rule.from, structure.leadsTo(cell->to), id) == id;
        };
        const bool isListed = cell ? id == covering || coversChild()
                                   : filter_.isEmpty() || hasEveryWord(describeRule(structure, rule, {}), filter_);
        if (isListed || rule.element->key == open_) {
            rows_.push_back(id);
        }
        covering = id == covering ? next(id + 1) : covering;
    }
    return rows_.size();
}

QVariant RuleList::lookOf(std::size_t row, int /*column*/, int role) const {
    const Structure& structure = document_->structure();
    const std::optional<model::StatePair> cell = document_->selectedPair();
    const Rule& rule = structure.table().rules()[rows_[row]];
    const bool isReached = !cell || rows_[row] <= structure.rulingOn(cell->from, cell->to).rule;
    const auto text = [&] { return QString("%1  %2").arg(rows_[row] + 1).arg(describeRule(structure, rule, cell)); };
    switch (role) {
    case Qt::DisplayRole: return text();
    case Qt::ToolTipRole:
        return toolTipText(text() + (isReached ? QString() : tr("\nAn earlier rule always decides this cell.")));
    case Qt::DecorationRole: return iconOf(markOf(rule.verdict));
    case Qt::ForegroundRole: return isReached ? theme().text : theme().line;
    default: return {};
    }
}

const Rule* RuleList::openRule() const {
    const std::vector<Rule>& rules = document_->structure().table().rules();
    const auto found = std::ranges::find(rules, open_, [](const Rule& rule) { return rule.element->key; });
    return found != rules.end() ? &*found : nullptr;
}

void RuleList::open(Key rule) {
    isChosen_ = rule != Key::None;
    open_ = rule;
    refresh();
}

void RuleList::add() {
    Key added = Key::None;
    document_->edit(tr("Add rule"), [&](const Structure& now) {
        const model::Added rule = model::addFirstRule(now, document_->selectedPair().value_or(model::StatePair{}));
        added = rule.key;
        return rule.chart;
    });
    open(added);
    form_->findChild<Field*>()->setFocus();
}

/// Past its neighbour in the list, which may be far away in the table.
void RuleList::move(int step) {
    const auto id = static_cast<RuleId>(openRule() - document_->structure().table().rules().data());
    if (const auto to = std::ranges::find(rows_, id) - rows_.begin() + step; to >= 0 && to < std::ssize(rows_)) {
        isChosen_ = true;
        document_->edit(tr("Move rule"), [&](const Structure& now) {
            return model::moveRule(now, id, rows_[static_cast<std::size_t>(to)]);
        });
    }
}

void RuleList::remove() {
    document_->edit(tr("Remove rule"), [this](const Structure& now) { return model::remove(now, {open_}); });
}

void RuleList::refresh() {
    const Structure& structure = document_->structure();
    const std::optional<model::StatePair> cell = document_->selectedPair();
    const Rule* deciding = cell ? structure.table().decidingRule(cell->from, structure.leadsTo(cell->to)) : nullptr;
    // Until the user picks one, or types in it, the open rule is the one that decides the cell.
    isChosen_ = openRule() != nullptr && (isChosen_ || form_->isAncestorOf(window()->focusWidget()));
    if (!isChosen_) {
        open_ = deciding != nullptr ? deciding->element->key : Key::None;
    }
    findRules();
    list_->setVisible(!rows_.empty());
    list_->refill();
    list_->setFixedHeight(list_->verticalHeader()->defaultSectionSize() *
                          std::clamp(static_cast<int>(rows_.size()), 1, mostRowsInView));
    const Rule* rule = openRule();
    if (rule != nullptr) {
        const auto row = std::ranges::find(rows_, rule - structure.table().rules().data()) - rows_.begin();
        list_->setCurrentIndex(list_->model()->index(static_cast<int>(row), 0));
        form_->refresh();
    } else {
        list_->selectionModel()->clear();
    }
    form_->setVisible(rule != nullptr);
    for (QPushButton* button : ruleButtons_) {
        button->setVisible(rule != nullptr);
    }
    title_->setText(cell ? describePair(structure, *cell) : tr("Rules, in order"));
    note_->setVisible(cell ? deciding == nullptr : rows_.empty());
    const QString byDefault =
        rows_.empty() ? tr("No rule applies, so the default decides.") : tr("Otherwise the default decides.");
    note_->setText(
        cell ? byDefault
             : tr("The delegate decides each change that the chart proposes. Click a cell to choose its verdict."));
}

} // namespace tickfsm::app
