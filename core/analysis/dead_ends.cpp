#include "core/analysis/dead_ends.hpp"

#include <ranges>

namespace tickfsm::analysis {

std::optional<Ending> DeadEnds::settle() {
    const Configurations& found = search_->configurations();
    fates_.resize(found.size());
    for (std::uint32_t id = 1; id < found.size(); ++id) {
        if (search_->mayChangeState(id)) {
            markAlive(id);
        }
    }
    const auto follow = [this](Search::Link link) {
        if (fates_[link.to] == Fate::Alive) {
            markAlive(link.from);
        }
    };
    std::ranges::for_each(search_->onwardLinks(), follow);
    std::ranges::for_each(std::views::reverse(search_->onwardLinks()), follow);
    // The farthest first, so that most of what one leads to is known by its turn.
    for (std::uint32_t id = found.size(); id-- > 1;) {
        if (const std::optional<Ending> ending = fates_[id] == Fate::Unknown ? lookForWayOut(id) : std::nullopt) {
            return ending;
        }
    }
    return std::nullopt;
}

void DeadEnds::markAlive(std::uint32_t id) {
    for (; id != none && fates_[id] != Fate::Alive; id = search_->configurations().parentOf(id)) {
        fates_[id] = Fate::Alive;
    }
}

std::optional<Ending> DeadEnds::lookForWayOut(std::uint32_t start) {
    const Configurations& found = search_->configurations();
    Stepper& stepper = search_->stepper();
    // Each with the place of the one that it was come to from.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> sought{{start, none}};
    const auto markAll = [&](Fate fate) {
        std::ranges::for_each(sought, [&](const auto& each) { fates_[each.first] = fate; });
    };
    fates_[start] = Fate::Sought;
    for (std::uint32_t place = 0; place < sought.size(); ++place) {
        stepper.beginAt(found[sought[place].first]);
        while (const Stepper::Branch* branch = stepper.next()) {
            const std::uint32_t to = found.find(branch->configuration);
            if (const std::optional<Ending> ending = search_->spend(branch->work())) {
                return ending;
            }
            if (to == none || fates_[to] == Fate::Alive) {
                markAll(Fate::Unknown);
                for (std::uint32_t back = place; back != none; back = sought[back].second) {
                    fates_[sought[back].first] = Fate::Alive;
                }
                return std::nullopt;
            }
            if (fates_[to] == Fate::Unknown) {
                fates_[to] = Fate::Sought;
                sought.emplace_back(to, place);
            }
        }
    }
    markAll(Fate::Dead);
    return std::nullopt;
}

} // namespace tickfsm::analysis
