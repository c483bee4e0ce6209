#include "core/layout/ranking.hpp"

#include "core/base/ids.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace tickfsm::layout {
namespace {

using Ids = std::vector<std::uint32_t>;

constexpr std::uint32_t longestLeg = 20;

void forEachNeighbour(const Neighbours& box, auto visit) {
    std::ranges::for_each(box.successors, visit);
    std::ranges::for_each(box.predecessors, visit);
}

/// Reverse postorder, in which only arrows that close a cycle point backwards, but with box 0 first.
Ids flowOrder(const std::vector<Neighbours>& boxes) {
    Ids order;
    Ids followed(boxes.size(), none);
    for (std::uint32_t root = 0; root < boxes.size(); ++root) {
        if (followed[root] != none) {
            continue;
        }
        followed[root] = 0;
        for (Ids path{root}; !path.empty();) {
            const std::uint32_t box = path.back();
            if (followed[box] == boxes[box].successors.size()) {
                order.push_back(box);
                path.pop_back();
            } else if (const std::uint32_t next = boxes[box].successors[followed[box]++]; followed[next] == none) {
                followed[next] = 0;
                path.push_back(next);
            }
        }
    }
    std::erase(order, 0U);
    order.push_back(0);
    std::ranges::reverse(order);
    return order;
}

Ids byFlow(const std::vector<Neighbours>& boxes) {
    const Ids order = flowOrder(boxes);
    Ids ranks(boxes.size(), none);
    for (const std::uint32_t box : order) {
        std::uint32_t earliest = 0;
        forEachNeighbour(boxes[box], [&](std::uint32_t other) {
            earliest = ranks[other] == none ? earliest : std::max(earliest, ranks[other] + 1);
        });
        ranks[box] = earliest;
    }
    // Each box is now as early as it can be. One with more legs onwards than back is better as late as it can be.
    const std::uint32_t last = std::ranges::max(ranks);
    for (const std::uint32_t box : order | std::views::drop(1) | std::views::reverse) {
        std::uint32_t latest = last;
        std::uint32_t back = boxes[box].before;
        std::uint32_t onwards = boxes[box].after;
        forEachNeighbour(boxes[box], [&](std::uint32_t other) {
            const bool isLater = ranks[other] > ranks[box];
            ++(isLater ? onwards : back);
            latest = isLater ? std::min(latest, ranks[other] - 1) : latest;
        });
        ranks[box] = onwards > back ? latest : ranks[box];
    }
    return ranks;
}

/// Past `lastRank` the ranks turn back, and so on to and fro.
Ids byDistance(const std::vector<Neighbours>& boxes, std::uint32_t lastRank) {
    Ids ranks(boxes.size(), none);
    Ids queue;
    for (std::uint32_t root = 0, next = 0; root < boxes.size(); ++root) {
        if (ranks[root] == none) {
            ranks[root] = 0;
            queue.push_back(root);
        }
        while (next < queue.size()) {
            const std::uint32_t box = queue[next++];
            forEachNeighbour(boxes[box], [&](std::uint32_t other) {
                if (ranks[other] == none) {
                    ranks[other] = ranks[box] + 1;
                    queue.push_back(other);
                }
            });
        }
    }
    for (std::uint32_t& rank : ranks) {
        rank %= 2 * lastRank;
        rank = std::min(rank, (2 * lastRank) - rank);
    }
    return ranks;
}

/// A lone box at the end that leads back to its one neighbour goes before that instead, which makes a triangle of a
/// line.
void tuckInTail(const std::vector<Neighbours>& boxes, Ids& ranks) {
    const auto last = std::ranges::max_element(ranks);
    const Neighbours& box = boxes[static_cast<std::size_t>(last - ranks.begin())];
    bool isTail = *last >= 2 && std::ranges::count(ranks, *last) == 1 && !box.successors.empty() && box.after == 0;
    forEachNeighbour(box, [&](std::uint32_t other) { isTail = isTail && other == box.successors.front(); });
    if (isTail && ranks[box.successors.front()] + 1 == *last) {
        *last -= 2;
    }
}

/// Deals the dead ends of a crowded rank out over the next few, since a lane is much narrower than a box.
Ids staggered(const std::vector<Neighbours>& boxes, Ids ranks) {
    const auto widest = static_cast<std::size_t>(std::max(7.0, 1.5 * std::sqrt(boxes.size())));
    std::vector<Ids> deadEnds(std::ranges::max(ranks) + std::size_t{1});
    for (std::uint32_t box = 1; box < boxes.size(); ++box) {
        bool isDeadEnd = true;
        forEachNeighbour(boxes[box], [&](std::uint32_t other) { isDeadEnd = isDeadEnd && ranks[other] < ranks[box]; });
        if (isDeadEnd) {
            deadEnds[ranks[box]].push_back(box);
        }
    }
    for (const Ids& crowd : deadEnds) {
        const std::size_t rows = std::min<std::size_t>((crowd.size() + widest - 1) / widest, 8);
        for (std::size_t index = 0; index < crowd.size(); ++index) {
            ranks[crowd[index]] += static_cast<std::uint32_t>(index % rows);
        }
    }
    return ranks;
}

bool hasShortLegs(const std::vector<Neighbours>& boxes, const Ids& ranks, std::size_t stretch) {
    const std::size_t last = std::ranges::max(ranks);
    std::size_t skipped = 0;
    std::size_t allowed = 150;
    for (std::size_t box = 0; box < boxes.size(); ++box) {
        const auto& [successors, predecessors, before, after, either] = boxes[box];
        for (const std::uint32_t other : successors) {
            const std::uint32_t length = std::max(ranks[box], ranks[other]) - std::min(ranks[box], ranks[other]);
            if (length > longestLeg) {
                return false;
            }
            skipped += std::max(length, 1U) - 1;
        }
        skipped += (std::size_t{before} * ranks[box]) + (after * (last - ranks[box]));
        skipped += either * std::min<std::size_t>(ranks[box], last - ranks[box]);
        allowed += stretch * (successors.size() + before + after + either);
    }
    return skipped <= allowed;
}

} // namespace

std::vector<std::uint32_t> rank(const std::vector<Neighbours>& boxes, Ranking preferred, std::size_t stretch) {
    Ids ranks = preferred == Ranking::ByFlow ? byFlow(boxes) : byDistance(boxes, nextId(boxes));
    // With two ranks no leg skips more than one, so this ends.
    for (std::uint32_t lastRank = nextId(boxes); !hasShortLegs(boxes, ranks, stretch);
         lastRank = std::ranges::max(ranks) / 2) {
        ranks = byDistance(boxes, lastRank);
    }
    tuckInTail(boxes, ranks);
    const Ids narrower = staggered(boxes, ranks);
    return hasShortLegs(boxes, narrower, stretch + 3) ? narrower : ranks;
}

} // namespace tickfsm::layout
