// The scenarios beside a chart, as its tests.
#pragma once

#include "core/sim/scenario.hpp"

#include <filesystem>

namespace tickfsm::sim {

/// What the scenarios have done between them.
struct Coverage {
    struct Part {
        std::size_t total = 0;
        /// By id.
        std::vector<std::uint32_t> missed{};
    };

    /// States that were entered, transitions that were selected whatever the verdict, and rules that decided.
    Part states{};
    Part transitions{};
    Part rules{};
};

struct TestResult {
    std::filesystem::path file;
    /// Empty if it passed.
    Diagnostics problems{};
    /// Whether it could not even be played.
    bool isUnusable = false;
    /// Warnings that do not make it fail.
    Diagnostics remarks{};
};

struct TestReport {
    std::vector<TestResult> results{};
    Coverage coverage{};
};

/// `STEM.scenario` and every `STEM.*.scenario` beside the chart, by name.
std::vector<std::filesystem::path> scenariosOf(const std::filesystem::path& chart);

/// `goesOn` is asked now and then. Once it says no, what is returned is incomplete.
TestReport runTests(const compiler::Program& program, const std::vector<std::filesystem::path>& scenarios,
                    const std::function<bool()>& goesOn = {});

/// "states 3/4 (75%)".
std::string describeShare(std::string_view noun, const Coverage::Part& part);
std::string asJUnit(const TestReport& report, std::string_view suite);

} // namespace tickfsm::sim
