#include "app/cli/loading.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/renaming.hpp"
#include "core/model/declarations.hpp"
#include "core/model/edits.hpp"
#include "core/model/renaming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tickfsm::cli {
namespace {

using Names = std::vector<std::string_view>;

/// As `--kind` has it.
std::string_view wordFor(const model::Declaration& declaration) {
    return model::kindName(declaration.kind == model::NameKind::Query ? model::NameKind::Variable : declaration.kind);
}

std::map<std::string_view, Names> namesByKind(const model::Structure& structure) {
    std::map<std::string_view, Names> names;
    for (const model::State& state : structure.states()) {
        names["state"].push_back(state.name);
    }
    for (const model::Declaration& declaration : model::declarationsOf(structure.chart())) {
        names[wordFor(declaration)].push_back(declaration.name);
    }
    return names;
}

Result<std::string_view> kindOf(const RenameOptions& options, const std::map<std::string_view, Names>& names) {
    Names kinds;
    Names all;
    for (const auto& [kind, itsNames] : names) {
        if (options.kind.empty() || options.kind == kind) {
            if (std::ranges::count(itsNames, options.oldName) > 0) {
                kinds.push_back(kind);
            }
            all.insert(all.end(), itsNames.begin(), itsNames.end());
        }
    }
    if (kinds.empty()) {
        return failure(noSuch(options.kind.empty() ? "state, variable, event or call" : options.kind, options.oldName,
                              all, "only those can be renamed"));
    }
    if (kinds.size() > 1) {
        return failure(
            fmt::format("'{}' is more than one thing: add --kind {}", options.oldName, join(kinds, " or --kind ")));
    }
    return kinds.front();
}

Result<model::Chart> renamed(const model::Structure& structure, const RenameOptions& options) {
    return kindOf(options, namesByKind(structure)).and_then([&](std::string_view kind) -> Result<model::Chart> {
        const std::string& name = options.newName;
        for (const model::Declaration& declaration : model::declarationsOf(structure.chart())) {
            if (declaration.name == options.oldName && wordFor(declaration) == kind) {
                return model::rename(structure.chart(), declaration.kind, declaration.name, name);
            }
        }
        const StateId state = structure.stateNamed(options.oldName);
        if (const StateId other = structure.stateNamed(name); other != none && other != state) {
            return failure(fmt::format("the state '{}' exists already: choose another name", name));
        }
        if (model::stateNameFrom(name, structure, state) != name) {
            return failure(fmt::format("'{}' cannot be the name of a state: use letters, digits and _", name));
        }
        return model::renameState(structure, state, name);
    });
}

/// A diagram is changed in its own language.
Result<void> save(const model::Chart& chart, const RenameOptions& options) {
    const diagrams::ChartPath path(options.chart);
    const auto inDiagram = [&](const std::string& text) {
        return diagrams::renameInDiagram(text, path, options.oldName, options.newName, chart);
    };
    return (path.source ? readFile(path.file).and_then(inDiagram) : chart.bytesThatOpen())
        .and_then([&path](const std::string& bytes) { return writeFile(path.file, bytes); });
}

} // namespace

Exit renameInChart(const RenameOptions& options) {
    const auto chart = loadChart(options.chart);
    if (!chart) {
        return chart.error();
    }
    const Result<void> done = renamed(model::Structure(*chart), options).and_then([&](const model::Chart& wanted) {
        return save(wanted, options);
    });
    const auto isScript = [](const xml::Element* element) { return element->name->local == "script"; };
    if (done && std::ranges::any_of(chart->all({model::Tag::Other}), isScript)) {
        fmt::print(stderr, "{}: note: the text of scripts is left as it is\n", printable(toUtf8(options.chart)));
    }
    return done ? Exit::Success : report(options.chart, done.error());
}

} // namespace tickfsm::cli
