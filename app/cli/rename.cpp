#include "app/cli/loading.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/expr/label.hpp"
#include "core/expr/tokens.hpp"
#include "core/model/renaming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tickfsm::cli {
namespace {

using Names = std::vector<std::string_view>;

std::map<std::string_view, Names> namesByKind(const model::Structure& structure) {
    Names states(structure.states().size());
    std::ranges::transform(structure.states(), states.begin(), &model::State::name);
    return {{"state", states},
            {"variable", model::variableNames(structure.chart())},
            {"event", model::eventNames(structure.chart())}};
}

Result<std::string_view> kindOf(const RenameOptions& options, const std::map<std::string_view, Names>& names) {
    Names kinds;
    Names all;
    for (const auto& [kind, itsNames] : names) {
        if (options.kind.empty() || options.kind == kind) {
            kinds.insert(kinds.end(), std::ranges::count(itsNames, options.oldName) > 0 ? 1 : 0, kind);
            all.insert(all.end(), itsNames.begin(), itsNames.end());
        }
    }
    if (kinds.empty()) {
        return failure(noSuch(options.kind.empty() ? "state, variable or event" : options.kind, options.oldName, all,
                              "only those can be renamed"));
    }
    if (kinds.size() > 1) {
        return failure(
            fmt::format("'{}' is more than one thing: add --kind {}", options.oldName, join(kinds, " or --kind ")));
    }
    return kinds.front();
}

Result<void> checkNewName(std::string_view kind, const std::string& name, const Names& taken) {
    const auto isOrStarts = [](std::string_view longer, std::string_view shorter) {
        return (std::string(longer) + '.').starts_with(std::string(shorter) + '.');
    };
    const auto clashes = [&](std::string_view other) {
        return kind == "event" ? isOrStarts(name, other) || isOrStarts(other, name) : other == name;
    };
    if (const auto other = std::ranges::find_if(taken, clashes);
        other != taken.end() || (kind == "event" && (clashes(model::tickEvent) || clashes("done.state")))) {
        if (other != taken.end() && *other == name) {
            return failure(fmt::format("the {} '{}' exists already: choose another name", kind, name));
        }
        return failure(fmt::format("'{}' would be taken for the {} '{}': choose another name", name, kind,
                                   other != taken.end() ? *other : name));
    }
    const bool isOneWord = splitWords(name) == Names{name} && printable(name) == name;
    const bool isEvent = expr::parseEvents(name) == name && model::descriptorsIn(name) == Names{name} &&
                         name.find('*') == std::string::npos;
    if (!isOneWord || (kind == "variable" && !expr::isIdentifier(name)) || (kind == "event" && !isEvent)) {
        return failure(fmt::format("'{}' cannot be the name of a {}: use letters, digits and _", name, kind));
    }
    return {};
}

Result<model::Chart> renamed(const model::Structure& structure, const RenameOptions& options) {
    std::map<std::string_view, Names> names = namesByKind(structure);
    const std::string& old = options.oldName;
    return kindOf(options, names).and_then([&](std::string_view kind) {
        std::erase(names[kind], old);
        return checkNewName(kind, options.newName, names[kind]).map([&] {
            if (kind == "state") {
                return model::renameState(structure, structure.stateNamed(old), options.newName);
            }
            return (kind == "event" ? model::renameEvent : model::renameVariable)(structure.chart(), old,
                                                                                  options.newName);
        });
    });
}

} // namespace

Exit renameInChart(const RenameOptions& options) {
    const auto chart = loadChart(options.chart);
    if (!chart) {
        return chart.error();
    }
    const Result<void> done = renamed(model::Structure(*chart), options)
                                  .and_then(&model::Chart::bytes)
                                  .and_then([&](const std::string& bytes) {
                                      // A byte that is not UTF-8 on the command line would leave a file that no longer
                                      // opens.
                                      return model::Chart::parse(bytes).and_then(
                                          [&](const model::Chart&) { return writeFile(options.chart, bytes); });
                                  });
    const auto isScript = [](const xml::Element* element) { return element->name->local == "script"; };
    if (done && std::ranges::any_of(chart->all({model::Tag::Other}), isScript)) {
        fmt::print(stderr, "{}: note: the text of scripts is left as it is\n", printable(toUtf8(options.chart)));
    }
    return done ? Exit::Success : report(options.chart, done.error());
}

} // namespace tickfsm::cli
