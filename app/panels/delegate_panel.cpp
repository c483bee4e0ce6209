#include "app/panels/delegate_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/delegate_grid.hpp"
#include "app/panels/form.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/menus.hpp"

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

QString describeVerdict(const model::Structure& structure, Verdict verdict, StateId target) {
    const QString name = fromUtf8(model::verdictName(verdict));
    return verdict == Verdict::Redirect && target != none
               ? QObject::tr("%1 to %2").arg(name, oneLine(structure.nameOf(target)))
               : name;
}

} // namespace

DelegatePanel::DelegatePanel(Session& session)
    : document_(&session.document),
      default_(menuButton(tr("Default verdict"), [this](QMenu& menu) { addDefaultChoices(menu, *document_); })),
      title_(plainLabel({}, "strong")), rule_(makeRuleForm()), note_(plainLabel({}, "muted")) {
    default_->setProperty("role", "quiet");
    note_->setWordWrap(true);
    QVBoxLayout* layout = panelLayout(this);
    auto* grid = new DelegateGrid(session);
    grid->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    for (QWidget* widget : std::initializer_list<QWidget*>{grid, title_, rule_, note_}) {
        layout->addWidget(widget);
    }
    layout->addStretch();
    connect(document_, &Document::changed, this, &DelegatePanel::refresh);
    connect(document_, &Document::selectionChanged, this, &DelegatePanel::refresh);
    refresh();
}

QWidget* DelegatePanel::defaultChoice() const {
    return default_;
}

Form* DelegatePanel::makeRuleForm() {
    auto* form = new Form(*document_);
    QPushButton* verdict =
        menuButton(tr("Verdict"), [this](QMenu& menu) { addVerdictChoices(menu, *document_, pair()); });
    form->addRow(tr("Verdict"), verdict, [this, verdict] {
        const auto [decision, rule, target] = document_->structure().rulingOn(pair().from, pair().to);
        verdict->setIcon(iconOf(markOf(decision.verdict)));
        verdict->setText(buttonText(describeVerdict(document_->structure(), decision.verdict, target)));
    });
    form->addCalls(
        tr("Rule calls"),
        [this] {
            const model::Rule* rule = decidingRule();
            return rule != nullptr ? model::readCalls(document_->chart().callsIn(*rule->element)) : expr::Calls{};
        },
        [this](const model::Structure& structure, const expr::Calls& calls) {
            return model::setRuleCalls(structure, pair(), calls);
        });
    form->addField(
        tr("Reason"), tr("for people to read"),
        [this] { return decidingRule() != nullptr ? std::string(decidingRule()->reason()) : std::string(); },
        [this](const std::string& text) -> Result<Document::Edit> {
            return [this, text](const model::Structure& structure) {
                return model::setRuleReason(structure, pair(), trimmed(text));
            };
        });
    return form;
}

model::StatePair DelegatePanel::pair() const {
    return document_->selectedPair().value_or(model::StatePair{});
}

const model::Rule* DelegatePanel::decidingRule() const {
    return document_->structure().table().decidingRule(pair().from, pair().to);
}

QString DelegatePanel::describeRules() const {
    const model::Structure& structure = document_->structure();
    const model::Rule* deciding = decidingRule();
    const RuleId number = structure.rulingOn(pair().from, pair().to).rule + 1;
    QStringList lines;
    const model::DelegateTable& table = structure.table();
    const StateId leaf = structure.leadsTo(pair().to);
    for (RuleId id = table.nextRule(pair().from, leaf);
         id != none && table.rules()[id].isConditional() && lines.size() < 4;
         id = table.nextRule(pair().from, leaf, id + 1)) {
        const model::Rule& rule = table.rules()[id];
        lines << tr("First, rule %1: if %2, %3.")
                     .arg(QString::number(id + 1), oneLine(rule.element->value({"cond"})),
                          describeVerdict(structure, rule.verdict, rule.target));
    }
    if (deciding == nullptr) {
        lines << (lines.empty() ? tr("No rule applies, so the default decides.")
                                : tr("Otherwise the default decides."));
    } else {
        const bool isOwn = deciding->from == pair().from && deciding->to == pair().to;
        lines << (isOwn ? tr("The above is rule %1.")
                        : tr("The above is rule %1, which covers other cells too. An edit here is for this cell only."))
                     .arg(number);
    }
    for (const RuleId own : model::ownRules(structure.table(), pair())) {
        if (const model::Rule& rule = structure.table().rules()[own]; &rule != deciding) {
            const std::string calls = expr::print(model::readCalls(structure.chart().callsIn(*rule.element)));
            lines << tr("Kept for %1: %2")
                         .arg(describeVerdict(structure, rule.verdict, rule.target),
                              oneLine(calls.empty() ? rule.reason() : calls));
        }
    }
    return lines.join('\n');
}

void DelegatePanel::refresh() {
    const model::Structure& structure = document_->structure();
    default_->setText(tr("otherwise: %1").arg(fromUtf8(model::verdictName(structure.table().fallback()))));
    const bool hasPair = document_->selectedPair().has_value();
    title_->setVisible(hasPair);
    rule_->setVisible(hasPair);
    if (hasPair) {
        title_->setText(describePair(structure, pair()));
        rule_->refresh();
    }
    note_->setText(
        hasPair ? describeRules()
                : tr("The delegate decides each change that the chart proposes. Click a cell to choose its verdict."));
}

} // namespace tickfsm::app
