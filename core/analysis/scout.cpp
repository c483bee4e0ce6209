#include "core/analysis/scout.hpp"

namespace tickfsm::analysis {

void Scout::run(const ByteStrings& starts, const IsNews& isNews) {
    // It looks at no bounds, so what is left after this much is for the search itself.
    constexpr std::uint64_t mostWork = 500'000;
    reports_.assign(starts.size(), {.hasNews = true});
    successors_.clear();
    hashes_.clear();
    std::uint64_t work = 0;
    for (std::uint32_t id = 0; id < starts.size() && work < mostWork; ++id) {
        Report report{.successors = {successors_.size(), 0}};
        stepper_.beginAt(starts[id]);
        for (const Stepper::Branch* branch = nullptr; !report.hasNews && (branch = stepper_.next()) != nullptr;) {
            report.work += branch->work();
            report.mayChangeState = report.mayChangeState || branch->mayChangeState();
            report.hasNews = !branch->scenarioCanGoOn() || work + report.work >= mostWork || isNews(*branch);
            if (branch->configuration != starts[id]) {
                successors_.add(branch->configuration);
                hashes_.push_back(Configurations::hashOf(branch->configuration));
            }
        }
        report.successors.end = successors_.size();
        work += report.work;
        reports_[id] = report;
    }
}

} // namespace tickfsm::analysis
