// What `check` and `verify` print.
#pragma once

#include "app/cli/loading.hpp"
#include "core/analysis/finding.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace tickfsm::cli {

using Json = nlohmann::ordered_json;

/// Findings as messages on standard error, or gathered into one JSON object.
class FindingsReport {
public:
    explicit FindingsReport(std::string_view format) : isJson_(format == "json") {}

    /// Adds the problems of loading a chart.
    OnProblems listener();
    void add(const std::filesystem::path& file, const model::Structure& structure, const analysis::Findings& findings);
    [[nodiscard]] std::size_t count() const { return count_; }
    /// A line of standard output, unless that is for JSON.
    void say(std::string_view line) const;
    /// Prints the JSON, with these keys too.
    void finish(const Json& more = Json::object()) const;

private:
    bool isJson_;
    std::size_t count_ = 0;
    /// Those that are listed.
    Json findings_ = Json::array();
};

} // namespace tickfsm::cli
