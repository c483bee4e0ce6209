// Exported headers of random charts, built with each compiler, must do what the interpreter does.
#include "core/base/text.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/delegate_stub.hpp"
#include "core/sim/interpreter.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

namespace tickfsm::test {
namespace {

constexpr int inputsEach = 40;

// The host's answers, and the text of a trace, are worked out the same way on both sides.
constexpr std::string_view driver = R"(
#include <cstdio>
#include <initializer_list>
#include <utility>

inline void show(bool value) { std::printf(" %s", value ? "true" : "false"); }
inline void show(int value) { std::printf(" %g", static_cast<double>(value)); }
inline void show(double value) { std::printf(" %g", value); }
inline void show(const char* value) { std::printf(" '%s'", value); }

template <class Machine, unsigned states, bool redirects, bool refuses>
struct Host {
    using State = typename Machine::State;
    unsigned asked = 0;

    auto switchState(State from, State leaf) {
        std::printf("ask %s %s\n", Machine::name(from), Machine::name(leaf));
        const unsigned roll = refuses ? ++asked * 2654435761U >> 16 : 1;
        if constexpr (redirects) {
            return roll % 3 != 0 ? leaf : static_cast<State>(roll / 3 % states);
        } else {
            return roll % 3 != 0;
        }
    }
    void onDecision(const typename Machine::Decision& decision) {
        std::printf("decided %s %s %s %d %d\n", Machine::name(decision.from), Machine::name(decision.proposed),
                    Machine::name(decision.to), static_cast<int>(decision.verdict) + 1, decision.byHost ? 1 : 0);
    }
    template <class... Arguments>
    void called(const char* name, Arguments... arguments) {
        std::printf("call %s", name);
        (show(arguments), ...);
        std::printf("\n");
    }
};

template <class Machine, class Delegate>
void play(std::initializer_list<std::pair<int, int>> inputs) {
    Machine machine;
    Delegate host;
    for (const auto& input : inputs) {
        typename Machine::Status status{};
        switch (input.first) {
        case 0: status = machine.start(host); break;
        case 1: status = machine.updateFSM(host); break;
        case 2: status = machine.advance(host, std::chrono::milliseconds(1)); break;
        case 3: status = machine.send(host, static_cast<typename Machine::Event>(input.second - 1)); break;
        default: status = machine.force(host, static_cast<typename Machine::State>(input.second));
        }
        std::printf("status %d in %s done %d\n", static_cast<int>(status), Machine::name(machine.state()), machine.done() ? 1 : 0);
    }
}
)";

std::string describeCall(const compiler::Call& call) {
    std::string line = "call " + call.name;
    for (const expr::Literal& argument : call.literals) {
        const auto* text = std::get_if<std::string>(&argument.value);
        const auto* number = std::get_if<double>(&argument.value);
        line += text != nullptr ? " '" + *text + '\'' : "";
        line += number != nullptr ? fmt::format(" {:g}", *number) : "";
        line += text == nullptr && number == nullptr ? ' ' + argument.written : "";
    }
    return line + '\n';
}

/// One random chart with its inputs: the C++ that plays them, and what that has to print.
class Case {
public:
    explicit Case(std::uint32_t seed)
        : seed_(seed), dice_(seed), program_(programOf(randomChart(dice_))), redirects_(seed % 3 != 0),
          refuses_(seed % 4 != 0) {
        sim::Interpreter interpreter(program_);
        for (int step = 0; step < inputsEach; ++step) {
            const sim::Input input = step == 0 ? sim::Input{} : randomInput(dice_, program_);
            inputs_ += fmt::format("{{{}, {}}}, ", static_cast<int>(input.kind), static_cast<int>(input.subject));
            questions_.clear();
            sim::Record record;
            interpreter.apply(input, [this](StateId from, StateId leaf) { return answer(from, leaf); }, &record);
            describeRecord(record);
            if (record.fault == sim::Fault::Loop) {
                break; // Each loop is 10,000 lines.
            }
        }
    }

    [[nodiscard]] const std::string& expected() const { return expected_; }

    /// Writes the header and the stub, and returns the code that uses them.
    [[nodiscard]] std::string write(const Workspace& work) const {
        const codegen::Options options{.chartFile = "random.scxml", .nameSpace = fmt::format("seed{}", seed_)};
        const codegen::Names names(program_, options.chartStem());
        const std::string header = options.nameSpace + ".hpp";
        work.write(header, codegen::generateHeader(program_, options));
        work.write("stub_" + header, codegen::generateDelegateStub(program_, options, header));

        std::set<std::string> members;
        for (const compiler::Call& call : program_.calls) {
            members.insert(fmt::format("template <class... A> void {}(A... a) {{ called({}, a...); }}\n",
                                       names.call(call), codegen::stringLiteral(call.name)));
        }
        return fmt::format("#include \"stub_{0}.hpp\"\n"
                           "struct Host_{0} : Host<{0}::{1}, {2}, {3}, {7}> {{\n{4}}};\n"
                           "void play_{0}() {{ play<{0}::{1}, Host_{0}>({{{5}}}); }}\n"
                           "template void play<{0}::{1}, {0}::{6}>(std::initializer_list<std::pair<int, int>>);\n",
                           options.nameSpace, names.machine(), program_.states.size(), redirects_, join(members, ""),
                           inputs_, names.delegate(), refuses_);
    }

private:
    sim::Answer answer(StateId from, StateId leaf) {
        questions_.push_back(fmt::format("ask {} {}\n", program_.nameOf(from), program_.nameOf(leaf)));
        const std::uint32_t roll = refuses_ ? ++asked_ * 2654435761U >> 16U : 1;
        if (!redirects_) {
            return roll % 3 != 0;
        }
        return roll % 3 != 0 ? leaf : static_cast<StateId>(roll / 3 % program_.states.size());
    }

    void describeRecord(const sim::Record& record) {
        std::size_t call = 0;
        const auto callsUpTo = [&](std::size_t end) {
            for (; call < end; ++call) {
                expected_ += describeCall(program_.calls[record.calls[call].call]);
            }
        };
        auto question = questions_.begin();
        int status = 0;
        for (const sim::Outcome& outcome : record.outcomes) {
            callsUpTo(outcome.firstCall);
            if (outcome.verdict != Verdict::Unchanged) {
                expected_ += outcome.asked != none ? *question++ : "";
                expected_ += fmt::format("decided {} {} {} {} {:d}\n", program_.nameOf(outcome.from),
                                         program_.nameOf(outcome.proposed), program_.nameOf(outcome.to),
                                         static_cast<int>(outcome.verdict), outcome.by == sim::Decider::Host);
                status = outcome.verdict == Verdict::Reject ? 1 : status;
            }
        }
        callsUpTo(record.calls.size());
        expected_ += fmt::format("status {} in {} done {:d}\n", record.fault == sim::Fault::Loop ? 2 : status,
                                 program_.nameOf(record.leaves.front()), record.done);
    }

    std::uint32_t seed_;
    Dice dice_;
    compiler::Program program_;
    bool redirects_;
    /// A host that never does lets endless loops happen.
    bool refuses_;
    std::uint32_t asked_ = 0;
    std::vector<std::string> questions_;
    std::string inputs_;
    std::string expected_;
};

void expectSameTraces(std::string_view compiler) {
    const char* wanted = std::getenv("TICKFSM_RANDOM_CHARTS");
    const std::uint32_t charts = parseNumber<std::uint32_t>(wanted != nullptr ? wanted : "").value_or(60);
    const Workspace work;
    std::string code = "#include <chrono>\n" + std::string(driver);
    std::string calls;
    std::string expected;
    for (std::uint32_t seed = 0; seed < charts; ++seed) {
        const Case each(seed);
        code += each.write(work);
        calls += fmt::format("std::puts(\"seed {0}\"); play_seed{0}();\n", seed);
        expected += fmt::format("seed {}\n", seed) + each.expected();
    }
    for (const char* reached : {" 1 1\n", " 2 0\n", " 2 1\n", " 3 0\n", " 3 1\n", "status 1", "status 2", "done 1"}) {
        EXPECT_NE(expected.find(reached), std::string::npos) << "no chart comes to " << reached;
    }
    work.write("main.cpp", code + "int main() {\n" + calls + "}\n");
    work.write("expected", expected);
    const Workspace::Outcome outcome =
        work.run(fmt::format("{} -std=c++17 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fno-exceptions "
                             "-fno-rtti main.cpp && ./a.out >actual && "
                             "diff --show-function-line='^seed' -U 4 expected actual",
                             compiler));
    EXPECT_EQ(outcome.status, 0) << outcome.errors.substr(0, 3000) << outcome.out.substr(0, 3000);
}

TEST(ExportedHeaders, GiveTheInterpretersTracesWithGcc) {
    expectSameTraces("g++ -O1");
}

TEST(ExportedHeaders, GiveTheInterpretersTracesWithClang) {
    expectSameTraces("clang++ -O1");
}

TEST(ExportedHeaders, WhatTheGeneratorCannotWriteIsRefusedByName) {
    for (const auto& [inside, name] : std::vector<std::pair<std::string, std::string>>{
             {"<state id='B'/>", "a state with states in it"},
             {"<datamodel><data id='x'/></datamodel>", "<data>"},
             {"<transition event='e' cond='true'/>", "a condition"},
             {"<transition fsm:after='1s'/>", "a timer"},
             {"<transition event='e' fsm:weight='1'/>", "a weight"},
             {"<onentry><raise event='e'/></onentry>", "<raise>"},
             {"<onentry><log label='x'/></onentry>", "<log>"},
             {"<onentry><if cond='true'/></onentry>", "<if>"},
             {"<onentry><fsm:call name='f' args='1 + 1'/></onentry>", "not a literal"},
         }) {
        const Diagnostics problems = codegen::checkExportable(programOf(scxml("<state id='A'>" + inside + "</state>")));
        EXPECT_TRUE(problems.anyUnsupported());
        EXPECT_THAT(describe("c", problems), testing::HasSubstr(name));
    }
}

TEST(ExportedHeaders, AMissingMemberIsNamedByTheCompiler) {
    const Workspace work;
    work.write("m.hpp",
               codegen::generateHeader(programOf(contentsOf(inSource("tests/cases/figure_ai.scxml"))), {"m.scxml"}));
    work.write("main.cpp", "#include \"m.hpp\"\nint main() { FigureAI::AcceptAll host; FigureAI().updateFSM(host); }");
    EXPECT_THAT(work.run("g++ -std=c++17 -fsyntax-only main.cpp").errors,
                testing::ContainsRegex("no member named.*makeFigureStandUp"));
}

TEST(ExportedHeaders, NamesKeepTheirSpellingWhereTheyCanAndNeverCollide) {
    EXPECT_THAT(codegen::identifiersFor({"a-b", "a_b", "a.b", "class", "class_", "NULL", "9", "é", "_X"}),
                testing::ElementsAre("a_b_", "a_b", "a_b_2", "class_2", "class_", "NULL_", "n9", "u00E9", "X"));
    EXPECT_THAT(codegen::generateHeader(programOf(scxml("<state/>")), {"my door.v2.scxml"}),
                testing::HasSubstr("class my_door_v2 {"));
}

} // namespace
} // namespace tickfsm::test
