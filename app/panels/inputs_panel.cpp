#include "app/panels/inputs_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"

#include <QGridLayout>
#include <QLineEdit>
#include <QStyle>

namespace tickfsm::app {

/// Thousands of buttons would help nobody, and slow every edit. The rest are sent by name.
constexpr std::size_t mostButtons = 200;

InputsPanel::InputsPanel(Session& session)
    : session_(&session), grid_(new QGridLayout), note_(plainLabel({}, "muted")) {
    note_->setWordWrap(true);
    QVBoxLayout* layout = panelLayout(this);
    layout->addLayout(grid_);
    layout->addWidget(note_);
    layout->addStretch();
    connect(&session.document, &Document::replaced, this, [this] { setEvents({}); });
    connect(&session.document, &Document::changed, this, &InputsPanel::refill);
    connect(&session.run, &Run::changed, this, &InputsPanel::markLive);
    refill();
}

void InputsPanel::refill() {
    if (const ProgramPtr& program = session_->document.program()) {
        setEvents({program->events.names().begin() + 1, program->events.names().end()});
    }
    note_->setText(session_->run.canRun()
                       ? tr("No events yet. Double-click a transition and type one: it gets a button here.")
                       : tr("Each event gets a button here once the chart can run."));
    markLive();
}

void InputsPanel::setEvents(std::vector<std::string> events) {
    if (events == events_) {
        return;
    }
    events_ = std::move(events);
    qDeleteAll(std::exchange(buttons_, {}));
    note_->setVisible(events_.empty());
    const bool areShort =
        std::ranges::all_of(events_, [](const std::string& name) { return characterCount(name) <= 10; });
    const int columns = areShort ? 2 : 1;
    const auto count = static_cast<int>(std::min(events_.size(), mostButtons));
    for (int index = 0; index < count; ++index) {
        const std::string name = events_[static_cast<std::size_t>(index)];
        QPushButton* button =
            plainButton(buttonText(fontMetrics().elidedText(oneLine(name), Qt::ElideMiddle, 170)), "event");
        button->setAccessibleName(tr("Send %1").arg(oneLine(name)));
        button->setToolTip(toolTipText(button->accessibleName()));
        connect(button, &QPushButton::clicked, this, [this, name] { session_->run.send(name); });
        grid_->addWidget(button, 1 + (index / columns), index % columns);
        buttons_ << button;
    }
    if (events_.size() > mostButtons) {
        auto* byName = new QLineEdit;
        byName->setPlaceholderText(tr("Send by name…"));
        byName->setAccessibleName(byName->placeholderText());
        connect(byName, &QLineEdit::returnPressed, this,
                [this, byName] { session_->run.send(byName->text().toStdString()); });
        grid_->addWidget(byName, 0, 0, 1, columns);
        buttons_ << byName;
    }
}

void InputsPanel::markLive() {
    const Run& run = session_->run;
    const ProgramPtr& program = session_->document.program();
    for (qsizetype index = 0; index < buttons_.size(); ++index) {
        const auto event = static_cast<EventId>(index + 1);
        const bool takesInput = run.takesInput() && !run.isDone();
        const bool isLive = takesInput && program->select(run.snapshot().active, event) != none;
        QWidget* button = buttons_[index];
        button->setEnabled(takesInput);
        if (button->property("live").toBool() != isLive) {
            button->setProperty("live", isLive);
            button->style()->polish(button);
        }
    }
}

} // namespace tickfsm::app
