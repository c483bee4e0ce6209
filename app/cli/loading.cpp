#include "app/cli/loading.hpp"

#include "core/base/files.hpp"
#include "core/compile/compile.hpp"

#include <fmt/core.h>

namespace tickfsm::cli {

Exit report(const std::filesystem::path& file, const Diagnostic& problem, Exit status) {
    fmt::print(stderr, "{}\n", describe(toUtf8(file), problem));
    return status;
}

Exit report(const std::filesystem::path& file, const Diagnostics& problems) {
    fmt::print(stderr, "{}\n", describe(toUtf8(file), problems));
    return problems.anyUnsupported() ? Exit::Unsupported : Exit::Unusable;
}

tl::expected<model::Chart, Exit> loadChart(const std::filesystem::path& file) {
    return readFile(file).and_then(model::Chart::parse).map_error([&](const Diagnostic& problem) {
        return report(file, problem);
    });
}

tl::expected<compiler::Program, Exit> loadProgram(const std::filesystem::path& file) {
    return loadChart(file).and_then([&](const model::Chart& chart) {
        return compiler::compile(std::make_shared<const model::Structure>(chart))
            .map_error([&](const Diagnostics& problems) { return report(file, problems); });
    });
}

} // namespace tickfsm::cli
