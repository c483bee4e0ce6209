#include "core/analysis/scout.hpp"

namespace tickfsm::analysis {

void Scout::run(const Configurations& found, compiler::Range range, const IsNews& isNews) {
    // It looks at no bounds, so what is left after this much is for the search itself.
    constexpr std::uint64_t mostWork = 500'000;
    reports_.assign(range.end - range.begin, {.hasNews = true});
    successors_.clear();
    bytes_.clear();
    std::uint64_t work = 0;
    for (std::uint32_t id = range.begin; id < range.end && work < mostWork; ++id) {
        Report report{.successors = {nextId(successors_), 0}};
        stepper_.beginAt(found[id]);
        for (const Stepper::Branch* branch = nullptr; !report.hasNews && (branch = stepper_.next()) != nullptr;) {
            report.work += branch->work();
            report.mayChangeState = report.mayChangeState || branch->mayChangeState();
            report.hasNews = !branch->scenarioCanGoOn() || work + report.work >= mostWork || isNews(*branch);
            if (branch->configuration != found[id]) {
                successors_.push_back(
                    {Configurations::hashOf(branch->configuration), nextId(bytes_), nextId(branch->configuration)});
                bytes_ += branch->configuration;
            }
        }
        report.successors.end = nextId(successors_);
        work += report.work;
        reports_[id - range.begin] = report;
    }
}

} // namespace tickfsm::analysis
