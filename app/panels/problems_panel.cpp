#include "app/panels/problems_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/scenario_files.hpp"
#include "app/widgets/theme.hpp"

#include <QHBoxLayout>
#include <QListWidget>

namespace tickfsm::app {
namespace {

constexpr int actionsWidth = 200;

} // namespace

ProblemsPanel::ProblemsPanel(Session& session)
    : session_(&session), checking_(&session.checking), list_(wrappingList(tr("Problems"))), fix_(plainButton({})),
      open_(plainButton(tr("Show the scenario"))), save_(plainButton(tr("Save the scenario…"), "flat")),
      allow_(plainButton(tr("It is intended"), "flat")),
      letHostWrite_(plainButton(tr("Let the host write them"), "link")),
      hint_(wrappingLabel(tr("Select one to go there, and for what can be done about it."), "muted")) {
    fix_->setAccessibleName(tr("Fix"));
    allow_->setToolTip(tr("Say so in the chart, with fsm:allow"));
    letHostWrite_->setToolTip(
        tr("Verify again, with the host free to write the variables that the chart never assigns"));
    auto* actions = new QWidget;
    actions->setFixedWidth(actionsWidth);
    auto* column = new QVBoxLayout(actions);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    for (QPushButton* button : {open_, fix_, save_, allow_, letHostWrite_}) {
        column->addWidget(button);
    }
    column->addWidget(hint_);
    column->addStretch();
    panelLayout(this)->addWidget(sideBySide({list_, actions}));
    QPushButton* verify = plainButton(tr("Verify"), "link");
    verify->setToolTip(tr("Explore every behaviour, for dead ends, faults and broken invariants (F10)"));
    setBesideTitle(*this, verify);

    connect(verify, &QPushButton::clicked, this, [this] { checking_->verify(); });
    connect(letHostWrite_, &QPushButton::clicked, this, [this] { checking_->verify(true); });
    connect(fix_, &QPushButton::clicked, this, [this] { checking_->fix(*chosen()); });
    connect(allow_, &QPushButton::clicked, this, [this] { checking_->allow(*chosen()); });
    connect(open_, &QPushButton::clicked, this, [this] { checking_->open(analysis::Witness(*chosen()->witness)); });
    connect(save_, &QPushButton::clicked, this, [this] { saveScenarioText(*session_, chosen()->witness->text, this); });
    connect(list_, &QListWidget::itemSelectionChanged, this, &ProblemsPanel::offerActions);
    onRowChosen(*list_, [this](std::size_t row) {
        if (row < checking_->findings().size()) {
            // An action or a declaration cannot be selected, but the state that holds it can.
            const analysis::Finding& finding = checking_->findings()[row];
            const model::Structure& checked = *checking_->program()->structure;
            const bool goesToState = !checked.has(finding.element) && finding.state != none;
            session_->document.seek(goesToState ? checked.keyOf(finding.state) : finding.element);
        }
    });
    connect(list_, &QListWidget::itemDoubleClicked, this, [this] {
        if (open_->isVisible()) {
            open_->click();
        }
    });
    connect(checking_, &Checking::changed, this, &ProblemsPanel::refill);
    refill();
}

const analysis::Finding* ProblemsPanel::chosen() const {
    const QList<QListWidgetItem*> selected = list_->selectedItems();
    const auto row = static_cast<std::size_t>(selected.empty() ? -1 : list_->row(selected.front()));
    return row < checking_->findings().size() ? &checking_->findings()[row] : nullptr;
}

void ProblemsPanel::refill() {
    const QSignalBlocker quiet(list_);
    list_->clear();
    const std::vector<analysis::Finding>& findings = checking_->findings();
    for (const analysis::Finding& finding : findings) {
        list_->addItem(
            new QListWidgetItem(iconOf(finding.isError ? Mark::Reject : Mark::Warning), oneLine(finding.message)));
    }
    if (checking_->count() > findings.size()) {
        addRemark(tr("And %1 more").arg(checking_->count() - findings.size()));
    }
    if (const std::optional<analysis::Verification>& verified = checking_->verification()) {
        addRemark((verified->findings.count() == 0 ? tr("Verify found nothing. ") : QString()) +
                  oneLine(join(verified->summary(*checking_->program()), " ")));
    } else if (!checking_->program()) {
        addRemark(session_->run.isRemote() ? tr("The chart of a real program is not checked.")
                                           : tr("The chart is checked once it can run."));
    } else if (checking_->wasVerifiedBefore()) {
        addRemark(tr("The chart has changed since it was verified, so what that found is no longer listed."));
    } else if (findings.empty()) {
        addRemark(tr("No warnings. Verify looks deeper: it tries every event, tick, timeout, draw and query."));
    }
    // After a fix, the button for the next warning must not come to lie under the pointer.
    list_->setCurrentRow(!findings.empty() && findings.front().witness ? 0 : -1);
    offerActions();
}

void ProblemsPanel::addRemark(const QString& text) {
    auto* item = new QListWidgetItem(text, list_);
    item->setFlags(Qt::NoItemFlags);
    item->setForeground(theme().muted);
}

void ProblemsPanel::offerActions() {
    const analysis::Finding* finding = chosen();
    const QString fix = finding != nullptr && finding->fix ? oneLine(finding->fix->name) : QString();
    fix_->setText(buttonText(fix_->fontMetrics().elidedText(fix, Qt::ElideRight, actionsWidth - 20)));
    fix_->setToolTip(toolTipText(fix));
    fix_->setVisible(!fix.isEmpty());
    open_->setVisible(finding != nullptr && finding->witness);
    save_->setVisible(finding != nullptr && finding->witness && !finding->witness->text.empty());
    allow_->setVisible(finding != nullptr && !finding->isError);
    letHostWrite_->setVisible(checking_->verification() && !checking_->verification()->constants.empty());
    hint_->setVisible(finding == nullptr && !checking_->findings().empty());
    allow_->parentWidget()->setVisible(!checking_->findings().empty() || !letHostWrite_->isHidden());
}

} // namespace tickfsm::app
