#include "core/analysis/host_model.hpp"

#include "core/analysis/packing.hpp"
#include "core/base/text.hpp"
#include "core/expr/evaluate.hpp"

#include <cmath>
#include <numeric>
#include <set>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using expr::Type;
using expr::Value;

/// Each bound, and a value on either side of it.
std::set<Value> around(const std::vector<Value>& bounds, Type type) {
    std::set<Value> sorted;
    std::ranges::copy_if(bounds, std::inserter(sorted, sorted.end()), [](Value bound) { return std::isfinite(bound); });
    std::set<Value> values;
    const auto add = [&](std::initializer_list<Value> some) {
        std::ranges::for_each(
            some, [&](Value value) { values.insert(expr::narrowed(value, type == Type::String ? Type::Int : type)); });
    };
    for (auto bound = sorted.begin(); bound != sorted.end(); ++bound) {
        const Value step = std::max(1.0, std::abs(*bound) / 1024); // A large real does not notice 1.
        if (type == Type::Int || type == Type::String) {
            add({std::ceil(*bound) - 1, *bound, std::floor(*bound) + 1});
        } else {
            add({bound == sorted.begin() ? *bound - step : std::midpoint(*std::prev(bound), *bound), *bound,
                 std::next(bound) == sorted.end() ? *bound + step : *bound});
        }
    }
    return values;
}

/// For a number that goes into arithmetic: 1, by which small steps get anywhere, and the first few that the chart
/// knows.
std::set<Value> likelyNumbers(const Relevance& relevance) {
    constexpr std::size_t most = 6;
    std::set<Value> numbers{0, 1};
    const Program& program = relevance.program();
    for (std::uint32_t variable = 0; variable < program.initialValues.size(); ++variable) {
        if (const Relevance::Use& use = relevance.ofVariable(variable);
            use.matters && expr::isNumber(program.symbols.variables[variable].type)) {
            std::vector<Value> known = use.bounds;
            known.push_back(program.initialValues[variable]);
            for (auto each = known.rbegin(); each != known.rend() && numbers.size() < most; ++each) {
                numbers.insert(std::isfinite(*each) ? *each : 0);
            }
        }
    }
    return numbers;
}

HostModel::Choices choicesFor(const Program& program, const Relevance::Use& use, Type type, Value byDefault,
                              const std::set<Value>& likely) {
    std::set<Value> values = type == Type::Bool ? std::set<Value>{0, 1} : around(use.bounds, type);
    if (const std::size_t strings = program.symbols.strings.names().size(); type == Type::String) {
        std::erase_if(values, [strings](Value id) { return id < 0 || id >= static_cast<Value>(strings); });
        for (std::size_t id = 0; id < strings && !use.isOnlyCompared; ++id) {
            values.insert(static_cast<Value>(id));
        }
    }
    const bool areAll = use.isOnlyCompared || !expr::isNumber(type);
    for (const Value number : areAll ? std::set<Value>{} : likely) {
        values.insert(expr::narrowed(number, type));
    }
    std::erase_if(values, [byDefault](Value value) { return value == byDefault || !std::isfinite(value); });
    HostModel::Choices choices{{byDefault}, areAll};
    choices.values.insert(choices.values.end(), values.begin(), values.end());
    return choices;
}

} // namespace

HostModel::HostModel(const Relevance& relevance)
    : program_(&relevance.program()), keepsEvent_(relevance.keepsEvent()), usesTime_(relevance.usesTime()),
      variables_(program_->symbols.variables.size()), fields_(program_->symbols.fields.size()),
      tick_(sim::Input::tick(program_->period)) {
    const std::set<Value> likely = likelyNumbers(relevance);
    for (std::uint32_t id = 0; id < variables_.size(); ++id) {
        if (relevance.isTheHosts(id) && relevance.ofVariable(id).matters) {
            variables_[id] = choicesFor(*program_, relevance.ofVariable(id), program_->symbols.variables[id].type,
                                        program_->initialValues[id], likely);
        }
    }
    for (std::uint32_t id = 0; id < fields_.size(); ++id) {
        if (relevance.ofField(id).matters) {
            fields_[id] = choicesFor(*program_, relevance.ofField(id), program_->symbols.fields[id], 0, likely);
        }
        if (Relevance::Use use = relevance.ofField(id); use.isOnlyCompared && !use.rivals.empty()) {
            use.bounds.insert(use.bounds.begin(), use.rivals.size(), std::nan(""));
            fitted_.emplace_back(id, std::move(use));
        }
    }
    makeSends();
    // With nothing new to read and no rejection to forget, a machine that has come to rest stays there.
    const model::DelegateTable& table = program_->structure->table();
    const bool mayReject = !table.rules().empty() || table.fallback() != Verdict::Accept;
    const bool isAsked = std::ranges::any_of(variables_, [](const Choices& each) { return !each.values.empty(); });
    mayBeStirred_ = program_->hasEventless &&
                    (mayReject || isAsked || std::ranges::count(program_->code, expr::Op::Dt, &expr::Node::op) > 0);
}

void HostModel::fitFieldsTo(const sim::Snapshot& snapshot) {
    for (auto& [field, use] : fitted_) {
        const auto valueOf = [&snapshot](std::uint32_t variable) { return snapshot.values[variable]; };
        if (!std::ranges::equal(use.rivals, std::span(use.bounds).first(use.rivals.size()), {}, valueOf)) {
            std::ranges::transform(use.rivals, use.bounds.begin(), valueOf);
            fields_[field] = choicesFor(*program_, use, program_->symbols.fields[field], 0, {});
        }
    }
}

/// An event has the fields that are declared for it or for a dotted prefix, and those that are declared for none.
void HostModel::makeSends() {
    const model::Chart& chart = program_->structure->chart();
    std::vector<std::vector<std::string_view>> owners(fields_.size());
    for (const xml::Element* event : chart.children(chart.root(), model::Tag::Event)) {
        for (const xml::Element* field : chart.children(*event, model::Tag::Field)) {
            if (const std::uint32_t id = program_->symbols.fieldNames.find(trimmed(field->value({"name"})));
                id != none) {
                owners[id].push_back(trimmed(event->value({"name"})));
            }
        }
    }
    const std::vector<std::string>& names = program_->events.names();
    sends_.resize(names.size() + 1);
    for (EventId event = compiler::EventNames::tick + 1; event < sends_.size(); ++event) {
        const std::string_view name = event < names.size() ? std::string_view(names[event]) : "";
        if (model::isDottedPrefix("done.state", name)) {
            continue;
        }
        sim::Input& send = sends_[event].emplace(sim::Input::send(event < names.size() ? event : none));
        for (std::size_t field = 0; field < fields_.size(); ++field) {
            const bool hasIt = owners[field].empty() || std::ranges::any_of(owners[field], [&](std::string_view owner) {
                                   return model::isDottedPrefix(owner, name);
                               });
            send.values.push_back(hasIt && !fields_[field].values.empty() ? 1 : 0);
        }
    }
}

void HostModel::listInputs(const sim::Snapshot& snapshot, std::vector<const sim::Input*>& inputs) {
    inputs.assign(1, &tick_);
    bool ticksMatter = usesTime_ || keepsEvent_;
    sleep_.dt = usesTime_ ? untilNextTimer(*program_, snapshot) : Duration{};
    if (sleep_.dt > Duration{}) {
        inputs.push_back(&sleep_);
    }
    awaited_.clear();
    bool awaitsAny = keepsEvent_;
    forEachActive(*program_, snapshot.leaves, [&](StateId state) {
        ticksMatter =
            ticksMatter || program_->state(state).reactions.tickCount > 0 || !program_->state(state).onTick.empty();
        for (const auto [event, transition] : program_->state(state).reactions.byEvent) {
            awaitsAny = awaitsAny || event == none;
            awaited_.push_back(event);
        }
    });
    if (awaitsAny) {
        awaited_.resize(sends_.size());
        std::iota(awaited_.begin(), awaited_.end(), 0);
    }
    std::ranges::sort(awaited_);
    awaited_.erase(std::ranges::unique(awaited_).begin(), awaited_.end());
    for (const std::size_t event : awaited_) {
        if (sends_[event]) {
            inputs.push_back(&*sends_[event]);
        }
    }
    // Any other event only has the machine settle, and so does a tick that nothing waits for.
    if (mayBeStirred_ || (ticksMatter && !program_->invariants.empty())) {
        inputs.push_back(&nudge_);
    } else if (!ticksMatter && program_->invariants.empty()) {
        inputs.erase(inputs.begin());
    }
}

Duration untilNextTimer(const Program& program, const sim::Snapshot& snapshot) {
    Duration next = Duration::max();
    const auto consider = [&](Duration moment) { next = moment > snapshot.now ? std::min(next, moment) : next; };
    consider(snapshot.delayed.empty() ? Duration{} : snapshot.delayed[0].due);
    forEachActive(program, snapshot.leaves, [&](StateId state) {
        for (const sim::Snapshot::Timer& timer : program.state(state).timers.of(snapshot.timers)) {
            consider(timer.due);
            consider(timer.ready);
        }
    });
    return next != Duration::max() ? next - snapshot.now : Duration{};
}

} // namespace tickfsm::analysis
