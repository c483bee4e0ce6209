#include "app/panels/watch_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/debug_menus.hpp"
#include "app/widgets/field.hpp"
#include "app/widgets/theme.hpp"

#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

void clear(QLayout& layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater(); // The change may come from one of its controls.
    }
}

QWidget* column(QVBoxLayout* rows, QWidget* last) {
    auto* widget = new QWidget;
    QVBoxLayout* layout = panelLayout(widget);
    layout->addLayout(rows);
    layout->addWidget(last);
    layout->addStretch();
    return scrolling(widget);
}

Field* codeField(const QString& name, const std::string& text, const std::function<void(const std::string&)>& apply) {
    auto* field = new Field(name, [apply](const std::string& typed) {
        apply(std::string(trimmed(typed)));
        return Result<void>{};
    });
    field->setFont(codeFont(12));
    field->setValue(oneLine(text));
    QObject::connect(field, &Field::finished, field, &QWidget::clearFocus);
    return field;
}

} // namespace

WatchPanel::WatchPanel(Session& session)
    : session_(&session), breakpoints_(new QVBoxLayout), watches_(new QVBoxLayout) {
    QPushButton* add = menuButton(tr("Break on"), [&session](QMenu& menu) { addBreakpointChoices(menu, session); });
    const auto hasAdded = std::make_shared<bool>(false);
    auto* watch = new Field(tr("New watch"), [&session, hasAdded](const std::string& text) -> Result<void> {
        if (!session.run.canRun()) {
            return failure("the chart cannot run yet");
        }
        return sim::Watch::compile(*session.run.program(), text).map([&](const sim::Watch&) {
            std::vector<std::string> watches = session.breakpoints.watches();
            watches.emplace_back(trimmed(text));
            *hasAdded = true;
            session.breakpoints.setWatches(std::move(watches));
        });
    });
    watch->setFont(codeFont(12));
    watch->setPlaceholderText(tr("Watch an expression…"));
    // After a new watch it keeps the keyboard, or the next would be typed as shortcuts.
    connect(watch, &Field::finished, watch, [watch, hasAdded] {
        if (!std::exchange(*hasAdded, false)) {
            watch->clearFocus();
        }
    });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(column(breakpoints_, add), 3);
    layout->addWidget(column(watches_, watch), 2);
    connect(&session.breakpoints, &Breakpoints::changed, this, &WatchPanel::refill, Qt::QueuedConnection);
    connect(&session.run, &Run::changed, this, &WatchPanel::showValues);
    refill();
}

void WatchPanel::refill() {
    clear(*breakpoints_);
    clear(*watches_);
    values_.clear();
    watchedIn_ = session_->document.program();
    if (!watchedIn_) {
        return;
    }
    const Breakpoints& kept = session_->breakpoints;
    for (std::size_t index = 0; index < kept.traps().size(); ++index) {
        if (!kept.all()[index].describe(*watchedIn_).empty()) {
            breakpoints_->addWidget(breakpointRow(index));
            if (const std::string& problem = kept.traps()[index].problem(); !problem.empty()) {
                breakpoints_->addWidget(wrappingLabel(tr("It will not stop: %1").arg(oneLine(problem)), "failure"));
            }
        }
    }
    for (std::size_t index = 0; index < kept.watches().size(); ++index) {
        addWatch(index);
    }
    showValues();
}

QWidget* WatchPanel::breakpointRow(std::size_t index) {
    Breakpoints& kept = session_->breakpoints;
    const Breakpoint breakpoint = kept.all()[index];
    const auto change = [&kept, breakpoint](const auto& how) {
        std::vector<Breakpoint> all = kept.all();
        if (const auto found = std::ranges::find(all, breakpoint); found != all.end()) {
            how(all, found);
            kept.set(std::move(all));
        }
    };
    const QString name = oneLine(breakpoint.describe(*watchedIn_));
    auto* isOn = new Switch(buttonText(fontMetrics().elidedText(name, Qt::ElideMiddle, 190)));
    isOn->setAccessibleName(tr("Break on %1").arg(name));
    isOn->setToolTip(toolTipText(isOn->accessibleName()));
    isOn->setChecked(breakpoint.isOn);
    isOn->setFixedWidth(244);
    connect(isOn, &QCheckBox::clicked, this,
            [change](bool checked) { change([&](auto&, auto found) { found->isOn = checked; }); });
    Field* condition =
        codeField(tr("Condition for %1").arg(name), breakpoint.condition,
                  [change](const std::string& text) { change([&](auto&, auto found) { found->condition = text; }); });
    condition->setPlaceholderText(tr("only where…"));
    return sideBySide({isOn, condition, signButton("×", tr("Remove the breakpoint on %1").arg(name), [change] {
                           change([](auto& all, auto found) { all.erase(found); });
                       })});
}

void WatchPanel::addWatch(std::size_t index) {
    Breakpoints& kept = session_->breakpoints;
    const std::string text = kept.watches()[index];
    const auto change = [&kept, text](const std::string& typed) {
        std::vector<std::string> watches = kept.watches();
        std::ranges::replace(watches, text, typed);
        std::erase(watches, "");
        kept.setWatches(std::move(watches));
    };
    Result<sim::Watch> watch = sim::Watch::compile(*watchedIn_, text);
    QLabel* value = wrappingLabel({}, "strong");
    value->setAccessibleName(tr("Value of %1").arg(oneLine(text)));
    value->setFixedWidth(110);
    watches_->addWidget(
        sideBySide({codeField(tr("Watch %1").arg(index + 1), text, change), value,
                    signButton("×", tr("Stop watching %1").arg(oneLine(text)), [change] { change({}); })}));
    if (watch) {
        values_.emplace_back(std::move(*watch), value);
    } else {
        watches_->addWidget(wrappingLabel(oneLine(watch.error().message), "failure"));
    }
}

void WatchPanel::showValues() const {
    const Run& run = session_->run;
    if (!values_.empty() && watchedIn_ == run.program()) {
        sim::Interpreter machine(*watchedIn_, run.snapshot());
        for (const auto& [watch, label] : values_) {
            label->setText(oneLine(watch.print(watch.valueIn(machine))));
        }
    }
}

} // namespace tickfsm::app
