#include "tests/support/benchmark_charts.hpp"

#include "tests/support/charts.hpp"
#include "tests/support/random_chart.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>

namespace tickfsm::test {
namespace {

std::string chartAround(const std::string& body) {
    return scxml(body, R"(version="1.0" datamodel="ecmascript" name="Chart")");
}

std::vector<std::uint32_t> someOf(Dice& dice, std::uint32_t all, std::uint32_t count) {
    std::vector<std::uint32_t> chosen(all);
    std::iota(chosen.begin(), chosen.end(), 0);
    while (chosen.size() > count) {
        chosen.erase(chosen.begin() + dice.below(chosen.size()));
    }
    return chosen;
}

/// A state's first transition goes round the ring of its siblings, so that each is reached.
std::uint32_t sibling(Dice& dice, std::uint32_t own, std::uint32_t count, bool isFirst) {
    return (own + 1 + (isFirst ? 0 : dice.below(count - 1))) % count;
}

class NestedMaker {
public:
    NestedMaker(std::uint32_t seed, std::uint32_t events) : dice_(seed), events_(events) {}

    std::string children(const std::string& parent, std::uint32_t count, int depth, bool isInRegion,
                         bool isRecalled = false) {
        std::vector<Child> all;
        for (std::uint32_t index = 0; index < count; ++index) {
            const bool nests = !isInRegion && depth < 2 && dice_.below(4) < (depth == 0 ? 3U : 1U);
            const bool isParallel = nests && depth == 0 && dice_.oneIn(3);
            // Boost.MSM cannot say that a history is passed by when an outer one leads to its state.
            all.push_back({fmt::format("{}_{}", parent, index), nests, isParallel,
                           nests && !isParallel && index > 0 && dice_.oneIn(3) && !isRecalled});
        }
        std::string text;
        for (std::uint32_t index = 0; index < count; ++index) {
            const Child& child = all[index];
            text += fmt::format(
                R"(<{0} id="{1}"><onentry><fsm:call name="enter{1}"/></onentry><onexit><fsm:call name="exit{1}"/></onexit>)",
                child.isParallel ? "parallel" : "state", child.name);
            text += transitions(all, index, isInRegion) + inside(child, depth);
            text += child.isParallel ? "</parallel>\n" : "</state>\n";
        }
        return text;
    }

private:
    struct Child {
        std::string name;
        bool nests;
        bool isParallel;
        bool hasHistory;
    };

    std::string transitions(const std::vector<Child>& all, std::uint32_t own, bool isInRegion) {
        std::string text;
        for (const std::uint32_t event : someOf(dice_, events_, (all[own].nests ? 1 : 2) + dice_.below(2))) {
            const Child& target = all[sibling(dice_, own, nextId(all), text.empty())];
            const std::string guard = !isInRegion && !text.empty() && dice_.oneIn(3)
                                          ? fmt::format(R"( cond="level &gt;= {}")", dice_.below(12))
                                          : "";
            const std::string action =
                dice_.oneIn(5)
                    ? fmt::format(R"x(<assign location="level" expr="(level + {}) % 16"/>)x", 1 + (2 * dice_.below(4)))
                    : "";
            text += fmt::format("<transition event=\"e{}\"{} target=\"{}{}\">{}</transition>\n", event, guard,
                                target.name, target.hasHistory ? "H" : "", action);
        }
        return text;
    }

    std::string inside(const Child& child, int depth) {
        std::string text = child.hasHistory
                               ? fmt::format(R"(<history id="{0}H"><transition target="{0}_0"/></history>)", child.name)
                               : "";
        for (const char* region : {"a", "b"}) {
            text += child.isParallel ? fmt::format("<state id=\"{}{}\">{}</state>", child.name, region,
                                                   children(child.name + region, 2 + dice_.below(2), depth + 1, true))
                                     : "";
        }
        return child.nests && !child.isParallel
                   ? text + children(child.name, 3 + dice_.below(2), depth + 1, false, child.hasHistory)
                   : text;
    }

    Dice dice_;
    std::uint32_t events_;
};

} // namespace

std::string flatChart(std::uint32_t seed, std::uint32_t states, std::uint32_t events) {
    Dice dice(seed);
    std::string body;
    int number = 0;
    for (std::uint32_t state = 0; state < states; ++state) {
        std::string transitions;
        for (const std::uint32_t event : someOf(dice, events, events * 2 / 3)) {
            transitions += fmt::format(
                "<transition event=\"e{}\" target=\"S{}\"><fsm:call name=\"count\" args=\"{}\"/></transition>\n", event,
                sibling(dice, state, states, transitions.empty()), ++number);
        }
        body += fmt::format("<state id=\"S{}\">\n{}</state>\n", state, transitions);
    }
    return chartAround(body);
}

std::string nestedChart(std::uint32_t seed, std::uint32_t topStates, std::uint32_t events) {
    return chartAround(R"(<datamodel><data id="level" fsm:type="int" expr="0"/></datamodel>)" +
                       NestedMaker(seed, events).children("S", topStates, 0, false));
}

std::string crowdChart(std::uint32_t seed, std::uint32_t states, std::uint32_t variables) {
    Dice dice(seed);
    std::string body = "<datamodel>";
    for (std::uint32_t variable = 0; variable < variables; ++variable) {
        body += fmt::format(R"(<data id="v{}" fsm:type="float" expr="0"/>)", variable);
    }
    body += "</datamodel>\n";
    for (std::uint32_t state = 0; state < states; ++state) {
        body += fmt::format("<state id=\"S{}\">\n", state);
        for (std::uint32_t index = 0, count = 2 + dice.below(2); index < count; ++index) {
            std::string guard;
            for (const std::uint32_t variable : someOf(dice, variables, 1 + dice.below(2))) {
                const std::uint32_t order = dice.below(4);
                const double margin = 10 + (dice.below(60) / 2.0);
                guard += fmt::format("{}v{} {} {:.1f}", guard.empty() ? "" : " &amp;&amp; ", variable,
                                     std::array{"&lt;", "&lt;=", "&gt;", "&gt;="}.at(order),
                                     order < 2 ? margin : 100 - margin);
            }
            body += fmt::format("<transition event=\"updateFSM\" cond=\"{}\" target=\"S{}\"/>\n", guard,
                                sibling(dice, state, states, index == 0));
        }
        body += "</state>\n";
    }
    return chartAround(body);
}

} // namespace tickfsm::test
