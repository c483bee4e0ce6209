#include "app/shell/watch_banner.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"

#include <QHBoxLayout>
#include <QMenu>
#include <QStyle>

namespace tickfsm::app {

WatchBanner::WatchBanner(Watching& watching, Run& run)
    : watching_(&watching), run_(&run), text_(bannerLabel()),
      machines_(menuButton(tr("Machine"),
                           [this](QMenu& menu) {
                               for (const live::Listed& machine : watching_->machines()) {
                                   menu.addAction(buttonText(oneLine(machine.name)), this,
                                                  [this, id = machine.id] { watching_->turnTo(id); });
                               }
                           })),
      latest_(plainButton(tr("Follow it again"))), stop_(plainButton(tr("Detach"))) {
    text_->setAccessibleName(tr("Watching"));
    machines_->setText(tr("Other machines"));
    stop_->setToolTip(tr("Keep the chart and its history, to edit and to run here"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(16, 6, 8, 6);
    layout->addWidget(text_, 1);
    layout->addWidget(machines_);
    layout->addWidget(latest_);
    layout->addWidget(stop_);
    hide();
    connect(stop_, &QPushButton::clicked, watching_, &Watching::stop);
    connect(watching_, &Watching::changed, this, &WatchBanner::refresh);
    connect(latest_, &QPushButton::clicked, &run, &Run::follow);
    connect(&run, &Run::changed, this, [this] {
        if (latest_->isHidden() == isBehind()) {
            refresh();
        }
    });
}

/// The open file may have been edited in its own tab meanwhile.
void WatchBanner::showEvent(QShowEvent* event) {
    QFrame::showEvent(event);
    refresh();
}

bool WatchBanner::isBehind() const {
    return watching_->phase() == Watching::Phase::Attached && run_->isInPast();
}

void WatchBanner::refresh() {
    const QString what = watching_->describe();
    const QString warning = watching_->warning();
    text_->setText(warning.isEmpty() ? what : what + (what.endsWith('.') ? " " : ". ") + warning);
    setProperty("role", warning.isEmpty() && watching_->phase() != Watching::Phase::Waiting ? "guide" : "warning");
    style()->polish(this);
    machines_->setVisible(watching_->machines().size() > 1);
    latest_->setVisible(isBehind());
    stop_->setText(watching_->phase() == Watching::Phase::Attached ? tr("Detach") : tr("Simulate from here"));
    setVisible(watching_->phase() != Watching::Phase::Off);
}

} // namespace tickfsm::app
