#include "tests/support/conformance.hpp"

#include "core/base/text.hpp"
#include "tests/support/workspace.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tickfsm::test {

std::string ConformanceCase::scenario() const {
    const std::filesystem::path expected = std::filesystem::path(chart).replace_extension(".json");
    if (!std::filesystem::exists(expected)) {
        return "wait 60s\nexpect pass";
    }
    const nlohmann::json file = nlohmann::json::parse(contentsOf(expected));
    const nlohmann::json& test = expectation == "default" ? file : file[expectation];
    const auto expect = [](const std::vector<std::string>& states) { return "expect " + join(states, " ") + '\n'; };
    std::string text = expect(test["initialConfiguration"]);
    for (const nlohmann::json& step : test["events"]) {
        text += step.contains("after") ? fmt::format("wait {}ms\n", step["after"].get<int>()) : "";
        text += "send " + step["event"]["name"].get<std::string>() + '\n' + expect(step["nextConfiguration"]);
    }
    return text;
}

std::vector<ConformanceCase> conformanceCases(const std::filesystem::path& folder) {
    const std::string table = contentsOf(folder / "cases.tsv");
    std::vector<ConformanceCase> cases;
    std::string_view rows = table;
    for (takeLine(rows); !rows.empty();) {
        const std::vector<std::string_view> row = splitWords(takeLine(rows));
        cases.push_back({folder / row.at(1), row.at(2) == "refuse", std::string(row.at(4))});
    }
    return cases;
}

} // namespace tickfsm::test
