#include "core/layout/spread.hpp"

#include <algorithm>

namespace tickfsm::layout {
namespace {

std::vector<Interval> freeIntervals(Interval room, std::vector<Interval> taken) {
    std::ranges::stable_sort(taken, {}, &Interval::low);
    taken.push_back({room.high, room.high});
    std::vector<Interval> free;
    double low = room.low;
    for (const Interval next : taken) {
        if (const double high = std::min(next.low, room.high); high > low) {
            free.push_back({low, high});
        }
        low = std::max(low, next.high);
    }
    return free.empty() ? std::vector{room} : free;
}

void spreadInto(std::vector<double>& places, std::span<const double> wishes, Interval room, double widestGap) {
    const auto gaps = static_cast<double>(wishes.size()) - 1;
    const double gap = std::min(widestGap, room.length() / std::max(gaps, 1.0));
    std::vector<Wish> inside;
    for (const double wish : wishes) {
        inside.push_back({.place = std::clamp(wish, room.low, room.high), .gap = gap});
    }
    for (double before = 0; const double place : spread(inside)) {
        places.push_back(std::min(std::max(place, room.low + (before * gap)), room.high - ((gaps - before) * gap)));
        ++before;
    }
}

} // namespace

// With the gaps taken out this is isotonic regression, solved by pooling adjacent violators.
std::vector<double> spread(std::span<const Wish> wishes) {
    struct Pool {
        double moment;
        double weight;
        std::size_t first;

        [[nodiscard]] double mean() const { return moment / weight; }
    };
    std::vector<Pool> pools;
    std::vector<double> places;
    pools.reserve(wishes.size());
    places.reserve(wishes.size());
    for (const Wish& wish : wishes) {
        const double offset = places.empty() ? 0 : places.back() + wish.gap;
        Pool pool{(wish.place - offset) * wish.weight, wish.weight, places.size()};
        for (; !pools.empty() && pools.back().mean() > pool.mean(); pools.pop_back()) {
            pool = {pool.moment + pools.back().moment, pool.weight + pools.back().weight, pools.back().first};
        }
        pools.push_back(pool);
        places.push_back(offset);
    }
    for (std::size_t index = places.size(); index-- > 0;) {
        if (index < pools.back().first) {
            pools.pop_back();
        }
        places[index] += pools.back().mean();
    }
    return places;
}

std::vector<double> spreadWithin(std::span<const double> wishes, Interval room, std::vector<Interval> taken,
                                 double gap) {
    const std::vector<Interval> free = freeIntervals(room, std::move(taken));
    std::vector<double> places;
    for (std::size_t index = 0; index < free.size(); ++index) {
        const auto rest = wishes.subspan(places.size());
        const auto end = index + 1 < free.size()
                             ? std::ranges::lower_bound(rest, (free[index].high + free[index + 1].low) / 2)
                             : rest.end();
        spreadInto(places, {rest.begin(), end}, free[index], gap);
    }
    return places;
}

} // namespace tickfsm::layout
