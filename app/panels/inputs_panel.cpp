#include "app/panels/inputs_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/names_panel.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/field.hpp"
#include "app/widgets/theme.hpp"

#include <QFormLayout>
#include <QGridLayout>
#include <QStyle>

namespace tickfsm::app {

/// Thousands of controls would help nobody, and slow every edit. The rest are reached by typing a scenario's line.
constexpr std::size_t mostOfAKind = 200;

InputsPanel::InputsPanel(Session& session) : session_(&session), note_(plainLabel({}, "muted")) {
    note_->setWordWrap(true);
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(note_);
    layout->addWidget(newNameButtons(session.document));
    layout->addStretch();
    connect(&session.document, &Document::compiled, this, &InputsPanel::refill);
    connect(&session.run, &Run::changed, this, &InputsPanel::refresh);
    refill();
}

void InputsPanel::refill() {
    const ProgramPtr& program = session_->document.program();
    offeredFor_ = program;
    Offer offer;
    if (program) {
        const auto isOffered = [](const std::string& event) {
            return event != model::tickEvent && !event.starts_with("done.state");
        };
        std::ranges::copy_if(program->events.names(), std::back_inserter(offer.events), isOffered);
        offer.fields = program->symbols.fieldNames.names();
        for (const std::string& name : program->symbols.variableNames.names()) {
            offer.variables.emplace_back(name, program->symbols.variables[offer.variables.size()].type);
        }
    }
    note_->setText(program ? tr("No events yet. Double-click a transition and type one: it gets a button here.")
                           : tr("Each event gets a button here once the chart can run."));
    note_->setVisible(offer == Offer{});
    if (std::exchange(offer_, offer) != offer) {
        refreshers_.clear();
        if (QWidget* old = std::exchange(controls_, new QWidget)) {
            old->hide();
            old->deleteLater(); // One of its buttons may be what is waiting for the compiler.
        }
        auto* form = new QFormLayout(controls_);
        form->setContentsMargins(0, 0, 0, 0);
        auto* grid = new QGridLayout;
        form->addRow(grid);
        addEvents(*grid);
        for (std::uint32_t variable = 0; variable < std::min(offer_.variables.size(), mostOfAKind); ++variable) {
            addVariable(*form, variable);
        }
        if (std::max(offer_.events.size(), offer_.variables.size()) > mostOfAKind) {
            auto* line =
                new Field(tr("Input"), [this](const std::string& text) { return session_->run.command(text); });
            line->setPlaceholderText(tr("send NAME, or set NAME 1"));
            form->insertRow(0, line);
        }
        qobject_cast<QVBoxLayout*>(layout())->insertWidget(0, controls_);
    }
    refresh();
}

void InputsPanel::addEvents(QGridLayout& grid) {
    const bool areShort =
        std::ranges::all_of(offer_.events, [](const std::string& name) { return characterCount(name) <= 10; });
    const int columns = areShort ? 2 : 1;
    const auto count = static_cast<int>(std::min(offer_.events.size(), mostOfAKind));
    for (int index = 0; index < count; ++index) {
        const std::string name = offer_.events[static_cast<std::size_t>(index)];
        QPushButton* button =
            plainButton(buttonText(fontMetrics().elidedText(oneLine(name), Qt::ElideMiddle, 170)), "event");
        button->setAccessibleName(tr("Send %1").arg(oneLine(name)));
        button->setToolTip(toolTipText(button->accessibleName()));
        connect(button, &QPushButton::clicked, this, [this, name] { send(name); });
        grid.addWidget(button, index / columns, index % columns);
        refreshers_.emplace_back([this, button, name](const compiler::Program& program) {
            const auto waits = [&](StateId leaf) {
                return program.firstReaction(leaf, program.events.find(name)) != none;
            };
            if (const bool isLive = std::ranges::any_of(session_->run.snapshot().leaves, waits);
                button->property("live").toBool() != isLive) {
                button->setProperty("live", isLive);
                button->style()->polish(button);
            }
        });
    }
    fields_ = offer_.fields.empty() ? nullptr : new QLineEdit;
    if (fields_ != nullptr) {
        fields_->setAccessibleName(tr("Event fields"));
        fields_->setToolTip(tr("The fields that each button sends"));
        fields_->setPlaceholderText(oneLine(join(offer_.fields, "=… ") + "=…"));
        fields_->setFont(codeFont(12));
        connect(fields_, &QLineEdit::returnPressed, fields_, &QWidget::clearFocus);
        grid.addWidget(fields_, grid.rowCount(), 0, 1, columns);
    }
}

void InputsPanel::addVariable(QFormLayout& form, std::uint32_t variable) {
    const auto& [name, type] = offer_.variables[variable];
    const auto set = [this, name = name](const std::string& value) {
        return session_->run.command("set " + name + ' ' + value);
    };
    const auto value = [this, variable] { return session_->run.snapshot().values[variable]; };
    QLabel* label = plainLabel(fontMetrics().elidedText(oneLine(name), Qt::ElideMiddle, 110));
    label->setMinimumWidth(0);
    label->setToolTip(toolTipText(oneLine(name + ": " + std::string(expr::typeName(type)))));
    if (type == expr::Type::Bool) {
        auto* toggle = new Switch;
        toggle->setAccessibleName(oneLine(name));
        toggle->setFocusPolicy(Qt::TabFocus);
        connect(toggle, &QCheckBox::clicked, this, [set](bool isOn) { set(isOn ? "true" : "false"); });
        refreshers_.emplace_back([=](const compiler::Program&) { toggle->setChecked(value() != 0); });
        form.addRow(label, toggle);
        return;
    }
    auto* field = new Field(oneLine(name), set);
    field->setFont(codeFont(12));
    connect(field, &Field::finished, field, &QWidget::clearFocus);
    refreshers_.emplace_back([field, value, type = type](const compiler::Program& program) {
        if (!field->isModified()) { // A machine that is playing must not take away what is being typed.
            field->setValue(oneLine(program.symbols.print(value(), type)));
        }
    });
    form.addRow(label, field);
}

void InputsPanel::send(const std::string& event) {
    session_->run.send(event, fields_ != nullptr ? fields_->text().toStdString() : "");
}

void InputsPanel::refresh() const {
    const ProgramPtr& program = session_->document.program();
    // The run tells of an edit before this panel has followed it.
    if (!program || controls_ == nullptr || program != offeredFor_ || program != session_->run.program()) {
        return;
    }
    controls_->setEnabled(session_->run.takesInput() && !session_->run.isDone());
    for (const auto& refreshControl : refreshers_) {
        refreshControl(*program);
    }
}

} // namespace tickfsm::app
