#include "app/panels/statistics_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/figures_table.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/stay_plot.hpp"
#include "app/panels/weight_sliders.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/saving.hpp"

#include <QHBoxLayout>
#include <QMenu>
#include <QTabBar>

namespace tickfsm::app {
namespace {

/// A button that shows a count, and offers powers of ten for it.
QPushButton* countButton(const QString& name, const QString& pattern, std::uint64_t most,
                         const std::function<void(std::uint64_t)>& choose) {
    QPushButton* button = menuButton(name, [=](QMenu& menu) {
        for (std::uint64_t count = 1; count <= most; count *= 10) {
            menu.addAction(pattern.arg(count), [choose, count] { choose(count); });
        }
    });
    button->setProperty("role", "quiet");
    return button;
}

} // namespace

StatisticsPanel::StatisticsPanel(Session& session) : session_(&session), simulation_(&session.simulation) {
    auto* tables = new QTabBar;
    tables->setAccessibleName(tr("Figures of"));
    tables->setObjectName("figures");
    tables->setDrawBase(false);
    tables->setUsesScrollButtons(false);
    for (const QString& name : {tr("States"), tr("Transitions"), tr("Rules")}) {
        tables->addTab(name);
    }
    auto* table = new FiguresTable(session);
    auto* plot = new StayPlot(session);
    auto* sliders = new WeightSliders(session.document);
    QWidget* weights = scrolling(sliders);
    sliders->setContentsMargins(4, 2, 2, 0);
    weights->setFixedWidth(262);
    QVBoxLayout* layout = panelLayout(this);
    layout->setSpacing(4);
    layout->addWidget(makeControls(tables));
    layout->addWidget(sideBySide({table, plot, weights}), 1);
    setMinimumHeight(176);

    connect(tables, &QTabBar::currentChanged, this, [table, plot](int index) {
        table->showTable(static_cast<std::size_t>(index));
        plot->setVisible(index == 0);
    });
    const auto showWeightsIfAny = [weights, sliders] { weights->setVisible(!sliders->isEmpty()); };
    connect(&session.document, &Document::changed, this, showWeightsIfAny);
    showWeightsIfAny();
    wantWhileInView(*this, *simulation_);
}

QWidget* StatisticsPanel::makeControls(QWidget* tables) {
    const QString ticksText = tr("%L1 ticks");
    const QString runsText = tr("%L1 runs");
    QPushButton* ticks = countButton(tr("Ticks in each run"), ticksText, 10'000'000,
                                     [this](std::uint64_t count) { simulation_->setSize(count, simulation_->runs()); });
    QPushButton* runs = countButton(tr("Runs"), runsText, 100'000,
                                    [this](std::uint64_t count) { simulation_->setSize(simulation_->ticks(), count); });
    QPushButton* save = menuButton(tr("Save the figures"), [this](QMenu& menu) { addSaving(menu); });
    save->setText(tr("Save"));
    save->setProperty("role", "quiet");
    QLabel* note = plainLabel({}, "muted");
    note->setAccessibleName(tr("Simulation status"));
    note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* controls = sideBySide({tables, ticks, runs, note, save});
    qobject_cast<QHBoxLayout*>(controls->layout())->setStretchFactor(note, 1);
    const auto refresh = [=, this] {
        ticks->setText(ticksText.arg(simulation_->ticks()));
        runs->setText(runsText.arg(simulation_->runs()));
        save->setEnabled(simulation_->outcome() != nullptr);
        note->setText(remark());
        note->setToolTip(toolTipText(note->text()));
    };
    connect(simulation_, &Simulation::changed, this, refresh);
    refresh();
    return controls;
}

void StatisticsPanel::addSaving(QMenu& menu) {
    for (const auto& [format, write] :
         {std::pair{QString("CSV"), &analysis::asCsv}, {QString("JSON"), &analysis::asJson}}) {
        menu.addAction(
            tr("As %1…").arg(format), this, [this, format = format, write = write, outcome = simulation_->outcome()] {
                const QString suffix = format.toLower();
                const QString name = session_->file.stem() + ".statistics." + suffix;
                saveBeside(*session_, {tr("Save the figures"), QString("%1 (*.%2)").arg(format, suffix), name},
                           write(*outcome->program, outcome->statistics), this);
            });
    }
}

QString StatisticsPanel::remark() const {
    const std::shared_ptr<const Simulation::Outcome>& outcome = simulation_->outcome();
    if (!outcome) {
        return session_->run.canRun() ? QString() : tr("The figures come once the chart can run.");
    }
    if (outcome->statistics.firstFailure) {
        return oneLine(outcome->statistics.describeFailures());
    }
    if (outcome->statistics.tally.ticks != simulation_->ticks() * simulation_->runs()) {
        return tr("These figures are of only %L1 ticks.").arg(outcome->statistics.tally.ticks);
    }
    return outcome->program->events.names().size() > 1 ? tr("No events are sent. Queries are as under Inputs.")
                                                       : QString();
}

} // namespace tickfsm::app
