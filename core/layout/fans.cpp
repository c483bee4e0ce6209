#include "core/layout/fans.hpp"

namespace tickfsm::layout {

std::vector<Fan> fansAfter(const Layers& layers, std::size_t row) {
    std::vector<Fan> fans(layers.rows[row + (row % 2)].size());
    for (const Segment& segment : layers.segments[row]) {
        const Segment outwards = row % 2 == 0 ? segment : Segment{segment.lower, segment.upper};
        fans[layers.vertices[outwards.upper.vertex].place].push_back(outwards);
    }
    for (Fan& fan : fans) {
        std::ranges::stable_sort(fan, {}, [&](const Segment& one) { return layers.vertices[one.lower.vertex].place; });
    }
    return fans;
}

std::vector<double> leaningsOf(const Layers& layers) {
    std::vector<double> leanings(layers.vertices.size());
    for (std::size_t row = 1; row + 2 < layers.rows.size(); ++row) {
        for (const Fan& fan : fansAfter(layers, row)) {
            const auto size = static_cast<double>(fan.size());
            for (double index = 0; const Segment& segment : fan) {
                leanings[segment.lower.vertex] += ((2 * index++) + 1 - size) / (size * size);
            }
        }
    }
    return leanings;
}

} // namespace tickfsm::layout
