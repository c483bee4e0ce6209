#include "core/codegen/statements.hpp"
#include "core/compile/entry.hpp"
#include "tests/bench/header/peers.hpp"

#include <algorithm>

namespace tickfsm::bench {
namespace {

using codegen::Code;
using compiler::Transition;
using Memories = compiler::EntryPlanner::Memories;
/// Every active state.
using Configuration = std::set<StateId>;

class SwitchWriter {
public:
    explicit SwitchWriter(codegen::Blueprint& chart)
        : chart_(&chart), program_(&chart.program), planner_(chart.program) {}

    std::string write() {
        // Numbered as their states are, where a configuration is one state.
        for (StateId state = 0; !chart_->sheet.uses("nested") && state < program_->states.size(); ++state) {
            numberOf({state});
        }
        Code start;
        enter(start, {}, {nullptr});
        codegen::Cases cases;
        for (std::size_t number = 0; number < configurations_.size(); ++number) {
            cases.add(std::to_string(number), reactionsOf(Configuration(configurations_[number])));
        }
        return fmt::format("struct Switch {{\nstd::uint16_t state = 0;\nstd::uint16_t history[{}] = {{}};\n"
                           "template <class Vars> void start([[maybe_unused]] Delegate& delegate, [[maybe_unused]] "
                           "Vars& vars) {{\n{}}}\n"
                           "template <class Vars> [[gnu::always_inline]] void send([[maybe_unused]] Delegate& "
                           "delegate, [[maybe_unused]] "
                           "Vars& vars, [[maybe_unused]] int event) {{\n{}}}\n}};\n",
                           program_->historyCount + 1, start.text(), cases.switchOn("state").text());
    }

private:
    std::size_t numberOf(const Configuration& configuration) {
        if (std::ranges::count(configurations_, configuration) == 0) {
            configurations_.push_back(configuration);
        }
        return static_cast<std::size_t>(std::ranges::find(configurations_, configuration) - configurations_.begin());
    }

    std::string reactionsOf(const Configuration& active) {
        if (program_->events.names().size() == 1) {
            return reactionTo(active, compiler::EventNames::tick);
        }
        codegen::Cases cases;
        for (EventId event = 1; event < program_->events.names().size(); ++event) {
            cases.add(std::to_string(event - 1), reactionTo(active, event));
        }
        return cases.switchOn("event").text();
    }

    std::string reactionTo(const Configuration& active, EventId event) {
        std::vector<const Transition*> inRegions;
        std::vector<const Transition*> others;
        for (const StateId state : std::vector(active.rbegin(), active.rend())) {
            for (const auto reaction : program_->states[state].reactions.on(event)) {
                auto& list = chart_->places.of(state).fork != none ? inRegions : others;
                list.insert(&list == &others ? list.end() : list.begin(), &program_->transitions[reaction.transition]);
            }
        }
        Code out;
        if (!inRegions.empty()) {
            take(out, active, inRegions);
            return out.text();
        }
        for (const Transition* transition : others) {
            if (transition->condition == none) {
                take(out, active, {transition});
                break;
            }
            out.add("if ({}) {{", codegen::ExpressionWriter(*chart_).condition(transition->condition));
            take(out, active, {transition});
            out.add("}");
        }
        return out.text();
    }

    void take(Code& out, const Configuration& before, const std::vector<const Transition*>& transitions) {
        if (program_->events.names().size() == 1) {
            out.add("delegate.switchState(vars.agent, {}, {});", transitions[0]->source, transitions[0]->target);
        }
        Configuration active = before;
        for (auto state = before.rbegin(); state != before.rend(); ++state) {
            if (std::ranges::none_of(
                    transitions, [&](const Transition* each) { return program_->isWithin(*state, each->source); })) {
                continue;
            }
            for (const StateId history : program_->states[*state].histories) {
                out.add("history[{}] = {};", program_->states[history].memory, *before.upper_bound(*state));
            }
            out.add(statementsFor(*chart_, program_->states[*state].onExit));
            active.erase(*state);
        }
        for (const Transition* transition : transitions) {
            out.add(statementsFor(*chart_, transition->actions));
        }
        enter(out, active, transitions);
    }

    void enter(Code& out, const Configuration& active, const std::vector<const Transition*>& transitions) {
        const compiler::State& target = program_->state(transitions[0] != nullptr ? transitions[0]->target : none);
        Memories memories(program_->historyCount);
        if (!target.isHistory()) {
            out.add(entering(active, transitions, memories));
            return;
        }
        const std::string byDefault = entering(active, transitions, memories);
        codegen::Cases cases;
        for (const StateId child : program_->structure->childrenOf(target.parent)) {
            memories[target.memory] = {child};
            cases.add(std::to_string(child), child != target.onward ? entering(active, transitions, memories) : "");
        }
        out.add(cases.switchOn(fmt::format("history[{}]", target.memory), byDefault).text());
    }

    /// A null transition is the start.
    std::string entering(Configuration active, const std::vector<const Transition*>& transitions,
                         const Memories& memories) {
        std::string text;
        for (const Transition* transition : transitions) {
            for (const auto step :
                 transition != nullptr
                     ? planner_.plan(transition->domain, transition->targets.of(program_->targets), memories)
                     : planner_.plan(none, {}, memories)) {
                text += statementsFor(*chart_, program_->states[step.state].onEntry);
                active.insert(step.state);
            }
        }
        return text + fmt::format("state = {};\nreturn ;", numberOf(active));
    }

    codegen::Blueprint* chart_;
    const compiler::Program* program_;
    compiler::EntryPlanner planner_;
    std::vector<Configuration> configurations_;
};

} // namespace

std::string switchPeer(codegen::Blueprint& chart) {
    return SwitchWriter(chart).write();
}

} // namespace tickfsm::bench
