#include "app/cli/findings.hpp"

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

/// Of loading a chart.
Json jsonOf(const std::filesystem::path& file, const model::Structure* structure, const Diagnostic& problem) {
    constexpr std::array codes{"invalid", "unsupported", "left-out"};
    const std::string_view code = codes.at(static_cast<std::size_t>(problem.kind));
    if (structure == nullptr) {
        return jsonOf(file, problem.kind == Diagnostic::Kind::Warning ? code : "unreadable", problem, nullptr, none);
    }
    const TransitionId transition = structure->transitionOf(problem.subject);
    return jsonOf(file, code, problem, structure,
                  transition != none ? structure->transitions()[transition].source
                                     : structure->stateOf(problem.subject));
}

Json jsonOf(const std::filesystem::path& file, const model::Structure& structure, const Diagnostic& problem,
            const analysis::Finding& finding) {
    Json json = jsonOf(file, finding.code, problem, &structure, finding.state);
    if (finding.fix) {
        json["fix"] = finding.fix->name;
    }
    if (finding.witness && !finding.witness->text.empty()) {
        json["scenario"] = finding.witness->text;
        json["shortest"] = finding.witness->isShortest;
    }
    return json;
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

void printFinding(const std::filesystem::path& file, const Diagnostic& problem, const analysis::Finding& finding) {
    fmt::print(stderr, "{} [{}]\n", describe(toUtf8(file), problem), finding.code);
    if (finding.witness && !finding.witness->text.empty()) {
        printWitness(*finding.witness);
    }
}

} // namespace

OnProblems FindingsReport::listener() {
    return [this](const std::filesystem::path& file, const model::Structure* structure, const Diagnostics& problems) {
        count_ += problems.count();
        if (!isJson_) {
            printProblems(file, structure, problems);
            return;
        }
        for (const Diagnostic& problem : problems.listed()) {
            findings_.push_back(jsonOf(file, structure, problem));
        }
    };
}

void FindingsReport::add(const std::filesystem::path& file, const model::Structure& structure,
                         const analysis::Findings& findings) {
    count_ += findings.count();
    const std::vector<Position> positions = findings.positionsIn(structure.chart());
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const analysis::Finding& finding = findings.listed()[index];
        const Diagnostic problem{finding.message, positions[index],
                                 finding.isError ? Diagnostic::Kind::Mistake : Diagnostic::Kind::Warning};
        if (isJson_) {
            findings_.push_back(jsonOf(file, structure, problem, finding));
        } else {
            printFinding(file, problem, finding);
        }
    }
    if (const std::size_t unlisted = findings.count() - positions.size(); !isJson_ && unlisted > 0) {
        fmt::print(stderr, "{}: and {} more\n", printable(toUtf8(file)), unlisted);
    }
}

void FindingsReport::say(std::string_view line) const {
    print(isJson_ ? "" : printable(line) + '\n');
}

void FindingsReport::finish(const Json& more) const {
    if (isJson_) {
        Json all{{"findings", findings_}, {"unlisted", count_ - findings_.size()}};
        all.update(more);
        print(all.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
    }
}

} // namespace tickfsm::cli
