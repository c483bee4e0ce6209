#include "app/panels/inputs_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/names_panel.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/field.hpp"
#include "app/widgets/theme.hpp"

#include <QFormLayout>
#include <QGridLayout>
#include <QMenu>
#include <QShortcut>
#include <QStyle>
#include <fmt/core.h>

namespace tickfsm::app {

/// Thousands of controls would help nobody, and slow every edit. The rest are reached by typing a scenario's line.
constexpr std::size_t mostOfAKind = 200;
/// So few buttons are taken in at a glance, and are better left where they are.
constexpr std::size_t mostUnsorted = 8;

InputsPanel::InputsPanel(Session& session) : session_(&session), note_(wrappingLabel({}, "muted")) {
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(note_);
    layout->addWidget(newNameButtons(session.document));
    layout->addStretch();
    connect(&session.document, &Document::compiled, this, &InputsPanel::refill);
    connect(&session.run, &Run::changed, this, &InputsPanel::refresh);
    connect(&session.transport, &Transport::changed, this, &InputsPanel::putAwaitedFirst);
    refill();
}

std::vector<Finder::Choice> InputsPanel::sendings() {
    std::vector<Finder::Choice> choices;
    if (isInStep() && controls_->isEnabled()) {
        for (const std::string& event : offer_.events) {
            choices.push_back({tr("Send %1").arg(oneLine(event)), isAwaited(event) ? tr("awaited") : QString(),
                               [this, event] { send(event); }});
        }
        std::ranges::stable_partition(choices, [](const Finder::Choice& each) { return !each.detail.isEmpty(); });
    }
    return choices;
}

void InputsPanel::leaveEvent(QEvent* /*event*/) {
    putAwaitedFirst();
}

void InputsPanel::refill() {
    const ProgramPtr& program = session_->document.program();
    offeredFor_ = program;
    Offer offer;
    if (program) {
        const auto isOffered = [](const std::string& event) {
            return event != model::tickEvent && !model::isDottedPrefix("done.state", event);
        };
        std::ranges::copy_if(program->events.names(), std::back_inserter(offer.events), isOffered);
        for (const std::string& name : program->symbols.fieldNames.names()) {
            offer.fields.emplace_back(name, program->symbols.fields[offer.fields.size()]);
        }
        offer.usesChance = std::ranges::any_of(program->transitions,
                                               [](const compiler::Transition& each) { return each.weight != none; }) ||
                           std::ranges::count(program->code, expr::Op::Random, &expr::Node::op) > 0;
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
        grid_ = new QGridLayout;
        form->addRow(grid_);
        addEvents();
        fields_.clear();
        for (const Named& field : std::span(offer_.fields).first(std::min(offer_.fields.size(), mostOfAKind))) {
            addField(*form, field);
        }
        for (std::uint32_t variable = 0; variable < std::min(offer_.variables.size(), mostOfAKind); ++variable) {
            addVariable(*form, variable);
        }
        if (offer_.usesChance) {
            addSeed(*form);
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

void InputsPanel::addEvents() {
    buttons_.clear();
    for (const std::string& name : std::span(offer_.events).first(std::min(offer_.events.size(), mostOfAKind))) {
        QPushButton* button =
            plainButton(buttonText(fontMetrics().elidedText(oneLine(name), Qt::ElideMiddle, 170)), "event");
        button->setAccessibleName(tr("Send %1").arg(oneLine(name)));
        button->setToolTip(toolTipText(button->accessibleName()));
        connect(button, &QPushButton::clicked, this, [this, name] { send(name); });
        buttons_.push_back(button);
        refreshers_.emplace_back([this, button, name](const compiler::Program&) {
            if (const bool isLive = isAwaited(name); button->property("live").toBool() != isLive) {
                button->setProperty("live", isLive);
                button->style()->polish(button);
            }
        });
    }
    placeButtons(buttons_);
}

void InputsPanel::placeButtons(const std::vector<QPushButton*>& order) {
    const bool areShort =
        std::ranges::all_of(offer_.events, [](const std::string& name) { return characterCount(name) <= 10; });
    const int columns = areShort ? 2 : 1;
    for (QPushButton* button : order) {
        grid_->removeWidget(button);
    }
    int index = 0;
    for (QPushButton* button : order) {
        grid_->addWidget(button, index / columns, index % columns);
        ++index;
    }
    placed_ = order;
}

/// Never under the pointer or the keyboard, nor while the machine plays.
void InputsPanel::putAwaitedFirst() {
    const auto hasFocus = [](const QPushButton* button) { return button->hasFocus(); };
    if (buttons_.size() <= mostUnsorted || underMouse() || session_->transport.isPlaying() ||
        std::ranges::any_of(buttons_, hasFocus)) {
        return;
    }
    std::vector<QPushButton*> order = buttons_;
    std::ranges::stable_partition(order, [](const QPushButton* button) { return button->property("live").toBool(); });
    if (order != placed_) {
        // The new first takes the old one's place in the order of Tab, and the others follow it.
        QWidget* previous = placed_.front();
        for (QPushButton* button : order) {
            setTabOrder(std::exchange(previous, button), button);
        }
        placeButtons(order);
    }
}

bool InputsPanel::isAwaited(const std::string& event) const {
    const EventId id = offeredFor_->events.find(event);
    return std::ranges::any_of(session_->run.snapshot().leaves,
                               [&](StateId leaf) { return offeredFor_->firstReaction(leaf, id) != none; });
}

void InputsPanel::addField(QFormLayout& form, const Named& field) {
    const auto& [name, type] = field;
    fields_[name] = session_->document.program()->symbols.print(0, type);
    const auto set = [this, name = name](const std::string& value) -> Result<void> {
        const ProgramPtr& program = session_->run.program();
        const auto sent = sim::parseScenario(fmt::format("send {} {}={}", model::tickEvent, name, value), *program);
        if (!sent) {
            return failure(sent.error().listed().front().message);
        }
        fields_[name] = value;
        return {};
    };
    addControl(
        form, {'.' + name, type}, tr("Field %1").arg(oneLine(name)), [this, name = name] { return fields_[name]; },
        set);
}

void InputsPanel::addVariable(QFormLayout& form, std::uint32_t variable) {
    const auto& [name, type] = offer_.variables[variable];
    Run& run = session_->run;
    addControl(
        form, offer_.variables[variable], oneLine(name),
        [&run, variable, type = type] { return run.program()->symbols.print(run.snapshot().values[variable], type); },
        [&run, name = name](const std::string& value) { return run.command("set " + name + ' ' + value); });
}

void InputsPanel::addSeed(QFormLayout& form) {
    Run& run = session_->run;
    const auto set = [&run](const std::string& text) -> Result<void> {
        const std::optional<std::uint32_t> seed = parseNumber<std::uint32_t>(trimmed(text));
        if (!seed || run.isRemote()) {
            return failure(run.isRemote() ? "the program chooses its own seed"
                                          : "a seed is a whole number from 0 to 4294967295");
        }
        run.setSeed(*seed);
        return {};
    };
    addControl(
        form, {"Seed", expr::Type::Int}, tr("Seed"),
        [&run] { return run.isRemote() ? "" : std::to_string(run.seed()); }, set);
}

void InputsPanel::addControl(QFormLayout& form, const Named& named, const QString& accessibleName,
                             const std::function<std::string()>& value, const Field::Apply& set) {
    const auto& [name, type] = named;
    QLabel* label = plainLabel(fontMetrics().elidedText(oneLine(name), Qt::ElideMiddle, 110));
    label->setMinimumWidth(0);
    label->setToolTip(toolTipText(accessibleName + ": " + fromUtf8(expr::typeName(type))));
    if (type == expr::Type::Bool) {
        auto* toggle = new Switch;
        toggle->setAccessibleName(accessibleName);
        connect(toggle, &QCheckBox::clicked, this, [set](bool isOn) { set(isOn ? "true" : "false"); });
        refreshers_.emplace_back([=](const compiler::Program&) { toggle->setChecked(value() == "true"); });
        form.addRow(label, toggle);
        return;
    }
    auto* field = new Field(accessibleName, set);
    field->setFont(codeFont(12));
    connect(field, &Field::finished, field, &QWidget::clearFocus);
    refreshers_.emplace_back([field, value](const compiler::Program&) {
        if (!field->isModified()) { // A machine that is playing must not take away what is being typed.
            field->setValue(oneLine(value()));
        }
    });
    const auto choose = [this, set](const std::string& text) {
        set(text);
        refresh();
    };
    if (type != expr::Type::String) {
        for (const auto& [key, step] : {std::pair{Qt::Key_Up, 1}, {Qt::Key_Down, -1}}) {
            new QShortcut(
                key, field, field, [=, step = step] { choose(fmt::format("{}", fromUtf8(value()).toDouble() + step)); },
                Qt::WidgetShortcut);
        }
        form.addRow(label, field);
        return;
    }
    QPushButton* known = menuButton(tr("Strings for %1").arg(accessibleName), [this, choose](QMenu& menu) {
        const expr::Symbols& symbols = session_->run.program()->symbols;
        for (std::size_t string = 0; string < std::min(symbols.strings.names().size(), mostOfAKind); ++string) {
            const std::string text = symbols.print(static_cast<sim::Value>(string), expr::Type::String);
            menu.addAction(buttonText(oneLine(text)), this, [choose, text] { choose(text); });
        }
    });
    known->setText({});
    known->setFixedWidth(30);
    form.addRow(label, sideBySide({field, known}));
}

void InputsPanel::send(const std::string& event) {
    std::string fields;
    for (const auto& [name, value] : fields_) {
        fields += fmt::format(" {}={}", name, value);
    }
    session_->run.send(event, fields);
}

bool InputsPanel::isInStep() const {
    const ProgramPtr& program = session_->document.program();
    return program && controls_ != nullptr && program == offeredFor_ && program == session_->run.program();
}

void InputsPanel::refresh() {
    if (!isInStep()) { // The run tells of an edit before this panel has followed it.
        return;
    }
    controls_->setEnabled(session_->run.takesInput() && !session_->run.isDone());
    for (const auto& refreshControl : refreshers_) {
        refreshControl(*offeredFor_);
    }
    putAwaitedFirst();
}

} // namespace tickfsm::app
