#include "core/codegen/export.hpp"
#include "app/cli/loading.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/export.hpp"

#include <fmt/core.h>

namespace tickfsm::cli {
namespace {

Exit write(const ExportOptions& options, const Result<std::string>& text) {
    if (text && !options.force && codegen::wouldReplaceOthersWork(options.output, *text) &&
        !diagrams::isExportedDiagram(options.output)) {
        return report(options.output, {"TickFSM did not generate this file: choose another name, or add --force"});
    }
    const Result<void> written =
        text.and_then([&](const std::string& bytes) { return codegen::writeIfChanged(options.output, bytes); });
    return written ? Exit::Success : report(options.output, written.error());
}

Exit exportHeader(const ExportOptions& options) {
    if (const Result<void> usable = codegen::checkNamespace(options.nameSpace); !usable) {
        return report("tickfsm-cli", usable.error());
    }
    if (std::filesystem::weakly_canonical(std::filesystem::absolute(options.output)) ==
        std::filesystem::weakly_canonical(std::filesystem::current_path() / options.delegateStub)) {
        return report(options.output, {"the header and the stub need a file each: give the stub another name"});
    }
    const auto program = loadProgram(options.chart, options.stubs);
    if (!program) {
        return program.error();
    }
    const codegen::Options header{
        .chartFile = toUtf8(options.chart.filename()), .nameSpace = options.nameSpace, .withCrowd = options.crowd};
    const Exit status = write(options, codegen::generateHeader(*program, header));
    if (status != Exit::Success || options.delegateStub.empty()) {
        return status;
    }
    const Result<bool> written = codegen::writeDelegateStub(*program, header, options.delegateStub, options.output);
    if (!written) {
        return report(options.delegateStub, written.error());
    }
    if (!*written) {
        fmt::print(stderr, "{}: note: it exists, and is left as it is\n", printable(toUtf8(options.delegateStub)));
    }
    return Exit::Success;
}

} // namespace

Exit exportChart(const ExportOptions& options) {
    if (isTheDiagram(options.output, options.chart)) {
        return Exit::Unusable;
    }
    if (codegen::isHeaderName(options.output)) {
        return exportHeader(options);
    }
    const std::optional<diagrams::Language> language = diagrams::languageFor(options.output);
    if (!language && options.output.extension() != ".scxml") {
        return report(options.output, {"the name must end in .hpp, .h, .scxml, .puml, .mmd or .dot"});
    }
    if (!options.nameSpace.empty() || !options.delegateStub.empty() || options.crowd) {
        return report(options.output, {"--namespace, --crowd and --delegate-stub go with a .hpp or .h"});
    }
    const auto chart = loadChart(options.chart);
    if (!chart) {
        return chart.error();
    }
    return write(options,
                 language ? diagrams::exportDiagram(model::Structure(*chart), *language) : chart->bytesThatOpen());
}

} // namespace tickfsm::cli
