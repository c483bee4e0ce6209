// The interpreter beside Qt SCXML, on the same charts and the same ticks.
#include "core/base/text.hpp"
#include "core/sim/interpreter.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"

#include <fmt/core.h>

#include <QBuffer>
#include <QCoreApplication>
#include <QScxmlStateMachine>

#include <chrono>

namespace {

using namespace tickfsm;

/// States on a ring, each of which holds `depth` levels, and in the last of those `regions` that each flip on a tick.
/// With no regions, the tick moves on round the ring.
std::string ring(int states, int depth, int regions) {
    std::string body;
    for (int state = 0; state < states; ++state) {
        std::string inside =
            regions == 0 ? fmt::format("<transition event='updateFSM' target='S{}'/>", (state + 1) % states) : "";
        for (int region = 0; region < regions; ++region) {
            inside += replaceAll("<state id='@'><state id='@a'><transition event='updateFSM' target='@b'/></state>"
                                 "<state id='@b'><transition event='updateFSM' target='@a'/></state></state>",
                                 "@", fmt::format("R{}_{}", state, region));
        }
        for (int level = 0; level < depth; ++level) {
            inside = fmt::format("<{0} id='L{1}_{2}'>{3}</{0}>", level == 0 && regions > 0 ? "parallel" : "state",
                                 state, level, inside);
        }
        body += fmt::format("<state id='S{}'>{}</state>\n", state, inside);
    }
    return test::scxml(body, "version='1.0' datamodel='null'");
}

/// The best of five runs, each of which does `count` things.
double nanosecondsEach(int count, const auto& work) {
    double best = 1e18;
    for (int run = 0; run < 5; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work(count);
        best = std::min(
            best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / count);
    }
    return best;
}

void compare(std::string_view name, const std::string& chart) {
    const compiler::Program program = test::programOf(chart);
    const sim::Input tick = sim::Input::tick(program.period);
    sim::Interpreter ours(program);
    ours.apply({});
    const auto timeOurs = [&](sim::Record* record) {
        return nanosecondsEach(1'000'003, [&](int ticks) {
            for (; ticks > 0; --ticks) {
                ours.apply(tick, {}, record);
            }
        });
    };
    sim::Record record;
    const double unobserved = timeOurs(nullptr);
    const double observed = timeOurs(&record);

    QByteArray bytes = QByteArray::fromStdString(chart);
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    const std::unique_ptr<QScxmlStateMachine> theirs(QScxmlStateMachine::fromData(&buffer));
    theirs->start();
    QCoreApplication::processEvents();
    const QString event = "updateFSM";
    constexpr int qtTicks = 20'003;
    const double qt =
        nanosecondsEach(qtTicks, [&](int ticks) { // One trip through the event loop for all, which is Qt's fastest.
            for (; ticks > 0; --ticks) {
                theirs->submitEvent(event);
            }
            QCoreApplication::processEvents();
        });

    sim::Interpreter same(program);
    same.apply({});
    for (int count = 0; count < 5 * qtTicks; ++count) {
        same.apply(tick);
    }
    if (!theirs->isActive(QString::fromStdString(program.nameOf(same.snapshot().leaves.front())))) {
        throw std::runtime_error("the two machines have come to different states");
    }
    fmt::print("{:<22}{:8.0f} ns{:8.1f} ns{:7.0f}x{:10.1f} ns\n", name, qt, unobserved, qt / unobserved, observed);
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    fmt::print("a tick                   Qt SCXML    TickFSM   ratio     observed\n");
    compare("flat, 3 states", ring(3, 0, 0));
    compare("flat, 1,000 states", ring(1000, 0, 0));
    compare("nested 4 deep", ring(8, 3, 0));
    compare("4 parallel regions", ring(2, 2, 4));

    for (const std::size_t states : {10'000U, 80'000U}) {
        const std::string chart = test::largeChart(states);
        fmt::print("reading and compiling {} states: {:.0f} ms\n", states,
                   nanosecondsEach(1, [&](int) { test::programOf(chart); }) / 1e6);
    }
}
