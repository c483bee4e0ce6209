// 100,000 villagers live along a road, and a wolf walks down it.
#include "villager.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace {

using State = Villager::State;

struct Village {
    std::size_t scares = 0;

    bool switchState(std::size_t /*agent*/, State /*oldState*/, State newState) {
        scares += newState == State::Fleeing ? 1 : 0;
        return true;
    }
};

} // namespace

int main() {
    Village village;
    VillagerCrowd crowd(100'000);
    for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
        crowd.vars.energy[agent] = static_cast<float>(agent % 100);
    }
    crowd.start(village);

    for (int frame = 0; frame < 300; ++frame) {
        for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
            crowd.vars.wolfDistance[agent] = std::fabs(static_cast<float>(agent % 1000) - static_cast<float>(frame));
            crowd.vars.energy[agent] += crowd.state(agent) == State::Resting ? 2.0F : -1.0F;
        }
        crowd.updateFSM(village, std::chrono::milliseconds(16));
    }

    for (const State state : std::array{State::Working, State::Resting, State::Fleeing}) {
        std::size_t count = 0;
        for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
            count += crowd.isIn(agent, state) ? 1U : 0U;
        }
        std::printf("%s: %zu\n", Villager::name(state), count);
    }
    std::printf("The wolf has scared %zu.\n", village.scares);
}
