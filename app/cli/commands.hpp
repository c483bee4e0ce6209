#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace tickfsm::cli {

enum class Exit : std::uint8_t {
    Success,
    Failed,      ///< An expectation failed, or the machine faulted.
    Unusable,    ///< Wrong usage or bad input.
    Unsupported, ///< The chart uses something that does not run.
};

struct RunOptions {
    std::filesystem::path chart;
    std::filesystem::path script;
    std::uint64_t ticks = 0;
    std::string format = "text";
};

struct ExportOptions {
    std::filesystem::path chart;
    std::filesystem::path output;
    std::filesystem::path delegateStub;
    std::string nameSpace;
    bool force = false;
};

Exit runChart(const RunOptions& options);
Exit exportChart(const ExportOptions& options);

} // namespace tickfsm::cli
