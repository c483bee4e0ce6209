#include "tests/generated/harness.hpp"

#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/declarations.hpp"
#include "core/codegen/delegate_stub.hpp"
#include "core/sim/scenario.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/recordings.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>

#include <cmath>

namespace tickfsm::test {
namespace {

using compiler::Program;

/// More would take a compiler too much memory.
constexpr std::size_t trialsPerProgram = 25;

/// {0} is the namespace and {1} the class. driver.hpp says what the members are for.
constexpr std::string_view glue = R"(
#include "stub_{0}.hpp"
struct Chart_{0} {{
    using Machine = {0}::{1};
    static constexpr unsigned states = {2}, events = {3};
    static constexpr bool redirects = {4};
    struct Delegate : driver::Host<Chart_{0}> {{
{5}    }};
    template <class Values, class Visit>
    static void forEachVariable([[maybe_unused]] Values& values, [[maybe_unused]] const Visit& visit) {{
{6}    }}
    static Machine::Status send(Machine& machine, Delegate& host, Machine::Event event) {{
{7}    }}
{8}}};
)";

constexpr std::string_view crowdGlue = R"(
    using Crowd = {0}::{1}Crowd;
    struct CrowdDelegate : Delegate {{
        auto switchState(std::size_t i, State from, State to) {{ Log::inHand = i; return Delegate::switchState(from, to); }}
        void onDecision(std::size_t i, const Machine::Decision& decision) {{ Log::inHand = i; Delegate::onDecision(decision); }}
        template <class... A> void onLog(std::size_t i, A... a) {{ Log::inHand = i; Delegate::onLog(a...); }}
{2}    }};
)";

std::string sending(const codegen::Names& names) {
    std::string text = "Machine::Fields fields;\n";
    for (const std::string& field : names.fields) {
        text += fmt::format("driver::assign(fields.{}, driver::nextNumber());\n", field);
    }
    return names.fields.empty() ? "return machine.send(host, event);\n"
                                : text + "return machine.send(host, event, fields);\n";
}

/// Writes the header and its stub, and returns the code that joins them to the driver.
std::string exported(const Trial& trial, const std::string& space, const Workspace& work) {
    const Program& program = trial.program();
    const codegen::Options options{.chartFile = "chart.scxml", .nameSpace = space, .withCrowd = trial.withCrowd};
    const codegen::Names names(program, options);
    work.write(space + ".hpp", codegen::generateHeader(program, options));
    work.write("stub_" + space + ".hpp", codegen::generateDelegateStub(program, options, space + ".hpp"));

    std::string members;
    std::string crowdMembers;
    for (const auto& [name, member] : names.members) {
        const std::uint32_t id = program.symbols.variableNames.find(name);
        if (id != none && program.symbols.variables[id].isQuery) {
            const expr::Type type = program.symbols.variables[id].type;
            members += fmt::format("auto {}() {{ return Log::query<{}>({}); }}\n", member,
                                   type == expr::Type::String ? "Machine::String" : expr::typeName(type), id);
        } else {
            members += fmt::format("template <class... A> void {}(A... a) {{ Log::line(\"call\", {}, a...); }}\n",
                                   member, codegen::stringLiteral(name));
        }
        crowdMembers += fmt::format("template <class... A> auto {0}(std::size_t i, A... a) {{ Log::inHand = i; return "
                                    "Delegate::{0}(a...); }}\n",
                                    member);
    }
    std::string visits;
    for (const std::uint32_t id : codegen::storedVariables(program)) {
        visits += fmt::format("visit({}, values.{});\n", id, names.variables[id]);
    }
    std::string code = fmt::format(glue, space, names.machine, program.states.size(), names.events.size(),
                                   trial.redirects(), members, visits, sending(names),
                                   trial.withCrowd ? fmt::format(crowdGlue, space, names.machine, crowdMembers) : "");
    // Building the stub's machine too takes as long again, so only the first of each program does.
    if (space.ends_with("_0")) {
        code += fmt::format("void useStub({0}::{1}& machine, {0}::{1}Delegate& stub) {{ machine.start(stub); "
                            "machine.updateFSM(stub); }}\n",
                            space, names.machine);
        code += trial.withCrowd ? fmt::format("void useStub({0}::{1}Crowd& crowd, {0}::{1}CrowdDelegate& stub) {{ "
                                              "crowd.start(stub); crowd.updateFSM(stub); }}\n",
                                              space, names.machine)
                                : "";
    }
    return code;
}

std::string differencesOfSome(std::span<const Trial> trials, const Toolchain& toolchain) {
    const Workspace work;
    std::string code = toolchain.prelude + "\n#include \"tests/generated/crowd_driver.hpp\"\n";
    code += std::ranges::any_of(trials, &Trial::withRecording) ? "#include \"tests/generated/live_driver.hpp\"\n" : "";
    std::string calls;
    std::string script;
    std::string expected;
    for (const Trial& trial : trials) {
        const std::string space = fmt::format("chart_{}", &trial - trials.data());
        code += exported(trial, space, work);
        const std::string title = fmt::format("chart {} is {}", space, trial.name());
        calls += fmt::format("std::puts({});\ndriver::play<Chart_{}>();\n", codegen::stringLiteral(title), space);
        calls += trial.withCrowd ? fmt::format("driver::race<Chart_{}>();\n", space) : "";
        calls += trial.withRecording ? fmt::format("driver::record<Chart_{0}>(\"{0}.tickrec\");\n", space) : "";
        script += trial.script();
        expected += title + '\n' + trial.expected();
    }
    work.write("main.cpp", code + "int main() {\n" + calls + "}\n");
    work.write("script", script);
    work.write("expected", expected);
    const Workspace::Outcome outcome =
        work.run(fmt::format("{} -std=c++17 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fno-exceptions "
                             "-fno-rtti -I '{}' -I '{}/core/watch/include' main.cpp -o program && "
                             "{} ./program <script >actual && {{ [ '{}' = true ] || diff --show-function-line='^chart' "
                             "-U 6 expected actual; }}",
                             toolchain.compiler, SOURCE_DIR, SOURCE_DIR, toolchain.runner, toolchain.runner));
    if (const char* kept = std::getenv("TICKFSM_KEEP_FAILURES"); kept != nullptr && outcome.status != 0) {
        std::filesystem::copy(work / "", kept,
                              std::filesystem::copy_options::overwrite_existing |
                                  std::filesystem::copy_options::recursive);
    }
    for (const Trial& trial : outcome.status == 0 && toolchain.runner != "true" ? trials : std::span<const Trial>{}) {
        const std::string flaw =
            trial.withRecording
                ? replayRecording(work.read(fmt::format("chart_{}.tickrec", &trial - trials.data()))).flaw
                : "";
        if (!flaw.empty()) {
            return fmt::format("in the recording of {}, {}", trial.name(), flaw);
        }
    }
    constexpr std::size_t shown = 4000;
    return outcome.status == 0 ? ""
                               : fmt::format("from {} on:\n{}{}", trials.front().name(),
                                             outcome.errors.substr(0, shown), outcome.out.substr(0, shown));
}

} // namespace

Trial::Trial(std::string name, Program program, std::uint32_t seed, bool redirects)
    : name_(std::move(name)), program_(std::make_shared<const Program>(std::move(program))),
      interpreter_(*program_, seed), redirects_(redirects),
      script_(fmt::format("{} {}", seed, program_->initialValues.size())) {
    for (const expr::Value value : program_->initialValues) {
        script_ += fmt::format(" {}", value);
    }
    script_ += '\n';
}

Trial Trial::ofScenario(std::string name, const std::string& chart, std::string_view scenario) {
    Program program = programOf(chart);
    const sim::Scenario parsed = sim::parseScenario(scenario, program).value();
    std::vector<std::pair<sim::Input, std::vector<sim::Answer>>> steps;
    // A scenario ends at a fault, which some are written to do.
    std::ignore = sim::play(program, parsed, [&](const sim::Record& record, std::string_view) {
        steps.emplace_back(record.input, sim::answersIn(record));
    });
    Trial trial(std::move(name), std::move(program), parsed.seed, true);
    for (const auto& step : steps) {
        std::size_t asked = 0;
        trial.give(step.first,
                   [&](StateId, StateId) { return asked < step.second.size() ? step.second[asked++] : true; });
    }
    return trial;
}

sim::Fault Trial::give(const sim::Input& input, const sim::Host& host) {
    script_ += fmt::format("{} {} {}", static_cast<int>(input.kind), static_cast<int>(input.subject), input.dt.count());
    std::vector<expr::Value> values = input.values;
    values.resize(input.kind == sim::Input::Kind::Send ? program_->symbols.fields.size() : values.size());
    for (const expr::Value value : values) {
        script_ += fmt::format(" {}", value);
    }
    const sim::Host noting = [&](StateId from, StateId leaf) {
        const sim::Answer answer = host(from, leaf);
        const StateId* state = std::get_if<StateId>(&answer);
        if (state != nullptr) {
            script_ += fmt::format(" {}", *state);
        } else {
            script_ += std::get<bool>(answer) ? " -1" : " -2";
        }
        return answer;
    };
    sim::Record record;
    interpreter_.apply(input, noting, &record);
    script_ += '\n';
    describeSteps(record);
    describeMachine(record);
    return record.fault;
}

std::string Trial::valueText(expr::Value value, expr::Type type) const {
    if (type == expr::Type::String) {
        return program_->symbols.print(value, type, false) + ' ';
    }
    return std::isnan(value) ? "nan " : fmt::format("{:.17g} ", value);
}

void Trial::describeSteps(const sim::Record& record) {
    std::size_t next = 0;
    const auto callsUpTo = [&](std::size_t end) {
        for (; next < end; ++next) {
            const compiler::Call& call = program_->calls[record.calls[next].call];
            expected_ += fmt::format("{} {} ", call.isLog ? "log" : "call", call.name);
            for (std::size_t index = 0; index < call.arguments.size(); ++index) {
                expected_ += valueText(record.arguments[record.calls[next].firstArgument + index],
                                       program_->code[call.arguments[index]].type);
            }
            expected_ += '\n';
        }
    };
    int status = 0;
    for (const sim::Outcome& outcome : record.outcomes) {
        callsUpTo(outcome.firstCall);
        if (outcome.asked != none) {
            expected_ += fmt::format("ask {} {} \n", program_->nameOf(outcome.from), program_->nameOf(outcome.asked));
        }
        if (outcome.verdict != Verdict::Unchanged) {
            expected_ += fmt::format("decided {} {} {} {} {:d} \n", program_->nameOf(outcome.from),
                                     program_->nameOf(outcome.proposed), program_->nameOf(outcome.to),
                                     static_cast<int>(outcome.verdict) - 1, outcome.by == sim::Decider::Host);
        }
        status = outcome.verdict == Verdict::Reject ? 1 : status;
    }
    callsUpTo(record.calls.size());
    expected_ +=
        fmt::format("status {} \n", record.fault != sim::Fault::None ? 1 + static_cast<int>(record.fault) : status);
}

void Trial::describeMachine(const sim::Record& record) {
    for (StateId state = 0; state < program_->states.size(); ++state) {
        expected_ += interpreter_.isActive(state) ? program_->nameOf(state) + ' ' : "";
    }
    for (const std::uint32_t id : codegen::storedVariables(*program_)) {
        expected_ += valueText(record.values[id], program_->symbols.variables[id].type);
    }
    const Duration stop = record.done ? Duration::max() : interpreter_.nextStop();
    const Duration::rep left = stop == Duration::max() ? -1 : std::max(stop - record.now, Duration{}).count();
    expected_ += fmt::format("in {} done {:d} next {}\n", program_->nameOf(record.leaves.front()), record.done,
                             valueText(static_cast<double>(left), expr::Type::Double));
}

std::string differences(const std::vector<Trial>& trials, const Toolchain& toolchain) {
    for (std::span<const Trial> rest = trials; !rest.empty();) {
        const std::span<const Trial> some = rest.first(std::min(rest.size(), trialsPerProgram));
        if (std::string found = differencesOfSome(some, toolchain); !found.empty()) {
            return found;
        }
        rest = rest.subspan(some.size());
    }
    return {};
}

} // namespace tickfsm::test
