#include "core/live/translation.hpp"

#include "core/expr/evaluate.hpp"

#include <algorithm>
#include <cmath>

namespace tickfsm::live {
namespace {

using compiler::Program;
using expr::Type;

bool fits(const Program& program, double value, Type type) {
    if (type == Type::String || type == Type::Bool) {
        const std::size_t count = type == Type::Bool ? 2 : program.symbols.strings.names().size();
        return value >= 0 && value < static_cast<double>(count) && value == std::floor(value);
    }
    return expr::narrowed(value, type) == value || (std::isnan(value) && type != Type::Int);
}

/// Reads what patterns/saving.in writes, for the chart that wrote it.
class SnapshotReader {
public:
    explicit SnapshotReader(const Program& program) : program_(&program), snapshot_(program) {}

    std::optional<sim::Snapshot> read(const Saved& saved) {
        snapshot_.ticks = saved.ticks;
        for (const Saved::Entry& entry : saved.entries) {
            if (entry.kind != "field") {
                endDelayed();
            }
            take(entry);
        }
        endDelayed();
        std::ranges::for_each(snapshot_.memories, [](std::vector<StateId>& memory) { std::ranges::sort(memory); });
        std::ranges::sort(active_);
        if (isSound_ && !active_.empty()) {
            snapshot_.leaves = compiler::EntryPlanner(*program_).leavesWith(active_, snapshot_.memories);
        }
        startTimers();
        return isSound_ ? std::optional{std::move(snapshot_)} : std::nullopt;
    }

private:
    std::uint32_t known(std::uint32_t id) {
        isSound_ = isSound_ && id != none;
        return id != none ? id : 0;
    }

    Duration momentOf(const Saved::Entry& entry) {
        const bool isMoment = entry.number >= 0 && entry.number <= 2 * static_cast<double>(sim::endOfTime.count());
        isSound_ = isSound_ && isMoment;
        return Duration(isMoment ? static_cast<Duration::rep>(entry.number) : 0);
    }

    void assign(std::vector<sim::Value>& values, std::uint32_t id, const Saved::Entry& entry, const auto& typeOf) {
        if (known(id); id != none) {
            values[id] = typeOf(id) == Type::String ? known(program_->symbols.strings.find(entry.text)) : entry.number;
            isSound_ = isSound_ && fits(*program_, values[id], typeOf(id));
        }
    }

    void take(const Saved::Entry& entry) {
        const expr::Symbols& symbols = program_->symbols;
        if (entry.kind == "begin") {
            snapshot_.now = std::min(momentOf(entry), sim::endOfTime);
        } else if (entry.kind == "generator") {
            snapshot_.random = sim::Random::at(static_cast<std::uint32_t>(momentOf(entry).count()));
        } else if (entry.kind == "variable") {
            assign(snapshot_.values, symbols.variableNames.find(entry.name), entry,
                   [&](std::uint32_t id) { return symbols.variables[id].type; });
        } else if (entry.kind == "event") {
            snapshot_.eventName = known(symbols.strings.find(entry.name));
        } else if (entry.kind == "delayed") {
            fields_.assign(symbols.fields.size(), 0);
            delayed_ = {momentOf(entry), known(symbols.strings.find(entry.text)),
                        known(symbols.strings.find(entry.name)), fields_};
        } else if (entry.kind == "field") {
            assign(delayed_ ? fields_ : snapshot_.eventFields, symbols.fieldNames.find(entry.name), entry,
                   [&](std::uint32_t id) { return symbols.fields[id]; });
        } else if (entry.kind == "state") {
            active_.push_back(stateNamed(entry.name));
            snapshot_.enteredAt[active_.back()] = std::min(momentOf(entry), snapshot_.now);
        } else if (entry.kind == "history") {
            takeHistory(entry);
        } else if (entry.kind != "end") {
            takeTimer(entry);
        }
    }

    StateId stateNamed(const std::string& name) {
        const StateId state = known(program_->structure->stateNamed(name));
        isSound_ = isSound_ && !program_->states[state].isHistory();
        return state;
    }

    void takeHistory(const Saved::Entry& entry) {
        const compiler::State& history = program_->states[known(program_->structure->stateNamed(entry.name))];
        const StateId recorded = stateNamed(entry.text);
        isSound_ = isSound_ && history.isHistory() && program_->structure->isInside(recorded, history.parent);
        if (isSound_) {
            snapshot_.memories[history.memory].push_back(recorded);
        }
    }

    void takeTimer(const Saved::Entry& entry) {
        const auto found = std::ranges::find(timerNames_, entry.name);
        isSound_ = isSound_ && found != timerNames_.end();
        if (isSound_) {
            sim::Snapshot::Timer& timer = snapshot_.timers[static_cast<std::size_t>(found - timerNames_.begin())];
            if (entry.kind == "spent") {
                timer.wasTaken = true;
            } else {
                (entry.kind == "timeout" ? timer.due : timer.ready) = momentOf(entry);
            }
        }
    }

    void endDelayed() {
        if (delayed_) {
            snapshot_.delayed.push(*std::exchange(delayed_, std::nullopt));
        }
    }

    /// A constant `after` is not saved, since it follows from the entry.
    void startTimers() {
        for (std::size_t index = 0; index < program_->timers.size(); ++index) {
            const StateId source = program_->transitions[program_->timers[index].transition].source;
            if (const std::optional<Duration> after = program_->timers[index].after) {
                snapshot_.timers[index].due = (source != none ? snapshot_.enteredAt[source] : Duration{}) + *after;
            }
        }
    }

    const Program* program_;
    sim::Snapshot snapshot_;
    std::vector<std::string> timerNames_ = program_->timerNames();
    std::vector<StateId> active_;
    std::optional<sim::EventQueue::Event> delayed_;
    std::vector<sim::Value> fields_;
    bool isSound_ = true;
};

std::uint32_t variableAt(std::span<const std::uint32_t> variables, std::int64_t place) {
    return place >= 0 && place < std::ssize(variables) ? variables[static_cast<std::size_t>(place)] : none;
}

/// The program's events leave out the tick.
std::optional<EventId> eventAt(const Program& program, std::int64_t place) {
    if (std::cmp_equal(place, wire::nothing)) {
        return none;
    }
    return place + 1 < std::ssize(program.events.names()) ? std::optional{static_cast<EventId>(place + 1)}
                                                          : std::nullopt;
}

bool canBeActive(const Program& program, std::int64_t state) {
    return state >= 0 && state < std::ssize(program.states) && !program.states[static_cast<StateId>(state)].isHistory();
}

} // namespace

Translator::Translator(const Program& program) : program_(&program) {
    for (std::uint32_t id = 0; id < program.symbols.variables.size(); ++id) {
        (program.symbols.variables[id].isQuery ? queries_ : variables_).push_back(id);
    }
}

std::optional<sim::Snapshot> Translator::snapshotOf(const Saved& saved) const {
    return SnapshotReader(*program_).read(saved);
}

bool Translator::fitsFields(const std::vector<double>& values) const {
    return std::ranges::equal(values, program_->symbols.fields,
                              [this](double value, Type type) { return fits(*program_, value, type); });
}

std::optional<sim::Meddling> Translator::meddlingOf(const Given::Item& item) const {
    if (item.kind == wire::Item::Send) {
        const std::optional<EventId> event = eventAt(*program_, item.subject);
        return event && item.place > 0 && fitsFields(item.values)
                   ? std::optional{sim::Meddling{item.place, true, *event, item.values}}
                   : std::nullopt;
    }
    const std::vector<std::uint32_t>& ids = item.kind == wire::Item::Query ? queries_ : variables_;
    if (item.subject >= ids.size() ||
        !fits(*program_, item.values[0], program_->symbols.variables[ids[item.subject]].type)) {
        return std::nullopt;
    }
    return sim::Meddling{item.place, false, ids[item.subject], item.values};
}

std::optional<Translator::Replayable> Translator::inputOf(const Given& given, const sim::Snapshot& before) const {
    constexpr std::uint32_t mostAnswers = 1U << 24U;
    Replayable made{{.kind = static_cast<sim::Input::Kind>(given.kind)}, {}};
    sim::Input& input = made.input;
    bool isSound = true;
    if (given.kind == wire::Input::Send) {
        isSound = eventAt(*program_, given.subject) && fitsFields(given.fields);
        input.subject = eventAt(*program_, given.subject).value_or(none);
        input.values = given.fields;
    } else if (given.kind == wire::Input::Force) {
        isSound = canBeActive(*program_, given.subject);
        input.subject = static_cast<StateId>(given.subject);
    } else {
        input.dt = Duration(given.subject);
        isSound = input.dt >= Duration{} && input.dt <= sim::endOfTime;
    }
    for (const Given::Item& item : given.items) {
        if (item.kind == wire::Item::Answer) {
            isSound = isSound && item.place < std::min(given.callbacks, mostAnswers);
            made.answers.resize(isSound ? item.place : 0, true);
            made.answers.push_back(canBeActive(*program_, item.subject) ? sim::Answer{item.subject} : false);
        } else if (const std::optional<sim::Meddling> meddling = meddlingOf(item)) {
            input.meddlings.push_back(*meddling);
        } else {
            isSound = false;
        }
    }
    if (isSound && given.kind == wire::Input::Set) { // Its value is among the host's changes.
        input.subject = variableAt(variables_, given.subject);
        const auto change = std::ranges::find(input.meddlings, input.subject, &sim::Meddling::subject);
        if (change == input.meddlings.end() || change->isSend) {
            return std::nullopt;
        }
        input.values = change->values;
        input.dt = {};
        return made;
    }
    const bool isInTurn = (given.kind == wire::Input::Start) == before.leaves.empty();
    return isSound && isInTurn ? std::optional{std::move(made)} : std::nullopt;
}

wire::Command Translator::commandFor(const sim::Input& input) const {
    wire::Command command{.kind = wire::Kind::Give,
                          .input = static_cast<wire::Input>(input.kind),
                          .subject = input.subject,
                          .values = input.values};
    if (input.kind == sim::Input::Kind::Set) {
        command.subject = static_cast<std::uint32_t>(std::ranges::find(variables_, input.subject) - variables_.begin());
    }
    command.subject -= input.kind == sim::Input::Kind::Send ? 1 : 0;
    return command;
}

bool agrees(const Given& given, const sim::Record& record) {
    std::size_t callbacks = record.calls.size();
    for (const sim::Outcome& outcome : record.outcomes) {
        callbacks += (outcome.asked != none ? 1U : 0U) + (outcome.verdict != Verdict::Unchanged ? 1U : 0U);
    }
    return callbacks == given.callbacks && (record.leaves.empty() || record.leaves.front() == given.firstLeaf);
}

Saved savedIn(const std::vector<std::string>& leaves) {
    Saved saved;
    for (const std::string& leaf : leaves) {
        saved.entries.push_back({"state", leaf, {}, 0});
    }
    return saved;
}

} // namespace tickfsm::live
