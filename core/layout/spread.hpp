// Placing things on a line, in their order, each as near as it can be to where it wants to be.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace tickfsm::layout {

struct Wish {
    double place = 0;
    double weight = 1;
    /// The least distance from the one before.
    double gap = 0;
};

/// The places with the least weighted sum of squared distances from the wishes.
std::vector<double> spread(std::span<const Wish> wishes);

struct Interval {
    double low = 0;
    double high = 0;

    [[nodiscard]] double length() const { return high - low; }
    /// What they share, which has a negative length if they do not meet.
    [[nodiscard]] Interval within(Interval other) const {
        return {std::max(low, other.low), std::min(high, other.high)};
    }
};

/// Places inside `room` and outside what is `taken`, for wishes in rising order. They are `gap` apart if that fits.
std::vector<double> spreadWithin(std::span<const double> wishes, Interval room, std::vector<Interval> taken,
                                 double gap);

} // namespace tickfsm::layout
