#include "core/base/text.hpp"
#include "core/sim/scenario.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace tickfsm::sim {
namespace {

/// After this many, ticks are no longer broken up to check each change, so that a long run gives a short file.
constexpr std::size_t mostExpectations = 1000;

std::string written(Duration duration) {
    return replaceAll(formatSeconds(duration), " ", "");
}

std::string describeAnswer(const compiler::Program& program, const Answer& answer) {
    if (const StateId* target = std::get_if<StateId>(&answer)) {
        return "redirect " + program.nameOf(*target);
    }
    return std::get<bool>(answer) ? "accept" : "reject";
}

std::string lineOf(const compiler::Program& program, const Input& input) {
    const expr::Symbols& symbols = program.symbols;
    switch (input.kind) {
    case Input::Kind::Wait: return "wait " + written(input.dt);
    case Input::Kind::Force: return "force " + program.nameOf(input.subject);
    case Input::Kind::Set:
        return fmt::format("set {} {}", symbols.variableNames.names()[input.subject],
                           symbols.print(input.values.front(), symbols.variables[input.subject].type));
    default: break;
    }
    std::string line = "send " + (input.subject != none ? program.events.names()[input.subject] : "unknown_event");
    for (std::size_t field = 0; field < input.values.size(); ++field) {
        if (input.values[field] != 0) {
            line += fmt::format(" {}={}", symbols.fieldNames.names()[field],
                                symbols.print(input.values[field], symbols.fields[field]));
        }
    }
    return line;
}

/// What led up to a failure is not what is wanted of the chart once that has been mended.
std::string withoutExpectations(std::string_view text) {
    std::string inputs;
    while (!text.empty()) {
        if (const std::string_view line = takeLine(text);
            !line.starts_with("expect ") && !line.starts_with("assert ")) {
            inputs.append(line) += '\n';
        }
    }
    return inputs;
}

} // namespace

std::vector<Answer> answersIn(const Record& record) {
    std::vector<Answer> answers;
    bool anyMatters = false;
    for (const Outcome& outcome : record.outcomes) {
        if (outcome.asked == none) {
            continue;
        }
        const bool isVeto = outcome.by == Decider::Host && outcome.verdict == Verdict::Reject;
        answers.push_back(isVeto || outcome.by == Decider::Table ? Answer{!isVeto} : Answer{outcome.target});
        anyMatters = anyMatters || outcome.by != Decider::Table;
    }
    return anyMatters ? answers : std::vector<Answer>{};
}

ScenarioWriter::ScenarioWriter(const compiler::Program& program, std::uint32_t seed, std::span<const Value> values)
    : program_(&program), text_(fmt::format("seed {}\n", seed)) {
    for (std::uint32_t variable = 0; variable < values.size(); ++variable) {
        const bool isChanged = std::bit_cast<std::uint64_t>(values[variable]) !=
                               std::bit_cast<std::uint64_t>(program.initialValues[variable]);
        text_ += isChanged ? lineOf(program, Input::set(variable, values[variable])) + '\n' : "";
    }
}

void ScenarioWriter::add(const Record& record) {
    // A scenario has no way into the middle of an input, so these go before or after it. `finish` sees if that will do.
    const auto goesBefore = [&](const Meddling& each) {
        return record.input.kind != Input::Kind::Start && !each.isSend &&
               (each.after == 0 || program_->symbols.variables[each.subject].isQuery);
    };
    const auto write = [&](bool before) {
        for (const Meddling& each : record.input.meddlings) {
            const bool isNews = each.isSend || each.values.front() != record.valuesBefore[each.subject];
            if (goesBefore(each) == before && (isNews || !before)) {
                endTicks();
                const Input input =
                    each.isSend ? Input{.kind = Input::Kind::Send, .subject = each.subject, .values = each.values}
                                : Input::set(each.subject, before ? each.values.front() : record.values[each.subject]);
                text_ += lineOf(*program_, input) + '\n';
            }
        }
    };
    write(true);
    const bool isNews = addInput(record);
    write(false);
    if (isNews && expectations_ < mostExpectations) {
        endTicks();
        expect();
    }
}

bool ScenarioWriter::addInput(const Record& record) {
    const std::vector<Answer> answers =
        record.input.kind != Input::Kind::Start ? answersIn(record) : std::vector<Answer>{};
    if (record.input.kind != Input::Kind::Tick || record.input.dt != last_.input.dt || !answers.empty()) {
        endTicks();
    }
    auto answer = answers.begin();
    for (const Outcome& outcome : answers.empty() ? std::span<const Outcome>{} : record.outcomes) {
        if (outcome.asked != none) {
            text_ += fmt::format("answer {} {} {} once\n", program_->nameOf(outcome.from),
                                 program_->nameOf(outcome.asked), describeAnswer(*program_, *answer++));
        }
    }
    const bool isNews =
        record.leaves != last_.leaves || std::ranges::count(record.outcomes, Verdict::Reject, &Outcome::verdict) > 0;
    const bool isTick = record.input.kind == Input::Kind::Tick;
    ticks_ += isTick ? 1 : 0;
    text_ += isTick || record.input.kind == Input::Kind::Start ? "" : lineOf(*program_, record.input) + '\n';
    last_ = record;
    return isNews;
}

void ScenarioWriter::expectEnd() {
    if (ticks_ > 0 || expectations_ >= mostExpectations) {
        endTicks();
        expect();
    }
    for (std::uint32_t variable = 0; variable < last_.values.size(); ++variable) {
        if (!program_->symbols.variables[variable].isQuery && std::isfinite(last_.values[variable])) {
            const std::string value = describeValue(*program_, variable, last_.values[variable]);
            text_ += "assert " + std::string(value).replace(value.find(" = "), 3, " == ") + '\n';
        }
    }
}

Result<std::string> ScenarioWriter::finish() {
    expectEnd();
    if (last_.hasFailed()) {
        text_ = withoutExpectations(text_);
    }
    const auto scenario = parseScenario(text_, *program_);
    bool failsAlike = false;
    const auto compare = [&](const Record& record, std::string_view /*event*/) {
        const auto endOf = [](const Record& each) {
            return std::tie(each.fault, each.breaches, each.leaves, each.now, each.ticks);
        };
        failsAlike = record.hasFailed() && endOf(record) == endOf(last_);
    };
    const Result<void> played =
        scenario ? play(*program_, *scenario, compare) : tl::make_unexpected(scenario.error().listed().front());
    if (!played && !failsAlike) {
        return failure("a scenario cannot repeat this run: " + played.error().message);
    }
    return text_;
}

void ScenarioWriter::endTicks() {
    const Duration dt = last_.input.dt;
    if (const std::uint64_t ticks = std::exchange(ticks_, 0); ticks > 0) {
        const std::string length = dt != program_->period ? ' ' + written(dt) : "";
        text_ += ticks == 1 && length.empty() ? "tick\n" : fmt::format("tick {}{}\n", ticks, length);
    }
}

void ScenarioWriter::expect() {
    std::string names;
    for (const StateId leaf : last_.leaves) {
        const std::string& name = program_->nameOf(leaf);
        names += name.find_first_of(" \t\r\n#'\"") == std::string::npos ? ' ' + name : ""; // Else it cannot be spelt.
    }
    text_ += names.empty() ? "" : "expect" + names + '\n';
    ++expectations_;
}

} // namespace tickfsm::sim
