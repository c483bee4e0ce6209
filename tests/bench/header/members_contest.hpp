// The end of a program that has `Machine` and `Delegate`. It prints the time of each of the machine's other members.
#pragma once

#include "tests/bench/header/contest.hpp"

int main() {
    constexpr std::size_t count = 2000;
    Machine machine;
    Delegate delegate;
    machine.start(delegate);
    for (std::size_t event = 0; event < count; ++event) {
        machine.send(delegate,
                     static_cast<Machine::Event>(event * event / 7 % static_cast<std::size_t>(Machine::otherEvent)));
    }
    std::vector<Machine::Entry> entries;
    std::uint64_t sum = 0;
    const Machine::State leaf = machine.state();
    const auto time = [&](const auto& member) {
        const auto lap = [&] {
            const auto repeat = [&] {
                for (std::size_t turn = 0; turn < count; ++turn) {
                    member();
                    asm volatile("" : : "r"(&machine), "r"(&sum) : "memory"); // So that each turn is made.
                }
            };
            return contest::Lap{contest::nanosecondsOf(repeat), 0};
        };
        std::printf("%10.0f", contest::run(9, count, {lap}).front());
    };
    time([&] { machine.updateFSM(delegate); });
    time([&] { machine.advance(delegate, std::chrono::milliseconds(16)); });
    time([&] { sum += machine.nextDeadline() ? 1 : 0; });
    time([&] { machine.force(delegate, leaf); });
    time([&] { sum += machine.checksum(); });
    time([&] {
        entries.clear();
        machine.save([&](const Machine::Entry& entry) { entries.push_back(entry); });
    });
    time([&] {
        auto next = entries.begin();
        machine.load([&] { return std::optional{*next++}; }, [](const Machine::Entry&) { std::abort(); });
    });
}
