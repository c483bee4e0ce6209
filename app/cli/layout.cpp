#include "app/cli/loading.hpp"
#include "core/base/files.hpp"
#include "core/layout/tidy.hpp"

namespace tickfsm::cli {
namespace {

bool holdsOtherWork(const std::filesystem::path& file, const model::Structure& chart) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        return false;
    }
    const Result<model::Chart> there = readFile(file).and_then(model::Chart::parse);
    return !there || !model::differOnlyInLooks(chart.chart(), there->following(chart.chart()));
}

} // namespace

Exit layOutChart(const LayoutOptions& options) {
    if (options.output.extension() != ".scxml") {
        return report(options.output, {"the name must end in .scxml"});
    }
    if (isTheDiagram(options.output, options.chart)) {
        return Exit::Unusable;
    }
    const auto chart = loadChart(options.chart);
    if (!chart) {
        return chart.error();
    }
    const model::Structure structure(*chart);
    if (!options.force && holdsOtherWork(options.output, structure)) {
        return report(
            options.output,
            {"this file differs from the chart in more than its layout: choose another name, or add --force"});
    }
    const Result<void> written =
        model::place(*chart, *layout::tidy(structure, {layout::wholeChart(structure)}))
            .bytesThatOpen()
            .and_then([&](const std::string& bytes) { return writeFile(options.output, bytes); });
    return written ? Exit::Success : report(options.output, written.error());
}

} // namespace tickfsm::cli
