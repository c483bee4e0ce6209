#include "app/debugger/breakpoints.hpp"

#include "app/document/qt_text.hpp"
#include "core/expr/evaluate.hpp"
#include "core/sim/why.hpp"

#include <QCryptographicHash>
#include <QSettings>

#include <algorithm>
#include <array>
#include <bit>

namespace tickfsm::app {
namespace {

using compiler::Program;
using Kind = Breakpoint::Kind;

/// All that a breakpoint of this kind can be on, by id.
std::vector<Key> subjectsFor(Kind kind, const Program& program) {
    std::vector<Key> keys;
    for (StateId state = 0; kind <= Kind::Leave && state < program.states.size(); ++state) {
        keys.push_back(program.structure->keyOf(state));
    }
    for (TransitionId id = 0; kind == Kind::Transition && id < program.transitions.size(); ++id) {
        keys.push_back(program.structure->transitions()[id].element->key);
    }
    for (std::size_t variable = 0; kind == Kind::Change && variable < program.symbols.variables.size(); ++variable) {
        keys.push_back(program.symbols.variables[variable].declaration);
    }
    return keys;
}

/// `none` if it is gone.
std::uint32_t subjectOf(const Breakpoint& breakpoint, const Program& program) {
    const auto& variables = program.symbols.variables;
    const auto variable = std::ranges::find(variables, breakpoint.subject, &expr::Symbols::Variable::declaration);
    switch (breakpoint.kind) {
    case Kind::Enter:
    case Kind::Leave: return program.structure->stateOf(breakpoint.subject);
    case Kind::Transition: return program.structure->transitionOf(breakpoint.subject);
    case Kind::Change:
        return variable != variables.end() ? static_cast<std::uint32_t>(variable - variables.begin()) : none;
    default: return 0;
    }
}

/// The breakpoints that are told apart from this one only by their order, and itself.
std::vector<Key> namesakesOf(Breakpoint breakpoint, const std::string& description, const Program& program) {
    std::vector<Key> keys = subjectsFor(breakpoint.kind, program);
    std::erase_if(keys, [&](Key key) {
        breakpoint.subject = key;
        return breakpoint.describe(program) != description;
    });
    return breakpoint.subject == Key::None && keys.empty() ? std::vector{Key::None} : keys;
}

} // namespace

std::string Breakpoint::describe(const Program& program) const {
    constexpr std::array verdicts{"staying", "an accept", "a reject", "a redirect"};
    const std::uint32_t id = subjectOf(*this, program);
    if (id == none) {
        return {};
    }
    switch (kind) {
    case Kind::Enter: return "entering " + program.nameOf(id);
    case Kind::Leave: return "leaving " + program.nameOf(id);
    case Kind::Transition: return sim::describeTransition(program, id);
    case Kind::Verdict: return verdicts.at(static_cast<std::size_t>(verdict));
    case Kind::Change: return "a change of " + program.symbols.variableNames.names()[id];
    default: return "any input";
    }
}

Trap::Trap(const Breakpoint& breakpoint, const Program& program)
    : breakpoint_(breakpoint), subject_(subjectOf(breakpoint, program)) {
    if (!breakpoint.condition.empty()) {
        Result<sim::Watch> watch = sim::Watch::compile(program, breakpoint.condition);
        problem_ = watch ? "" : watch.error().message;
        condition_ = watch ? std::optional{std::move(*watch)} : std::nullopt;
    }
}

bool Trap::springs(const sim::Record& record, sim::Interpreter& machine) const {
    return breakpoint_.isOn && subject_ != none && problem_.empty() && happensIn(record) &&
           (!condition_ || expr::isTrue(condition_->valueIn(machine)));
}

bool Trap::happensIn(const sim::Record& record) const {
    switch (breakpoint_.kind) {
    case Kind::Enter: return std::ranges::count(record.entered, subject_) > 0;
    case Kind::Leave: return std::ranges::count(record.exited, subject_) > 0;
    case Kind::Transition: return std::ranges::count(record.outcomes, subject_, &sim::Outcome::transition) > 0;
    case Kind::Verdict: return std::ranges::count(record.outcomes, breakpoint_.verdict, &sim::Outcome::verdict) > 0;
    case Kind::Change:
        return std::bit_cast<std::uint64_t>(record.values[subject_]) !=
               std::bit_cast<std::uint64_t>(record.valuesBefore[subject_]);
    default: return condition_.has_value();
    }
}

Breakpoints::Breakpoints(Document& document, const ChartFile& file) : document_(&document), file_(&file) {
    connect(document_, &Document::replaced, this, [this] {
        all_.clear();
        watches_.clear();
        traps_.clear();
        isLoaded_ = false;
    });
    connect(document_, &Document::compiled, this, &Breakpoints::followChart);
    // When another chart is opened, its path comes before it does.
    connect(file_, &ChartFile::pathChanged, this, &Breakpoints::store, Qt::QueuedConnection);
    // They are stored by name, so a rename counts once it is saved.
    connect(&document_->undoStack(), &QUndoStack::cleanChanged, this, [this](bool isClean) {
        if (isClean && !all_.empty() && !document_->isCompiling()) {
            store();
        }
    });
}

bool Breakpoints::has(Kind kind, Key subject) const {
    return std::ranges::any_of(all_,
                               [&](const Breakpoint& each) { return each.kind == kind && each.subject == subject; });
}

void Breakpoints::set(std::vector<Breakpoint> all) {
    all_ = std::move(all);
    store();
    followChart();
}

void Breakpoints::add(Breakpoint breakpoint) {
    std::vector<Breakpoint> all = all_;
    all.push_back(std::move(breakpoint));
    set(std::move(all));
}

void Breakpoints::toggle(Kind kind, Key subject) {
    if (!has(kind, subject)) {
        add({kind, subject});
        return;
    }
    std::vector<Breakpoint> all = all_;
    std::erase_if(all, [&](const Breakpoint& each) { return each.kind == kind && each.subject == subject; });
    set(std::move(all));
}

void Breakpoints::setWatches(std::vector<std::string> watches) {
    watches_ = std::move(watches);
    store();
    emit changed();
}

QString Breakpoints::setting() const {
    return "breakpoints/" + QCryptographicHash::hash(file_->path().toUtf8(), QCryptographicHash::Sha1).toHex();
}

void Breakpoints::followChart() {
    traps_.clear();
    if (const ProgramPtr& program = document_->program()) {
        if (!isLoaded_) {
            load();
        }
        for (const Breakpoint& breakpoint : all_) {
            traps_.emplace_back(breakpoint, *program);
        }
    }
    emit changed();
}

void Breakpoints::load() {
    isLoaded_ = true;
    const QVariantMap stored = QSettings().value(setting()).toMap();
    for (const QVariant& each : stored["breakpoints"].toList()) {
        const QVariantMap fields = each.toMap();
        Breakpoint breakpoint{.kind = static_cast<Kind>(std::min(fields["kind"].toUInt(),
                                                                 unsigned{static_cast<std::uint8_t>(Kind::Condition)})),
                              .verdict = static_cast<Verdict>(fields["verdict"].toUInt() % 4),
                              .condition = fields["condition"].toString().toStdString(),
                              .isOn = fields["on"].toBool()};
        const std::vector<Key> keys =
            namesakesOf(breakpoint, fields["at"].toString().toStdString(), *document_->program());
        if (const std::size_t place = fields["place"].toUInt(); place < keys.size()) {
            breakpoint.subject = keys[place];
            all_.push_back(std::move(breakpoint));
        }
    }
    for (const QString& watch : stored["watches"].toStringList()) {
        watches_.push_back(watch.toStdString());
    }
}

void Breakpoints::store() const {
    const ProgramPtr& program = document_->program();
    if (!isLoaded_ || file_->path().isEmpty() || !program) {
        return;
    }
    QVariantList breakpoints;
    for (const Breakpoint& breakpoint : all_) {
        if (const std::string description = breakpoint.describe(*program); !description.empty()) {
            const std::vector<Key> keys = namesakesOf(breakpoint, description, *program);
            breakpoints.push_back(
                QVariantMap{{"kind", static_cast<int>(breakpoint.kind)},
                            {"verdict", static_cast<int>(breakpoint.verdict)},
                            {"at", fromUtf8(description)},
                            {"place", static_cast<int>(std::ranges::find(keys, breakpoint.subject) - keys.begin())},
                            {"condition", fromUtf8(breakpoint.condition)},
                            {"on", breakpoint.isOn}});
        }
    }
    QStringList watches;
    std::ranges::transform(watches_, std::back_inserter(watches), fromUtf8);
    breakpoints.empty() && watches.empty()
        ? QSettings().remove(setting())
        : QSettings().setValue(setting(), QVariantMap{{"breakpoints", breakpoints}, {"watches", watches}});
}

} // namespace tickfsm::app
