#include "core/sim/json_trace.hpp"

#include "core/sim/wording.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace tickfsm::sim {
namespace {

using Json = nlohmann::ordered_json;

Json toJson(const expr::Literal& literal) {
    constexpr double largestExactWhole = 0x1p53;
    const double* number = std::get_if<double>(&literal.value);
    if (number != nullptr && std::abs(*number) <= largestExactWhole && std::trunc(*number) == *number) {
        return static_cast<std::int64_t>(*number);
    }
    return std::visit([](const auto& value) { return Json(value); }, literal.value);
}

void appendList(std::string& out, std::string_view key, const std::vector<std::uint32_t>& ids,
                const std::vector<std::string>& json) {
    out.append(",\"").append(key).append("\":[");
    for (const std::uint32_t id : ids) {
        out.append(out.back() == '[' ? "" : ",").append(json[id]);
    }
    out += ']';
}

} // namespace

JsonTrace::JsonTrace(const compiler::Program& program) {
    for (const model::State& state : program.structure->states()) {
        states_.push_back(Json(state.name).dump());
    }
    for (const compiler::Call& call : program.calls) {
        Json arguments = Json::array();
        for (const expr::Literal& argument : call.arguments) {
            arguments.push_back(toJson(argument));
        }
        calls_.push_back(Json{{"name", call.name}, {"args", arguments}}.dump());
    }
}

void JsonTrace::append(std::string& out, const Record& record) const {
    out.append(R"({"input":")").append(inputName(record.input.kind));
    out.append(R"(","time_us":)").append(std::to_string(record.after.now.count()));
    out.append(R"(,"active":[)").append(states_[record.after.active]);
    out.append(R"(],"proposals":[)");
    for (const Outcome& outcome : record.outcomes) {
        if (outcome.verdict != Verdict::Unchanged) {
            appendProposal(out.append(out.back() == '[' ? "" : ","), outcome);
        }
    }
    out += ']';
    appendList(out, "calls", record.calls, calls_);
    appendList(out, "exited", record.exited, states_);
    appendList(out, "entered", record.entered, states_);
    out.append(R"(,"vars":{},"done":)").append(record.done ? "true" : "false");
    out.append(record.looped ? R"(,"fault":"loop"})" : "}") += '\n';
}

void JsonTrace::appendProposal(std::string& out, const Outcome& outcome) const {
    out.append(R"({"from":)").append(states_[outcome.from]);
    out.append(R"(,"to":)").append(states_[outcome.proposed]);
    out.append(R"(,"verdict":")").append(model::verdictName(outcome.verdict));
    out.append(outcome.byHost ? R"(","by":"host")" : R"(","by":"table")");
    if (outcome.verdict == Verdict::Redirect) {
        out.append(R"(,"target":)").append(states_[outcome.to]);
    }
    out += '}';
}

} // namespace tickfsm::sim
