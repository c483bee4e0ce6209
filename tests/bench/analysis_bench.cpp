// Checks, verification and simulation. Each search is a process of its own, so that its peak memory is its own.
#include "core/analysis/checks.hpp"
#include "core/analysis/simulate.hpp"
#include "core/base/text.hpp"
#include "tests/bench/measuring.hpp"
#include "tests/support/benchmark_charts.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"

#include <QBuffer>
#include <QScxmlStateMachine>

#include <nlohmann/json.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace tickfsm;
using bench::millisecondsOf;

void timeChecks() {
    fmt::print("checks                         states      check    with reading and compiling\n");
    for (const std::uint32_t states : {10'000U, 80'000U}) {
        std::string rules;
        for (std::uint32_t state = 0; state < states; state += 2) {
            rules += fmt::format("<fsm:rule from='S{}' verdict='reject'/>", state);
        }
        const std::string flat = test::largeChart(states, test::Reach::Anywhere);
        for (const auto& [name, text] :
             {std::pair{"flat", flat},
              {"a rule for every other state", replaceAll(flat, "</fsm:delegate>", rules + "</fsm:delegate>")},
              {"nested", test::nestedChart(1, states / 7, 8)}}) {
            const compiler::Program program = test::programOf(text);
            fmt::print("{:<30}{:7}{:8.1f} ms{:8.0f} ms\n", name, program.states.size(),
                       bench::medianTime([&] { analysis::check(program); }),
                       millisecondsOf([&, &file = text] { analysis::check(test::programOf(file)); }));
        }
    }
}

void timeVerify(std::string_view name, const std::string& chart) {
    const test::Workspace work;
    work.write("chart.scxml", chart);
    rusage usage{};
    const double time = millisecondsOf([&] {
        if (const pid_t child = fork(); child != 0) {
            wait4(child, nullptr, 0, &usage);
        } else {
            std::ignore = work.run("tickfsm-cli verify chart.scxml --max-memory 128 --format json > report.json");
            _exit(0);
        }
    });
    const auto report = nlohmann::json::parse(work.read("report.json"));
    const auto count = report["configurations"].get<double>();
    fmt::print("{:<22}{:12.0f}{:10.2f} million{:8.0f}  {}\n", name, count, count / time / 1000,
               static_cast<double>(usage.ru_maxrss) * 1024 / count, report["ending"].get<std::string>());
}

/// Each region counts to `most` on its own event, and changes state as it does.
std::string counters(int regions, int most) {
    std::string body;
    for (int region = 0; region < regions; ++region) {
        body += replaceAll(fmt::format("<state id='R@'><datamodel><data id='n@' fsm:type='int'/></datamodel>"
                                       "<state id='A@'><transition event='e@' cond='n@ &lt; {}' target='B@'><assign "
                                       "location='n@' expr='n@ + 1'/></transition></state>"
                                       "<state id='B@'><transition event='e@' target='A@'/></state></state>",
                                       most),
                           "@", std::to_string(region));
    }
    return test::scxml("<parallel id='P'>" + body + "</parallel>");
}

/// Three weighted ways out of each state. For Qt, which has no weights, they are conditions on `Math.random()`.
std::string weighted(std::uint32_t states, bool isForQt) {
    test::Dice dice(states);
    std::string body;
    for (std::uint32_t state = 0; state < states; ++state) {
        const std::array weights{1 + dice.below(9), 1 + dice.below(9), 1 + dice.below(9)};
        std::uint32_t left = weights[0] + weights[1] + weights[2];
        body += fmt::format("<state id='S{}'>", state);
        for (const std::uint32_t weight : weights) {
            const std::string condition =
                weight < left ? fmt::format("cond='Math.random() &lt; {}'", 1.0 * weight / left) : "";
            body += fmt::format("<transition event='updateFSM' {} target='S{}'/>",
                                isForQt ? condition : fmt::format("fsm:weight='{}'", weight),
                                (state + 1 + dice.below(states - 1)) % states);
            left -= weight;
        }
        body += "</state>";
    }
    return test::scxml(body, "version='1.0' datamodel='ecmascript'");
}

void timeSimulation(std::uint32_t states) {
    constexpr std::uint64_t ticks = 2'000'000;
    constexpr int qtTicks = 10'000;
    const compiler::Program program = test::programOf(weighted(states, false));
    const auto rateOn = [&](unsigned threads) {
        return 8.0 * ticks / 1000 /
               bench::medianTime([&] { analysis::simulate(program, {.ticks = ticks, .runs = 8, .threads = threads}); });
    };
    QByteArray bytes = QByteArray::fromStdString(weighted(states, true));
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    const std::unique_ptr<QScxmlStateMachine> machine(QScxmlStateMachine::fromData(&buffer));
    machine->start();
    int settlings = 0;
    QObject::connect(machine.get(), &QScxmlStateMachine::reachedStableState, [&settlings] { ++settlings; });
    const double qt = qtTicks / 1000.0 / bench::medianTime([&] {
                          for (int tick = 0; tick < qtTicks; ++tick) {
                              machine->submitEvent("updateFSM");
                          }
                          QCoreApplication::processEvents();
                      });
    if (settlings == 0) {
        throw std::runtime_error("Qt SCXML did not run the chart");
    }
    const double one = rateOn(1);
    fmt::print("{:6} states{:10.1f}{:12.1f}{:11.3f} ({:.0f}x)\n", states, one, rateOn(0), qt, one / qt);
}

} // namespace

int main(int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    fmt::print("verify                configurations    each second   bytes  ending\n");
    timeVerify("2 counters", counters(2, 900));
    timeVerify("4 counters", counters(4, 20));
    for (const char* name : {"guard", "timers", "done", "rejected_eventless"}) {
        timeVerify(name, test::contentsOf(test::inSource(fmt::format("tests/cases/{}.scxml", name))));
    }
    const QCoreApplication application(argc, argv);
    fmt::print("million ticks/s  one core  every core   Qt SCXML\n");
    for (const std::uint32_t states : {3U, 30U, 1000U}) {
        timeSimulation(states);
    }
    timeChecks();
}
