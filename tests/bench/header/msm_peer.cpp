#include "core/base/text.hpp"
#include "core/codegen/statements.hpp"
#include "tests/bench/header/peers.hpp"

#include <ranges>

namespace tickfsm::bench {
namespace {

using Kind = compiler::State::Kind;

// Each event carries the delegate and the variables.
constexpr std::string_view opening = R"(
#include <boost/msm/backmp11/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/history_policies.hpp>
#include <boost/msm/front/state_machine_def.hpp>
namespace front = boost::msm::front;
namespace back = boost::msm::backmp11;
struct Config : back::state_machine_config { template <class T> using event_container = back::no_event_container<T>; };
template <int> struct Sent { Delegate& delegate; PeerVars& vars; };
#define CONTEXT [[maybe_unused]] Delegate& delegate = sent.delegate; [[maybe_unused]] PeerVars& vars = sent.vars;
#define FUNCTOR template <class E, class F, class S, class T> auto operator()(const E& sent, F&, S&, T&) const
)";

class MsmWriter {
public:
    explicit MsmWriter(codegen::Blueprint& chart) : chart_(&chart), program_(&chart.program) {}

    std::string write() {
        writeState(none);
        std::string cases;
        for (EventId event = program_->events.names().size() > 1 ? 1 : 0; event < program_->events.names().size();
             ++event) {
            cases += fmt::format("case {}: machine.process_event(Sent<{}>{{delegate, vars}}); break;\n",
                                 std::max(event, 1U) - 1, event);
        }
        return fmt::format(
            "{}{}struct Msm {{\nS{} machine;\n"
            "void start(Delegate& delegate, PeerVars& vars) {{ machine.start(Sent<-1>{{delegate, vars}}); }}\n"
            "[[gnu::always_inline]] void send(Delegate& delegate, PeerVars& vars, int event) {{\nswitch (event) "
            "{{\n{}}}\n}}\n}};\n",
            opening, text_, none, cases);
    }

private:
    void writeState(StateId id) {
        const compiler::State& state = program_->state(id);
        const std::string hooks =
            fmt::format("template <class E, class F> void on_entry(const E& sent, F&) {{ CONTEXT {} }}\n"
                        "template <class E, class F> void on_exit(const E& sent, F&) {{ CONTEXT {} }}\n",
                        statementsFor(*chart_, state.onEntry), statementsFor(*chart_, state.onExit));
        if (state.isLeaf()) {
            text_ += fmt::format("struct S{} : front::state<> {{\n{}}};\n", id, hooks);
            return;
        }
        std::vector<std::string> initials;
        std::vector<std::string> rows;
        for (const StateId region :
             state.kind == Kind::Parallel ? program_->structure->childrenOf(id) : std::vector{id}) {
            initials.push_back(
                fmt::format("S{}", program_->state(region).defaultTargets.of(program_->targets).front()));
            for (const StateId child : program_->structure->childrenOf(region)) {
                writeState(child);
                addRows(child, rows);
            }
        }
        text_ += fmt::format("struct Front{0} : front::state_machine_def<Front{0}> {{\n{1}using initial_state = "
                             "boost::mp11::mp_list<{2}>;\n"
                             "using transition_table = boost::mp11::mp_list<{3}>;\nusing history = front::{4};\n"
                             "template <class F, class E> void no_transition(const E&, F&, int) {{}}\n}};\n"
                             "using S{0} = back::state_machine<Front{0}, Config>;\n",
                             id, hooks, join(initials, ", "), join(rows, ",\n"),
                             state.histories.empty() ? "no_history" : "always_shallow_history");
    }

    /// MSM tries the last row first.
    void addRows(StateId source, std::vector<std::string>& rows) {
        for (const auto [event, id] : std::views::reverse(program_->states[source].reactions.byEvent)) {
            const compiler::Transition& transition = program_->transitions[id];
            const compiler::State& target = program_->states[transition.target];
            const std::string asking =
                event == compiler::EventNames::tick
                    ? fmt::format("delegate.switchState(vars.agent, {}, {});", source, transition.target)
                    : "";
            const bool isGuarded = transition.condition != none;
            text_ += fmt::format("struct Action{} {{ FUNCTOR {{ CONTEXT {}{} }} }};\n", id, asking,
                                 statementsFor(*chart_, transition.actions));
            text_ += isGuarded ? fmt::format("struct Guard{} {{ FUNCTOR {{ CONTEXT return {}; }} }};\n", id,
                                             codegen::ExpressionWriter(*chart_).condition(transition.condition))
                               : "";
            rows.push_back(fmt::format("front::Row<S{}, Sent<{}>, S{}, Action{}, {}>", source, event,
                                       target.isHistory() ? target.parent : transition.target, id,
                                       isGuarded ? fmt::format("Guard{}", id) : "front::none"));
        }
    }

    codegen::Blueprint* chart_;
    const compiler::Program* program_;
    std::string text_;
};

} // namespace

std::string msmPeer(codegen::Blueprint& chart) {
    return MsmWriter(chart).write();
}

} // namespace tickfsm::bench
