#include "core/analysis/scouts.hpp"

#include "core/analysis/configurations.hpp"

namespace tickfsm::analysis {
namespace {

Survey surveyOf(const ByteStrings& batch, Stepper& stepper, const Scouts::IsNews& isNews) {
    // It looks at no bounds, so what is left after this much is for the search itself.
    constexpr std::uint64_t mostWork = 200'000;
    Survey survey{std::vector<Survey::Report>(batch.size(), {.hasNews = true})};
    std::uint64_t work = 0;
    for (std::uint32_t index = 0; index < batch.size() && work < mostWork; ++index) {
        Survey::Report report{.successors = {survey.successors.size(), 0}};
        stepper.beginAt(batch[index]);
        for (const Stepper::Branch* branch = nullptr; !report.hasNews && (branch = stepper.next()) != nullptr;) {
            report.work += branch->work();
            report.mayChangeState = report.mayChangeState || branch->mayChangeState();
            report.hasNews = !branch->scenarioCanGoOn() || work + report.work >= mostWork || isNews(*branch);
            if (branch->configuration != batch[index]) {
                survey.successors.add(branch->configuration);
                survey.hashes.push_back(Configurations::hashOf(branch->configuration));
            }
        }
        report.successors.end = survey.successors.size();
        work += report.work;
        survey.reports[index] = report;
    }
    survey.samples = stepper.describeSamples();
    return survey;
}

} // namespace

void Scouts::send(ByteStrings batch) {
    Task task([this, starts = std::move(batch)](Stepper& stepper) { return surveyOf(starts, stepper, isNews_); });
    out_.push_back(task.get_future());
    {
        const std::scoped_lock lock(mutex_);
        waiting_.push_back(std::move(task));
    }
    sent_.notify_one();
    if (threads_.size() < cores_) {
        threads_.emplace_back([this](const std::stop_token& stop) { scout(stop); });
    }
}

Survey Scouts::take() {
    Survey survey = out_.front().get();
    out_.pop_front();
    return survey;
}

void Scouts::scout(const std::stop_token& stop) {
    Stepper stepper(*relevance_, seed_);
    std::unique_lock lock(mutex_);
    while (sent_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        Task task = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        task(stepper);
        lock.lock();
    }
}

} // namespace tickfsm::analysis
