#include "app/panels/stay_plot.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/theme.hpp"

#include <QPainter>

namespace tickfsm::app {
namespace {

constexpr double textHeight = 18;

StateId plottedState(const Document& document, const Simulation::Outcome& outcome) {
    if (const StateId state = outcome.program->structure->stateOf(document.selectedKey()); state != none) {
        return state;
    }
    const std::vector<sim::Tally::State>& states = outcome.statistics.tally.states;
    return static_cast<StateId>(std::ranges::max_element(states, {}, &sim::Tally::State::entries) - states.begin());
}

} // namespace

StayPlot::StayPlot(const Session& session) : session_(&session) {
    setAccessibleName(tr("Lengths of stay"));
    setToolTip(tr("How many of its stays lasted each number of ticks. From 16 on, each bar covers twice as many as the "
                  "one before, "
                  "and its height is for one of them."));
    setFixedWidth(130);
    connect(&session.simulation, &Simulation::changed, this, qOverload<>(&QWidget::update));
    connect(&session.document, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
}

void StayPlot::paintEvent(QPaintEvent* /*event*/) {
    const std::shared_ptr<const Simulation::Outcome>& outcome = session_->simulation.outcome();
    if (!outcome) {
        return;
    }
    const StateId state = plottedState(session_->document, *outcome);
    const std::vector<analysis::Bin> bins = analysis::staysIn(outcome->statistics, state);
    const QRectF all = QRectF(rect()).adjusted(6, 4, -4, 0);
    const QRectF plot = all.adjusted(0, textHeight + 4, 0, -textHeight);
    QPainter painter(this);
    painter.setFont(textFont(12));
    painter.setPen(theme().muted);
    painter.drawText(all,
                     painter.fontMetrics().elidedText(tr("Stays in %1").arg(oneLine(outcome->program->nameOf(state))),
                                                      Qt::ElideRight, qRound(all.width())));
    if (bins.empty()) {
        painter.drawText(plot, Qt::AlignCenter, tr("None has ended"));
        return;
    }
    const auto densityOf = [](const analysis::Bin& bin) {
        return static_cast<double>(bin.stays) / static_cast<double>(bin.longest - bin.shortest + 1);
    };
    const double highest = densityOf(std::ranges::max(bins, {}, densityOf));
    const double step = plot.width() / static_cast<double>(bins.size());
    double left = plot.left();
    for (const analysis::Bin& bin : bins) {
        const double height = bin.stays > 0 ? std::max(plot.height() * densityOf(bin) / highest, 1.0) : 0;
        const double width = std::min(step - 1, 36.0);
        painter.fillRect(QRectF(left + ((step - width) / 2), plot.bottom() - height, width, height), theme().accent);
        left += step;
    }
    painter.fillRect(QRectF(plot.left(), plot.bottom(), plot.width(), 1), theme().line);
    painter.setFont(textFont(11));
    const QString longest = fromUtf8(countOf(bins.back().longest, "tick"));
    painter.drawText(all, longest,
                     QTextOption(Qt::AlignBottom | (bins.size() > 1 ? Qt::AlignRight : Qt::AlignHCenter)));
    painter.drawText(all, Qt::AlignBottom | Qt::AlignLeft,
                     bins.size() > 1 ? QString::number(bins.front().shortest) : QString());
}

} // namespace tickfsm::app
