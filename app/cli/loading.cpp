#include "app/cli/loading.hpp"

#include "core/base/files.hpp"
#include "core/compile/compile.hpp"
#include "core/diagrams/import.hpp"

#include <fmt/core.h>

namespace tickfsm::cli {

Exit statusOf(const Diagnostics& problems) {
    if (problems.empty()) {
        return Exit::Success;
    }
    return problems.anyUnsupported() ? Exit::Unsupported : Exit::Unusable;
}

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

tl::expected<model::Chart, Exit> loadChart(const std::filesystem::path& file) {
    const Result<diagrams::Imported> read = diagrams::readChartFile(file);
    if (!read) {
        return tl::make_unexpected(report(file, read.error()));
    }
    if (!read->warnings.empty()) {
        report(file, read->warnings);
    }
    return read->chart;
}

tl::expected<compiler::Program, Exit> loadProgram(const std::filesystem::path& file, bool stubs) {
    return loadChart(file).and_then([&](const model::Chart& chart) {
        auto program = compiler::compile(std::make_shared<const model::Structure>(chart),
                                         stubs ? compiler::Unsupported::Stub : compiler::Unsupported::Refuse);
        if (program && !program->warnings.empty()) {
            report(file, program->warnings);
        }
        return std::move(program).map_error([&](const Diagnostics& problems) { return report(file, problems); });
    });
}

} // namespace tickfsm::cli
