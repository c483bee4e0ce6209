#pragma once

#include "core/base/limits.hpp"
#include "core/compile/entry.hpp"
#include "core/compile/program.hpp"
#include "core/sim/chooser.hpp"
#include "core/sim/inquiry.hpp"
#include "core/sim/record.hpp"
#include "core/sim/snapshot.hpp"
#include "core/sim/tally.hpp"

#include <functional>

namespace tickfsm::sim {

/// The host's `switchState(old, leaf)`. An empty one accepts everything.
using Host = std::function<Answer(StateId from, StateId leaf)>;

/// SCXML's algorithm, with ticks, a delegate, weights and time. It keeps its lists, so a long run does not allocate.
/// Its parts are in interpreter.cpp (inputs and time), selection.cpp, microstep.cpp, execution.cpp and inquiry.cpp.
class Interpreter {
public:
    /// If the snapshot has no leaves, the first input other than `Set` must be `Start`.
    Interpreter(const compiler::Program& program, Snapshot snapshot);
    explicit Interpreter(const compiler::Program& program, std::uint32_t seed = 0)
        : Interpreter(program, Snapshot(program, seed)) {}

    /// Without a record, no work goes into observing. An inquiry needs a record.
    Fault apply(const Input& input, const Host& host = {}, Record* record = nullptr, Inquiry* inquiry = nullptr);

    void setTally(Tally* tally) { tally_ = tally; }
    /// Each input's record is left here, whether or not `apply` is given one too.
    void setEcho(Record* echo) { echo_ = echo; }
    void setChooser(Chooser* chooser) { chooser_ = chooser; }
    /// Makes it another machine, in less time than constructing one takes. `change` is given its snapshot.
    void rewrite(const auto& change) {
        markActive(0);
        change(now_);
        markActive(1);
    }

    /// The invariants that do not hold, now that this input is over.
    void findBreaches(const Input& input, std::vector<std::uint32_t>& breaches);
    [[nodiscard]] bool isDone() const { return done_; }
    [[nodiscard]] const Snapshot& snapshot() const { return now_; }
    [[nodiscard]] bool isActive(StateId state) const { return active_[state] != 0; }
    /// The moment at which a wait would next stop, or `Duration::max()`.
    [[nodiscard]] Duration nextStop() const;
    /// `code` is the program's own, or has been typed against its symbols.
    Value evaluate(const expr::Code& code, expr::ExprId id);

private:
    using Reaction = compiler::Reactions::Reaction;

    struct Selected {
        const compiler::Transition* transition;
        /// The active leaf for which it was first selected.
        StateId from;
        StateId domain;
        /// False if it has no target or acts so, or has been rejected.
        bool moves;
        bool runsActions = true;
        /// The target of a redirect.
        StateId detour = none;
    };

    // Inputs and time.
    void markActive(std::uint16_t isActive);
    void start();
    void tick(Duration dt);
    void propose(TransitionId id);
    void wait(Duration dt);
    void force(StateId state);
    void stopUntil(Duration end);
    void moveClock(Duration to);
    void process(expr::StringId name, std::span<const Value> fields);
    void processFirst(EventQueue& queue);
    void settle() {
        if (maySelect() && (program_->hasEventless || !internal_.empty() || !selfSent_.empty())) {
            runToRest();
        }
    }
    void runToRest();
    void finishRecord(const Input& input);
    [[nodiscard]] bool hasEnded() const { return done_ || fault_ != Fault::None; }

    // Selection.
    /// Counts a selection. False if the input has ended.
    bool maySelect() {
        if (!hasEnded() && ++selections_ > limits::selectionsPerInput) {
            fault_ = Fault::Loop;
        }
        return !hasEnded();
    }
    /// Selects the transitions for the event, or those that need none, and takes them. False if there are none.
    template <bool eventless>
    bool step(EventId event);
    /// The transition of the leaf or of its nearest ancestor that has one. Null if it has been found for another leaf.
    template <bool eventless>
    const compiler::Transition* selectFor(StateId leaf, EventId event, bool isShared);
    TransitionId choose(std::span<const Reaction> candidates);
    TransitionId draw(std::span<const Reaction> candidates);
    /// `Chosen` if nothing keeps it from being that.
    Cause obstacleTo(TransitionId id);
    void note(TransitionId id, Cause cause, TransitionId rival = none) {
        if (inquiry_ != nullptr) {
            addFinding(id, cause, rival);
        }
    }
    void addUnlessPreempted(const Selected& candidate);
    [[nodiscard]] bool conflict(const Selected& one, const Selected& other) const;

    // The microstep.
    void microstep();
    /// Whether there is nothing to decide, and nobody to tell.
    [[nodiscard]] bool isFree(const compiler::Transition& transition) const {
        return transition.passesFreely && isAlone_;
    }
    /// The whole microstep, for a free transition from the only leaf.
    void takeFreely(const compiler::Transition& transition);
    void countFree(const compiler::Transition& transition, bool moves) {
        if (tally_ != nullptr) {
            tally_->count(static_cast<TransitionId>(&transition - program_->transitions.data()),
                          moves ? Verdict::Accept : Verdict::Unchanged);
        }
    }
    void decide(Selected& selected);
    model::Ruling consultTable(const Selected& selected);
    void consultHost(const model::Ruling& ruling, Outcome& outcome) const;
    void noteTaken(const compiler::Transition& transition);
    [[nodiscard]] StateId leadsTo(StateId state) const;
    void exitStates(StateId domain);
    void recordHistories(StateId domain);
    void enterStates(std::span<const compiler::EntryStep> steps);
    void enter(StateId id);
    void arrive(const compiler::State& state);
    void leave(StateId id);
    void startTimers(const compiler::State& state);
    void raiseDone(const compiler::State& parent);
    [[nodiscard]] bool isInFinalState(StateId id) const;
    [[nodiscard]] std::span<const StateId> leavesWithin(StateId state) const;

    // Telling an inquiry.
    void beginSelection(bool isEventless);
    void addFinding(TransitionId id, Cause cause, TransitionId rival);
    /// For the transitions that had no turn in this selection.
    void addHiddenObstacles(bool isEventless);
    void addRuleTest(RuleId rule, bool holds);
    /// Adds what the expression reads to the inquiry's readings.
    void addReadings(expr::ExprId id);
    [[nodiscard]] TransitionId idOf(const Selected& selected) const {
        return static_cast<TransitionId>(selected.transition - program_->transitions.data());
    }

    // Actions and expressions.
    void run(compiler::Actions actions) {
        if (!actions.empty()) {
            runAll(actions);
        }
    }
    void runAll(compiler::Actions actions);
    void call(CallId id);
    void countCallback() {
        if (!meddlings_.empty()) {
            meddle(++callbacks_);
        }
    }
    void meddle(std::uint32_t callbacks);
    void send(const compiler::Send& send);
    void enqueue(EventQueue& queue, const EventQueue::Event& event);
    Value evaluate(expr::ExprId id) { return evaluate(program_->code, id); }
    Duration millisecondsOf(expr::ExprId id);
    Value read(const expr::Node& node);
    Value readChosen(const expr::Node& node);

    /// Visits each active state and the root once, in document order, skipping leaves for which `reaches` is false.
    void forEachActive(bool compiler::State::* reaches, const auto& visit) const;
    void visitFromTop(StateId state, StateId visitedLeaf, const auto& visit) const;

    const compiler::Program* program_;
    Snapshot now_;
    /// Not bytes, since a compiler must assume that writing one of those may change anything.
    std::vector<std::uint16_t> active_;
    bool done_ = false;
    Tally* tally_ = nullptr;
    Chooser* chooser_ = nullptr;
    Record* echo_ = nullptr;

    // For one input.
    const Host* host_ = nullptr;
    Record* record_ = nullptr;
    Inquiry* inquiry_ = nullptr;
    /// Whether there is no host to ask and nobody to tell.
    bool isAlone_ = true;
    std::span<const Meddling> meddlings_;
    std::uint32_t callbacks_ = 0;
    Fault fault_ = Fault::None;
    Duration dt_{};
    EventQueue internal_;
    EventQueue selfSent_;

    // For one moment: until the clock moves or the next input begins.
    std::size_t selections_ = 0;
    std::uint64_t moment_ = 0;
    /// For each transition, the moment in which it was last rejected, if it is eventless.
    std::vector<std::uint64_t> rejectedIn_;

    // For one selection.
    std::vector<Selected> selected_;
    std::vector<float> weights_;
    std::uint64_t selection_ = 0;
    /// For each state and then the root, the selection that examined it last.
    std::vector<std::uint64_t> examinedIn_;
    /// What `elapsed()` means in a rule.
    StateId oldState_ = none;
    compiler::EntryPlanner planner_;
    std::vector<Value> fields_;
};

} // namespace tickfsm::sim
