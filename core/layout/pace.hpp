#pragma once

#include "core/layout/layout.hpp"

#include <exception>

namespace tickfsm::layout {

struct Cancelled : std::exception {};

/// Reports progress every so much work, and throws `Cancelled` if it is told to stop.
class Pace {
public:
    explicit Pace(const Progress& progress) : progress_(&progress) {}

    /// The work from now on takes the share that is done up to `share`, in about so many steps.
    void headFor(double share, std::size_t steps) {
        done_ = goal_;
        goal_ = share;
        step_ = (goal_ - done_) / static_cast<double>(steps + 1);
        report();
    }

    void advance(std::size_t steps) { done_ = std::min(goal_, done_ + (step_ * static_cast<double>(steps))); }

    /// A unit is something like a visit to one vertex.
    void spend(std::size_t work) {
        unreported_ += work + 1;
        if (unreported_ > 5000) {
            report();
        }
    }

private:
    void report() {
        unreported_ = 0;
        if (*progress_ && !(*progress_)(done_)) {
            throw Cancelled();
        }
    }

    const Progress* progress_;
    double done_ = 0;
    double goal_ = 0;
    double step_ = 0;
    std::size_t unreported_ = 0;
};

} // namespace tickfsm::layout
