#include "core/sim/json_trace.hpp"

#include "core/sim/wording.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace tickfsm::sim {
namespace {

std::string quoted(const std::string& text) {
    return nlohmann::json(text).dump();
}

std::vector<std::string> quotedAll(const auto& items, const auto& textOf) {
    std::vector<std::string> all;
    all.reserve(items.size());
    for (const auto& item : items) {
        all.push_back(quoted(std::invoke(textOf, item)));
    }
    return all;
}

/// Before the next item of a list or an object.
std::string& separated(std::string& out) {
    return out.append(out.back() == '[' || out.back() == '{' ? "" : ",");
}

void appendList(std::string& out, std::string_view key, const std::vector<StateId>& ids,
                const std::vector<std::string>& json) {
    out.append(",\"").append(key).append("\":[");
    for (const StateId id : ids) {
        separated(out).append(json[id]);
    }
    out += ']';
}

} // namespace

JsonTrace::JsonTrace(const compiler::Program& program)
    : program_(&program), states_(quotedAll(program.structure->states(), &model::State::name)),
      calls_(quotedAll(program.calls, &compiler::Call::name)),
      variables_(quotedAll(program.symbols.variableNames.names(), std::identity{})),
      strings_(quotedAll(program.symbols.strings.names(), std::identity{})) {}

void JsonTrace::append(std::string& out, const Record& record) const {
    out.append(R"({"input":")").append(inputName(record.input.kind));
    out.append(R"(","time_us":)").append(std::to_string(record.now.count()));
    appendList(out, "active", record.leaves, states_);
    out.append(R"(,"proposals":[)");
    for (const Outcome& outcome : record.outcomes) {
        if (outcome.verdict != Verdict::Unchanged) {
            appendProposal(separated(out), outcome);
        }
    }
    out += ']';
    appendCalls(out, record);
    appendList(out, "exited", record.exited, states_);
    appendList(out, "entered", record.entered, states_);
    out.append(R"(,"vars":{)");
    for (std::size_t index = 0; index < record.values.size(); ++index) {
        if (const auto [type, isQuery, declaration] = program_->symbols.variables[index]; !isQuery) {
            appendValue(separated(out).append(variables_[index]) += ':', record.values[index], type);
        }
    }
    out.append(R"(},"done":)").append(record.done ? "true" : "false");
    if (record.fault != Fault::None) {
        out.append(R"(,"fault":")").append(faultName(record.fault)) += '"';
    }
    if (!record.breaches.empty()) {
        out.append(R"(,"invariant":)")
            .append(quoted(std::string(program_->invariants[record.breaches.front()].element->value({"cond"}))));
    }
    out += "}\n";
}

void JsonTrace::appendProposal(std::string& out, const Outcome& outcome) const {
    constexpr std::array deciders{"table", "host", "conflict"};
    out.append(R"({"from":)").append(states_[outcome.from]);
    out.append(R"(,"to":)").append(states_[outcome.proposed]);
    out.append(R"(,"verdict":")").append(model::verdictName(outcome.verdict));
    out.append(R"(","by":")").append(deciders.at(static_cast<std::size_t>(outcome.by))) += '"';
    if (outcome.verdict == Verdict::Redirect) {
        out.append(R"(,"target":)").append(states_[outcome.target]);
    }
    out += '}';
}

void JsonTrace::appendCalls(std::string& out, const Record& record) const {
    std::string logs;
    out.append(R"(,"calls":[)");
    for (const MadeCall& made : record.calls) {
        const compiler::Call& call = program_->calls[made.call];
        if (call.isLog) {
            logs.append(logs.empty() ? R"(,"logs":[)" : ",").append(quoted(logText(*program_, record, made)));
            continue;
        }
        separated(out).append(R"({"name":)").append(calls_[made.call]).append(R"(,"args":[)");
        for (std::size_t index = 0; index < call.arguments.size(); ++index) {
            appendValue(separated(out), record.arguments[made.firstArgument + index],
                        program_->code[call.arguments[index]].type);
        }
        out += "]}";
    }
    out.append("]").append(logs).append(logs.empty() ? "" : "]");
}

void JsonTrace::appendValue(std::string& out, Value value, expr::Type type) const {
    if (type == expr::Type::String) {
        out += strings_[static_cast<expr::StringId>(value)];
    } else if (type == expr::Type::Bool) {
        out += value != 0 ? "true" : "false";
    } else {
        out += std::isfinite(value) ? fmt::format("{}", value) : "null";
    }
}

} // namespace tickfsm::sim
