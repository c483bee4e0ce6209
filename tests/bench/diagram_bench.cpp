// `tickfsm-cli export` to and from diagrams, as a whole process.
#include "tests/bench/measuring.hpp"
#include "tests/support/random_chart.hpp"

namespace {

using namespace tickfsm;

/// Nested, with forks, and with labels that each need a name of their own.
std::string proseDiagram(std::size_t states) {
    std::string text = "stateDiagram-v2\n";
    for (std::size_t group = 0; group < states / 10; ++group) {
        text += fmt::format("state G{0} {{\n  state f{0} <<fork>>\n  state j{0} <<join>>\n  [*] --> A{0}\n"
                            "  A{0} --> f{0} : order {0} arrives [stock {0} is left] / tell the clerk {0}\n"
                            "  f{0} --> B{0}\n  f{0} --> C{0}\n  B{0} --> j{0} : paid [sum{0} > 0] / sum{0} = 0\n"
                            "  C{0} --> j{0} : packed\n  j{0} --> [*]\n}}\nG{0} --> G{1}\n",
                            group, (group + 1) % (states / 10));
    }
    return text;
}

} // namespace

int main() {
    for (const std::size_t states : {10'000U, 100'000U}) {
        const test::Workspace work;
        work.write("chart.scxml", test::largeChart(states));
        work.write("prose.mmd", proseDiagram(states));
        for (const auto& [from, to] : {std::pair{"chart.scxml", "out.puml"},
                                       {"chart.scxml", "out.mmd"},
                                       {"chart.scxml", "out.dot"},
                                       {"out.puml", "out.scxml"},
                                       {"out.mmd", "out.scxml"},
                                       {"prose.mmd", "out.scxml"}}) {
            const std::string command = fmt::format("rm -f {1} && tickfsm-cli export {0} -o {1}", from, to);
            const auto convert = [&] {
                if (const test::Workspace::Outcome outcome = work.run(command); outcome.status != 0) {
                    throw std::runtime_error(outcome.errors);
                }
            };
            fmt::print("{:>7} states  {:<11} to {:<9} {:6.0f} ms\n", states, from, to,
                       bench::medianOf(3, [&] { return bench::millisecondsOf(convert); }));
        }
    }
}
