// Times contestants by turns, and insists that they agree.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

namespace contest {

struct Lap {
    double nanoseconds = 0;
    std::uint64_t checksum = 0;
};

template <class Work>
double nanosecondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// Each one's best time for one of `count` things.
inline std::vector<double> run(int rounds, std::size_t count, const std::vector<std::function<Lap()>>& contestants) {
    std::vector<double> best(contestants.size(), 1e18);
    for (; rounds > 0; --rounds) {
        std::vector<std::uint64_t> checksums;
        for (const auto& contestant : contestants) {
            const Lap lap = contestant();
            best[checksums.size()] = std::min(best[checksums.size()], lap.nanoseconds / static_cast<double>(count));
            checksums.push_back(lap.checksum);
            if (lap.checksum != checksums.front()) {
                std::fprintf(stderr, "contestant %zu has another checksum than the first\n", checksums.size());
                std::exit(1);
            }
        }
    }
    return best;
}

} // namespace contest
