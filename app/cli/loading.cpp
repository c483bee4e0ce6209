#include "app/cli/loading.hpp"

#include "core/base/files.hpp"
#include "core/compile/compile.hpp"
#include "core/diagrams/import.hpp"

#include <fmt/core.h>

namespace tickfsm::cli {
namespace {

Exit statusOf(const Diagnostics& errors) {
    return errors.anyUnsupported() ? Exit::Unsupported : Exit::Unusable;
}

} // namespace

Exit report(const std::filesystem::path& file, const Diagnostic& problem, Exit status) {
    fmt::print(stderr, "{}\n", describe(toUtf8(file), problem));
    return status;
}

Exit report(const std::filesystem::path& file, const Diagnostics& problems) {
    fmt::print(stderr, "{}\n", describe(toUtf8(file), problems));
    return statusOf(problems);
}

bool isTheDiagram(const std::filesystem::path& output, const std::filesystem::path& chart) {
    const diagrams::ChartPath named(chart);
    std::error_code ignored;
    const bool isSame = named.source && std::filesystem::equivalent(output, named.file, ignored);
    if (isSame) {
        report(output, {"this is the diagram that is being read, which is never replaced: choose another name"});
    }
    return isSame;
}

void printProblems(const std::filesystem::path& file, const model::Structure* /*structure*/,
                   const Diagnostics& problems) {
    if (!problems.empty()) {
        report(file, problems);
    }
}

tl::expected<model::Chart, Exit> loadChart(const std::filesystem::path& file, const OnProblems& tell) {
    const Result<diagrams::Imported> read = diagrams::readChartFile(file);
    if (!read) {
        Diagnostics problems;
        problems.add(read.error());
        tell(file, nullptr, problems);
        return tl::make_unexpected(Exit::Unusable);
    }
    tell(file, nullptr, read->warnings);
    return read->chart;
}

tl::expected<compiler::Program, Exit> loadProgram(const std::filesystem::path& file, bool stubs,
                                                  const OnProblems& tell) {
    return loadChart(file, tell).and_then([&](const model::Chart& chart) {
        const auto structure = std::make_shared<const model::Structure>(chart);
        auto program =
            compiler::compile(structure, stubs ? compiler::Unsupported::Stub : compiler::Unsupported::Refuse);
        tell(file, structure.get(), program ? program->warnings : program.error());
        return std::move(program).map_error(statusOf);
    });
}

} // namespace tickfsm::cli
