#include "core/sim/testing.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/sim/wording.hpp"
#include "core/xml/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::sim {
namespace {

namespace fs = std::filesystem;

struct Stopped : std::exception {};

/// A history is never entered, and its default never selected, so neither counts.
Coverage::Part partOf(const std::vector<bool>& isCovered, const auto& counts) {
    Coverage::Part part;
    for (std::uint32_t id = 0; id < isCovered.size(); ++id) {
        part.total += counts(id) ? 1U : 0U;
        if (counts(id) && !isCovered[id]) {
            part.missed.push_back(id);
        }
    }
    return part;
}

Diagnostics remarksOn(const compiler::Program& program, const Scenario& scenario) {
    Diagnostics remarks;
    for (const auto& [command, position] : scenario.lines) {
        const auto* give = std::get_if<Scenario::Give>(&command);
        if (give != nullptr && give->input.kind == Input::Kind::Send && give->input.subject == none) {
            remarks.add({remarks.full() ? "" : describeUnknownEvent(program, give->eventName), position,
                         Diagnostic::Kind::Warning});
        }
    }
    return remarks;
}

TestResult runTest(const compiler::Program& program, const fs::path& file, const OnRecord& onRecord) {
    TestResult result{.file = file, .isUnusable = true};
    const Result<std::string> text = readFile(file);
    if (!text) {
        result.problems.add(text.error());
    } else if (const auto scenario = parseScenario(*text, program); !scenario) {
        result.problems = scenario.error();
    } else {
        result.isUnusable = false;
        result.remarks = remarksOn(program, *scenario);
        play(program, *scenario, onRecord).map_error([&](const Diagnostic& problem) { result.problems.add(problem); });
    }
    return result;
}

/// A file's name, or a word from it, may have bytes that are not text.
std::string inXml(std::string_view text) {
    std::string escaped;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view before = rest;
        const char32_t code = takeCharacter(rest);
        const bool isCharacter = code != 0xFFFE && code != 0xFFFF;
        const std::string character =
            isCharacter ? xml::escapeValue(printable(before.substr(0, before.size() - rest.size())), '"') : "?";
        escaped += isAscii(character.front()) || xml::parse("<a>" + character + "</a>") ? character : "?";
    }
    return escaped;
}

} // namespace

std::vector<fs::path> scenariosOf(const fs::path& chart) {
    const std::string start = toUtf8(chart.stem()) + '.';
    std::vector<fs::path> found;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(chart.parent_path() / ".", ignored)) {
        if (entry.path().extension() == ".scenario" && toUtf8(entry.path().filename()).starts_with(start)) {
            found.push_back(chart.parent_path() / entry.path().filename());
        }
    }
    std::ranges::sort(found);
    return found;
}

TestReport runTests(const compiler::Program& program, const std::vector<fs::path>& scenarios,
                    const std::function<bool()>& goesOn) {
    std::vector<bool> states(program.states.size());
    std::vector<bool> transitions(program.transitions.size());
    std::vector<bool> rules(program.rules.size());
    const OnRecord cover = [&](const Record& record, std::string_view /*event*/) {
        for (const StateId state : record.entered) {
            states[state] = true;
        }
        for (const Outcome& outcome : record.outcomes) {
            transitions[outcome.transition] = true;
            if (outcome.rule != none) {
                rules[outcome.rule] = true;
            }
        }
        if (goesOn && !goesOn()) {
            throw Stopped();
        }
    };
    TestReport report;
    try {
        for (const fs::path& file : scenarios) {
            report.results.push_back(runTest(program, file, cover));
        }
    } catch (const Stopped&) {
        return report;
    }
    report.coverage = {
        partOf(states, [&](StateId id) { return !program.states[id].isHistory(); }),
        partOf(transitions,
               [&](TransitionId id) { return !program.state(program.transitions[id].source).isHistory(); }),
        partOf(rules, [](RuleId) { return true; })};
    return report;
}

std::string describeShare(std::string_view noun, const Coverage::Part& part) {
    const std::size_t covered = part.total - part.missed.size();
    return fmt::format("{} {}/{} ({}%)", noun, covered, part.total, part.total > 0 ? 100 * covered / part.total : 100);
}

std::string asJUnit(const TestReport& report, std::string_view suite) {
    std::string cases;
    std::size_t failures = 0;
    std::size_t errors = 0;
    for (const auto& [file, problems, isUnusable, remarks] : report.results) {
        const std::string name = toUtf8(file.filename());
        cases += fmt::format(R"(    <testcase classname="{}" name="{}")", inXml(suite), inXml(name));
        if (problems.empty()) {
            cases += "/>\n";
            continue;
        }
        ++(isUnusable ? errors : failures);
        cases += fmt::format(">\n      <{0} message=\"{1}\">{2}</{0}>\n    </testcase>\n",
                             isUnusable ? "error" : "failure", inXml(problems.listed().front().message),
                             replaceAll(inXml(describe(name, problems)), ">", "&gt;"));
    }
    const std::string counts =
        fmt::format(R"(tests="{}" failures="{}" errors="{}")", report.results.size(), failures, errors);
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"{1}\" "
                       "{0}>\n{2}  </testsuite>\n</testsuites>\n",
                       counts, inXml(suite), cases);
}

} // namespace tickfsm::sim
