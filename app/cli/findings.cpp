#include "app/cli/findings.hpp"

#include "app/cli/loading.hpp"
#include "app/cli/terminal.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

namespace tickfsm::cli {
namespace {

Json jsonOf(const std::filesystem::path& file, std::string_view code, const Diagnostic& problem,
            const model::Structure* structure, StateId state) {
    Json finding{{"severity", problem.kind == Diagnostic::Kind::Warning ? "warning" : "error"},
                 {"code", code},
                 {"message", problem.message},
                 {"line", problem.position.line},
                 {"column", problem.position.column},
                 {"file", toUtf8(file)}};
    if (state != none) {
        finding["state"] = structure->nameOf(state);
    }
    return finding;
}

void printWitness(const analysis::Witness& witness) {
    constexpr std::size_t mostLines = 40;
    fmt::print(stderr, "  {}, of {} apart from seed and set:\n",
               witness.isShortest ? "A shortest scenario" : "A scenario", countOf(witness.length, "input"));
    std::string_view rest = witness.text;
    for (std::size_t line = 0; !rest.empty() && line < mostLines; ++line) {
        fmt::print(stderr, "    {}\n", printable(takeLine(rest)));
    }
    if (!rest.empty()) {
        fmt::print(stderr, "    # --format json has the rest.\n");
    }
}

} // namespace

void FindingsReport::add(const std::filesystem::path& file, const model::Structure* structure,
                         const Diagnostics& problems) {
    unlisted_ += problems.count() - problems.listed().size();
    if (!isJson_ && !problems.empty()) {
        report(file, problems);
    }
    for (const Diagnostic& problem : problems.listed()) {
        constexpr std::array codes{"invalid", "unsupported", "left-out"};
        if (structure == nullptr) {
            findings_.push_back(jsonOf(file, "unreadable", problem, nullptr, none));
            continue;
        }
        const TransitionId transition = structure->transitionOf(problem.subject);
        findings_.push_back(jsonOf(file, codes.at(static_cast<std::size_t>(problem.kind)), problem, structure,
                                   transition != none ? structure->transitions()[transition].source
                                                      : structure->stateOf(problem.subject)));
    }
}

void FindingsReport::add(const std::filesystem::path& file, const model::Structure& structure,
                         const analysis::Findings& findings) {
    const std::vector<Position> positions = findings.positionsIn(structure.chart());
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const analysis::Finding& finding = findings.listed()[index];
        const Diagnostic problem{finding.message, positions[index],
                                 finding.isError ? Diagnostic::Kind::Mistake : Diagnostic::Kind::Warning};
        Json& json = findings_.emplace_back(jsonOf(file, finding.code, problem, &structure, finding.state));
        if (finding.fix) {
            json["fix"] = finding.fix->name;
        }
        if (!isJson_) {
            fmt::print(stderr, "{} [{}]\n", describe(toUtf8(file), problem), finding.code);
        }
        if (finding.witness && !finding.witness->text.empty()) {
            json["scenario"] = finding.witness->text;
            json["shortest"] = finding.witness->isShortest;
            isJson_ ? void() : printWitness(*finding.witness);
        }
    }
    const std::size_t unlisted = findings.count() - positions.size();
    unlisted_ += unlisted;
    if (!isJson_ && unlisted > 0) {
        fmt::print(stderr, "{}: and {} more\n", printable(toUtf8(file)), unlisted);
    }
}

void FindingsReport::say(std::string_view line) const {
    print(isJson_ ? "" : printable(line) + '\n');
}

void FindingsReport::finish(const Json& more) const {
    if (isJson_) {
        Json all{{"findings", findings_}, {"unlisted", unlisted_}};
        all.update(more);
        print(all.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
    }
}

} // namespace tickfsm::cli
