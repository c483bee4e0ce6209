#include "app/debugger/versions.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tickfsm::app {

Versions::Versions(const compiler::Program& earlier, const compiler::Program& later)
    : earlier_(&earlier), later_(&later) {
    while (variables_.size() < earlier.symbols.variables.size()) {
        variables_.push_back(sim::sameVariable(earlier, nextId(variables_), later));
    }
}

StateId Versions::stateFor(StateId state) const {
    const StateId same = later_->structure->stateOf(earlier_->structure->keyOf(state));
    const StateId found = same != none ? same : later_->structure->stateNamed(earlier_->nameOf(state));
    return later_->structure->isHistory(found) ? none : found;
}

std::optional<sim::Value> Versions::valueFor(sim::Value value, expr::Type type) const {
    if (type != expr::Type::String) {
        return value;
    }
    const expr::StringId same = later_->symbols.strings.find(earlier_->symbols.print(value, type, false));
    return same != none ? std::optional<sim::Value>{same} : std::nullopt;
}

bool Versions::isSame(sim::Value earlier, expr::Type type, sim::Value later) const {
    return valueFor(earlier, type) == later || (std::isnan(earlier) && std::isnan(later));
}

bool Versions::carry(sim::Value value, expr::Type from, expr::Type to, sim::Value& carried) const {
    const std::optional<sim::Value> same = valueFor(value, from);
    carried = same.value_or(0);
    return same && (from == to || (expr::isNumber(from) && to == expr::Type::Double));
}

bool Versions::translateSend(const Step& step, Step& same) const {
    const std::string name = step.input.subject != none ? earlier_->events.names()[step.input.subject] : step.eventName;
    same.input.subject = later_->events.resolve(name);
    same.eventName = same.input.subject == none ? name : "";
    std::vector<sim::Value>& fields = same.input.values;
    fields.assign(fields.empty() ? 0 : later_->symbols.fields.size(), 0);
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const std::uint32_t old = earlier_->symbols.fieldNames.find(later_->symbols.fieldNames.names()[field]);
        if (old != none && step.input.values[old] != 0 &&
            !carry(step.input.values[old], earlier_->symbols.fields[old], later_->symbols.fields[field],
                   fields[field])) {
            return false;
        }
    }
    return true;
}

std::optional<Step> Versions::translate(const Step& step) const {
    Step same = step;
    sim::Input& input = same.input;
    bool exists = true;
    switch (input.kind) {
    case sim::Input::Kind::Tick:
        input.dt = input.dt == earlier_->period ? later_->period : input.dt;
        input.subject = none; // The chart now makes the proposals that a machine in code made.
        break;
    case sim::Input::Kind::Send: exists = translateSend(step, same); break;
    case sim::Input::Kind::Force:
        input.subject = stateFor(input.subject);
        exists = input.subject != none;
        break;
    case sim::Input::Kind::Set:
        input.subject = variables_[input.subject];
        exists =
            input.subject != none && carry(input.values.front(), earlier_->symbols.variables[step.input.subject].type,
                                           later_->symbols.variables[input.subject].type, input.values.front());
        break;
    default: break;
    }
    input.meddlings.clear();
    for (const auto& [after, isSend, subject, values] : step.input.meddlings) {
        const std::optional<Step> meant = translate(
            {{.kind = isSend ? sim::Input::Kind::Send : sim::Input::Kind::Set, .subject = subject, .values = values}});
        if (meant) {
            input.meddlings.push_back({after, isSend, meant->input.subject, meant->input.values});
        }
    }
    for (sim::Answer& answer : same.answers) {
        if (const StateId* target = std::get_if<StateId>(&answer)) {
            exists = exists && stateFor(*target) != none;
            answer = stateFor(*target);
        }
    }
    return exists ? std::optional{same} : std::nullopt;
}

bool Versions::agree(const sim::Record& earlier, const sim::Record& later) const {
    const auto isSameState = [this](StateId one, StateId other) { return stateFor(one) == other; };
    const auto isSameOutcome = [&](const sim::Outcome& one, const sim::Outcome& other) {
        return one.verdict == other.verdict && isSameState(one.from, other.from) &&
               isSameState(one.proposed, other.proposed) && isSameState(one.to, other.to);
    };
    for (std::size_t variable = 0; variable < variables_.size(); ++variable) {
        if (variables_[variable] != none &&
            !isSame(earlier.values[variable], earlier_->symbols.variables[variable].type,
                    later.values[variables_[variable]])) {
            return false;
        }
    }
    const auto isStillActive = [&](StateId leaf) { return std::ranges::binary_search(later.leaves, stateFor(leaf)); };
    return earlier.leaves.size() == later.leaves.size() && std::ranges::all_of(earlier.leaves, isStillActive) &&
           std::ranges::equal(earlier.outcomes, later.outcomes, isSameOutcome) && agreeOnCalls(earlier, later);
}

bool Versions::agreeOnCalls(const sim::Record& earlier, const sim::Record& later) const {
    return std::ranges::equal(earlier.calls, later.calls, [&](const sim::MadeCall& one, const sim::MadeCall& other) {
        const compiler::Call& call = earlier_->calls[one.call];
        bool agrees = call.name == later_->calls[other.call].name &&
                      call.arguments.size() == later_->calls[other.call].arguments.size();
        for (std::size_t index = 0; agrees && index < call.arguments.size(); ++index) {
            agrees = isSame(earlier.arguments[one.firstArgument + index], earlier_->code[call.arguments[index]].type,
                            later.arguments[other.firstArgument + index]);
        }
        return agrees;
    });
}

std::string describeDifference(const Moment& earlier, const Moment& later) {
    const auto textOf = [](const Moment& moment, std::size_t index) -> std::string {
        if (index >= sim::rowCount(moment.record)) {
            return "nothing more";
        }
        const sim::Row row = moment.row(index);
        const std::string effects = row.effects();
        return fmt::format("{} {}{}", row.states, row.result, effects.empty() ? "" : " (" + effects + ')');
    };
    const std::size_t rows = std::max(sim::rowCount(earlier.record), sim::rowCount(later.record));
    std::size_t index = 0;
    while (index + 1 < rows && textOf(earlier, index) == textOf(later, index)) {
        ++index;
    }
    return fmt::format("{}: “{}” before, and “{}” now", later.row(0).input, textOf(earlier, index),
                       textOf(later, index));
}

} // namespace tickfsm::app
