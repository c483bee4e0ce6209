#pragma once

#include "core/analysis/verify.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tickfsm::cli {

enum class Exit : std::uint8_t {
    Success = 0,
    Failed = 1,      ///< An expectation or a check failed, or the machine faulted.
    Unusable = 2,    ///< Wrong usage or bad input.
    Unsupported = 3, ///< The chart uses something that does not run.
    Interrupted = 130,
};

struct RunOptions {
    std::filesystem::path chart;
    std::filesystem::path script;
    std::uint64_t ticks = 0;
    std::optional<std::uint32_t> seed;
    std::string format = "text";
    bool stubs = false;
    bool explains = false;
};

struct TestOptions {
    std::filesystem::path chart;
    std::filesystem::path junit;
    bool stubs = false;
};

struct ExportOptions {
    std::filesystem::path chart;
    std::filesystem::path output;
    std::filesystem::path delegateStub;
    std::string nameSpace;
    bool crowd = false;
    bool force = false;
    bool stubs = false;
};

struct CheckOptions {
    std::vector<std::string> charts;
    std::string format = "text";
    bool isStrict = false;
    bool stubs = false;
};

struct VerifyOptions {
    std::filesystem::path chart;
    std::string format = "text";
    analysis::VerifyOptions search;
    bool isStrict = false;
    bool stubs = false;
};

struct SimulateOptions {
    RunOptions run;
    std::uint64_t runs = 1;
    unsigned threads = 0;
};

struct RenameOptions {
    std::filesystem::path chart;
    std::string oldName;
    std::string newName;
    /// Empty if the old name says.
    std::string kind;
};

struct LayoutOptions {
    std::filesystem::path chart;
    std::filesystem::path output;
    bool force = false;
};

Exit runChart(const RunOptions& options);
Exit testChart(const TestOptions& options);
Exit exportChart(const ExportOptions& options);
Exit checkCharts(const CheckOptions& options);
Exit verifyChart(const VerifyOptions& options);
Exit simulateChart(const SimulateOptions& options);
Exit renameInChart(const RenameOptions& options);
Exit layOutChart(const LayoutOptions& options);

} // namespace tickfsm::cli
