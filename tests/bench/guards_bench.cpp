// A crowd of the guard example beside a vector of single guards.
#include "guard.hpp"

#include "tests/bench/header/contest.hpp"

#include <random>

namespace {

using namespace std::chrono_literals;

struct World {
    std::vector<char> seesPlayer;
    std::size_t current = 0;
    std::uint64_t sum = 0;

    bool switchState(std::size_t agent, Guard::State from, Guard::State to) {
        sum += agent + Guard::change(from, to);
        return true;
    }
    [[nodiscard]] bool canSeePlayer(std::size_t agent) const { return seesPlayer[agent] != 0; }
    void playSound(std::size_t agent, const char* /*sound*/) { sum += agent; }
    void dropLoot(std::size_t agent, int /*arrows*/) { sum += agent; }

    bool switchState(Guard::State from, Guard::State to) { return switchState(current, from, to); }
    [[nodiscard]] bool canSeePlayer() const { return canSeePlayer(current); }
    void playSound(const char* sound) { playSound(current, sound); }
    void dropLoot(int arrows) { dropLoot(current, arrows); }
};

struct Singles {
    Singles(std::size_t agents, World& world) {
        for (world.current = 0; world.current < agents; ++world.current) {
            guards.emplace_back(static_cast<std::uint32_t>(world.current)).start(world);
        }
    }

    void tick(World& world, std::chrono::microseconds dt, std::size_t first) {
        for (std::size_t agent = first; agent < guards.size(); ++agent) {
            world.current = agent;
            guards[agent].updateFSM(world, dt);
        }
    }

    std::vector<Guard> guards;
};

struct Crowd {
    Crowd(std::size_t agents, World& world) : guards(agents) { guards.start(world); }

    void tick(World& world, std::chrono::microseconds dt, std::size_t first) {
        guards.updateFSM(world, dt, first, guards.size());
    }

    GuardCrowd guards;
};

/// In each frame, the player comes into the view of a few guards and goes out of that of others. One in 20 sees him.
template <class Guards>
contest::Lap lap(std::size_t agents, int frames, std::chrono::microseconds dt) {
    World world{std::vector<char>(agents)};
    Guards guards(agents, world);
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): both get the same world.
    const auto look = [&](std::size_t count) {
        for (; count > 0; --count) {
            world.seesPlayer[random() % agents] = static_cast<char>(random() % 20 == 0);
        }
    };
    constexpr std::size_t groups = 20; // So that their timers are out of step.
    for (std::size_t group = 0; group < groups; ++group) {
        look(agents / 4);
        guards.tick(world, 370ms, agents * group / groups);
    }
    double time = 0;
    for (; frames > 0; --frames) {
        look(agents * static_cast<std::size_t>(dt.count()) / 3'000'000);
        time += contest::nanosecondsOf([&] { guards.tick(world, dt, 0); });
    }
    return {time, world.sum};
}

} // namespace

int main() {
    constexpr int frames = 60;
    std::printf("ns a guard and tick: a guard is %zu bytes\n   agents      dt  singles   crowd\n", sizeof(Guard));
    for (const std::size_t agents : {1'000U, 100'000U, 1'000'000U}) {
        for (const std::chrono::milliseconds dt : {16ms, 100ms}) {
            const std::vector<double> times = contest::run(
                agents < 1'000'000 ? 5 : 2, agents * frames,
                {[&] { return lap<Singles>(agents, frames, dt); }, [&] { return lap<Crowd>(agents, frames, dt); }});
            std::printf("%9zu %4d ms %8.2f %7.2f (%.1fx)\n", agents, static_cast<int>(dt.count()), times[0], times[1],
                        times[0] / times[1]);
        }
    }
}
