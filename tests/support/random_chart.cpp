#include "tests/support/random_chart.hpp"

#include "core/xml/source_text.hpp"
#include "tests/support/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace tickfsm::test {
namespace {

constexpr std::array stateNames{"Idle",  "Run",  "Jump",     "Fall",  "Swim",  "class", "NULL",
                                "ERROR", "a-b",  "a_b",      "Ждать", "*/\"x", "9",     "tail\\",
                                "State", "_Odd", "delegate", "event", "<b>&",  "q?\?/"};
constexpr std::array descriptors{
    "updateFSM", "updateFSM",    "updateFSM", "hit",   "hit.head", "hit.*",          "hitch", "*",
    "go stop",   "updateFSM go", "delete",    "a.b.c", "a.b",      "updateFSM.late", "input", "Event"};
constexpr std::array callNames{"walk", "jump", "log", "new", "switchState", "play-sound", "State"};
constexpr std::array arguments{"",   "",        "",           "1",     "-2.5, true",       "'it\\'s', 0x10",
                               ".5", "1e3, 5.", "4294967296", "false", R"("a\"b\n?\?/ é")"};
constexpr std::array reasons{"too tired", "ends in \\", "two\nlines */", "(delegate", "{braces} {"};

std::string attribute(std::string_view name, std::string_view value) {
    return fmt::format(" {}=\"{}\"", name, xml::escapeValue(value, '"'));
}

/// Each statement draws once, as the order in which arguments are evaluated differs between compilers.
class ChartMaker {
public:
    explicit ChartMaker(Dice& dice)
        : dice_(&dice), hasEvents_(!dice.oneIn(4)), hasEventless_(dice.oneIn(3)), hasBlocks_(!dice.oneIn(3)) {
        std::vector<std::string> pool(stateNames.begin(), stateNames.end());
        for (std::uint32_t count = 1 + dice.below(7); count > 0; --count) {
            const auto chosen = pool.begin() + dice.below(pool.size());
            states_.push_back(*chosen);
            pool.erase(chosen);
        }
    }

    std::string make() {
        std::string root = stateAttribute("initial", dice_->oneIn(2));
        for (const std::string& name : states_) {
            state(name, name != states_.front() && dice_->oneIn(9));
        }
        for (std::uint32_t count = dice_->oneIn(3) ? 1 + dice_->below(3) : 0; count > 0; --count) {
            transition("  ");
        }
        if (!dice_->oneIn(5)) {
            table();
        }
        root += attribute("name", dice_->pick(stateNames));
        body_.pop_back();
        return scxml(body_, root);
    }

private:
    void state(const std::string& name, bool isFinal) {
        const char* tag = isFinal ? "final" : "state";
        body_ += fmt::format("  <{}{}>\n", tag, attribute("id", name));
        for (const std::string_view block : {"onentry", "fsm:ontick", "onexit"}) {
            if (hasBlocks_ && dice_->oneIn(3) && (!isFinal || block != "fsm:ontick")) {
                element("    ", block, "");
            }
        }
        body_ += dice_->oneIn(4) ? "    <!-- a note -->\n" : "";
        for (std::uint32_t count = isFinal ? 0 : dice_->below(5); count > 0; --count) {
            transition("    ");
        }
        body_ += fmt::format("  </{}>\n", tag);
    }

    void transition(const std::string& indent) {
        const bool isEventless = hasEventless_ && dice_->oneIn(3);
        std::string attributes =
            isEventless ? "" : attribute("event", hasEvents_ ? dice_->pick(descriptors) : "updateFSM");
        attributes += stateAttribute("target", !dice_->oneIn(isEventless ? 12 : 6));
        element(indent, "transition", attributes);
    }

    void table() {
        body_ += dice_->oneIn(4) ? "  <fsm:delegate default=\"reject\">\n" : "  <fsm:delegate>\n";
        for (std::uint32_t count = dice_->below(8); count > 0; --count) {
            const std::string_view verdict = dice_->pick(std::array{"accept", "reject", "redirect"});
            std::string attributes = stateAttribute("from", !dice_->oneIn(4));
            attributes += stateAttribute("to", !dice_->oneIn(3));
            attributes += attribute("verdict", verdict) + stateAttribute("target", verdict == "redirect");
            attributes += dice_->oneIn(3) ? attribute("reason", dice_->pick(reasons)) : "";
            element("    ", "fsm:rule", attributes);
        }
        body_ += "  </fsm:delegate>\n";
    }

    /// With up to two calls in it.
    void element(const std::string& indent, std::string_view tag, const std::string& attributes) {
        const std::uint32_t calls = dice_->below(3);
        body_ += fmt::format("{}<{}{}{}>\n", indent, tag, attributes, calls == 0 ? "/" : "");
        for (std::uint32_t call = 0; call < calls; ++call) {
            body_ += indent + "  <fsm:call" + attribute("name", dice_->pick(callNames));
            const std::string_view args = dice_->pick(arguments);
            body_ += (args.empty() ? "" : attribute("args", args)) + "/>\n";
        }
        body_ += calls == 0 ? "" : fmt::format("{}</{}>\n", indent, tag);
    }

    std::string stateAttribute(std::string_view name, bool wanted) {
        return wanted ? attribute(name, dice_->pick(states_)) : "";
    }

    Dice* dice_;
    bool hasEvents_;
    bool hasEventless_;
    bool hasBlocks_;
    std::vector<std::string> states_;
    std::string body_;
};

} // namespace

std::string randomChart(Dice& dice) {
    return ChartMaker(dice).make();
}

sim::Input randomInput(Dice& dice, const compiler::Program& program) {
    const std::uint32_t kind = dice.below(10);
    if (const std::size_t events = program.events.names().size() - 1; kind < 4 && events > 0) {
        return sim::Input::send(1 + dice.below(events));
    }
    if (kind == 4) {
        return sim::Input::wait(program.period);
    }
    const StateId state = dice.below(program.states.size());
    return kind == 5 && !program.states[state].isHistory() ? sim::Input::force(state)
                                                           : sim::Input::tick(program.period);
}

bool isLegal(const compiler::Program& program, const std::vector<StateId>& leaves) {
    std::map<StateId, std::set<StateId>> activeChildren;
    for (const StateId leaf : leaves) {
        for (StateId state = leaf; state != none; state = program.states[state].parent) {
            activeChildren[program.states[state].parent].insert(state);
        }
    }
    const auto isComplete = [&](const auto& active) {
        const bool isParallel = program.state(active.first).kind == compiler::State::Kind::Parallel;
        return active.second.size() == (isParallel ? program.structure->childrenOf(active.first).size() : 1);
    };
    return !leaves.empty() && std::ranges::adjacent_find(leaves, std::greater_equal{}) == leaves.end() &&
           std::ranges::all_of(leaves, [&](StateId leaf) { return program.states[leaf].isLeaf(); }) &&
           std::ranges::all_of(activeChildren, isComplete);
}

std::string largeChart(std::size_t states, Reach reach) {
    Dice dice(static_cast<std::uint32_t>(states));
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(states))));
    std::string body;
    std::string rules;
    for (std::size_t state = 0; state < states; ++state) {
        body += fmt::format("  <state id=\"S{}\">\n    <qt:editorinfo geometry=\"{};{};-80;-28;160;56\"/>\n", state,
                            380 * (state % columns), 240 * (state / columns));
        const std::size_t refuge =
            reach == Reach::Anywhere || dice.oneIn(20) ? dice.below(states) : state + columns + 1;
        const std::size_t below = reach == Reach::Anywhere ? dice.below(states) : state + columns;
        for (const auto& [event, target] : {std::pair{"updateFSM", state + 1}, {"hit", below}, {"flee", refuge}}) {
            body += fmt::format("    <transition event=\"{}\" target=\"S{}\"><fsm:call name=\"step\"/></transition>\n",
                                event, target % states);
        }
        body += "  </state>\n";
        rules += dice.oneIn(10) ? fmt::format("    <fsm:rule from=\"S{}\" to=\"S{}\" verdict=\"reject\"/>\n", state,
                                              refuge % states)
                                : "";
    }
    return scxml(body + "  <fsm:delegate>\n" + rules + "  </fsm:delegate>",
                 fmt::format(R"(name="Large" xmlns:qt="{}")", model::qtSpace));
}

} // namespace tickfsm::test
