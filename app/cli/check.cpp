#include "app/cli/loading.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/compile/compile.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tickfsm::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Checked {
    /// Null if the file is not a chart.
    std::shared_ptr<const model::Structure> structure;
    Diagnostics problems;
};

Checked check(const std::filesystem::path& file) {
    Checked checked;
    if (const Result<model::Chart> chart = readFile(file).and_then(model::Chart::parse); !chart) {
        checked.problems.add(chart.error());
    } else {
        checked.structure = std::make_shared<const model::Structure>(*chart);
        const auto program = compiler::compile(checked.structure);
        checked.problems = program ? program->warnings : program.error();
    }
    return checked;
}

Json findingOf(const std::filesystem::path& file, const Checked& checked, const Diagnostic& problem) {
    const char* code = problem.kind == Diagnostic::Kind::Unsupported ? "unsupported" : "invalid";
    Json finding{{"severity", "error"},
                 {"code", checked.structure ? code : "unreadable"},
                 {"message", problem.message},
                 {"line", problem.position.line},
                 {"column", problem.position.column},
                 {"file", toUtf8(file)}};
    if (const auto& structure = checked.structure) {
        const TransitionId transition = structure->transitionOf(problem.subject);
        const StateId state =
            transition != none ? structure->transitions()[transition].source : structure->stateOf(problem.subject);
        if (state != none) {
            finding["state"] = structure->nameOf(state);
        }
    }
    return finding;
}

} // namespace

Exit checkCharts(const CheckOptions& options) {
    Exit worst = Exit::Success;
    Json report{{"findings", Json::array()}};
    std::size_t unlisted = 0;
    for (const std::filesystem::path file : options.charts) {
        const Checked checked = check(file);
        worst = std::max(worst, statusOf(checked.problems));
        unlisted += checked.problems.count() - checked.problems.listed().size();
        if (options.format == "json") {
            for (const Diagnostic& problem : checked.problems.listed()) {
                report["findings"].push_back(findingOf(file, checked, problem));
            }
        } else if (checked.problems.empty()) {
            fmt::print("{}: no problems\n", printable(toUtf8(file)));
        } else {
            cli::report(file, checked.problems);
        }
    }
    if (options.format == "json") {
        report["unlisted"] = unlisted;
        fmt::print("{}\n", report.dump(-1, ' ', false, Json::error_handler_t::replace));
    }
    return worst;
}

} // namespace tickfsm::cli
