// What `check` and `verify` print.
#pragma once

#include "core/analysis/finding.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace tickfsm::cli {

using Json = nlohmann::ordered_json;

/// Findings as messages on standard error, or gathered into one JSON object.
class FindingsReport {
public:
    explicit FindingsReport(std::string_view format) : isJson_(format == "json") {}

    /// `structure` is null if the file is not a chart.
    void add(const std::filesystem::path& file, const model::Structure* structure, const Diagnostics& problems);
    void add(const std::filesystem::path& file, const model::Structure& structure, const analysis::Findings& findings);
    [[nodiscard]] std::size_t count() const { return findings_.size() + unlisted_; }
    /// A line of standard output, unless that is for JSON.
    void say(std::string_view line) const;
    /// Prints the JSON, with these keys too.
    void finish(const Json& more = Json::object()) const;

private:
    bool isJson_;
    Json findings_ = Json::array();
    std::size_t unlisted_ = 0;
};

} // namespace tickfsm::cli
