#pragma once

#include "app/debugger/breakpoints.hpp"
#include "app/debugger/history.hpp"
#include "app/document/document.hpp"
#include "core/sim/scenario.hpp"

#include <QDeadlineTimer>
#include <QObject>

#include <optional>

namespace tickfsm::app {

/// The running machine of a document, at some moment of its history. It follows every edit, and takes no input while
/// the chart has problems. Its parts are in run.cpp (inputs and edits), run_history.cpp (the past) and run_remote.cpp
/// (a machine that runs elsewhere).
class Run : public QObject {
    Q_OBJECT

public:
    /// A proposal that waits for the user. Nothing blocks: the input is played again with each answer.
    struct Question {
        Step step;
        /// As if the host had rejected this proposal and all later ones.
        Moment soFar;
        /// Into `soFar.record.outcomes`.
        std::size_t outcome = 0;
        /// The state that the host is asked about.
        StateId leaf = none;
    };

    /// A machine in a real program. The user's inputs go to it, and only what comes back is history.
    class Remote {
    public:
        virtual ~Remote() = default;
        [[nodiscard]] virtual bool takesInput() const = 0;
        /// A tick asks for one step.
        virtual void give(const sim::Input& input) = 0;
    };

    Run(Document& document, const Breakpoints& breakpoints);

    // In the past, an input other than the one that came next starts a new future.
    void tick(std::size_t times = 1, QDeadlineTimer until = QDeadlineTimer::Forever);
    /// Lets time pass, without a tick, until the next timeout, cooldown or delayed event is due.
    void waitForTimer();
    /// `fields` are as in a scenario: `damage=30`.
    void send(std::string_view event, std::string_view fields = {});
    /// A `send` or a `set`, as a scenario writes it.
    Result<void> command(std::string_view line);
    void force(Key state);
    void reset();
    /// Starts again.
    void setSeed(std::uint32_t seed);
    [[nodiscard]] std::uint32_t seed() const { return seed_; }
    /// One more breakpoint, until the run next stops.
    void setGoal(const std::optional<Breakpoint>& goal);
    [[nodiscard]] bool hasGoal() const { return goal_.has_value(); }

    void setAsking(bool asking);
    [[nodiscard]] bool isAsking() const { return asking_; }
    void answer(const sim::Answer& answer);
    [[nodiscard]] const std::optional<Question>& question() const { return question_; }

    /// To just after a step, or after one of its microsteps.
    void goTo(std::size_t step, std::uint32_t microstep = none);
    void back();
    void forward();
    void backOneMicrostep();
    void forwardOneMicrostep();
    [[nodiscard]] bool canGoBack() const;
    [[nodiscard]] bool isInPast() const { return microstep_ != none || end_ < history_.end(); }
    /// The last one that has been played, if the history has any.
    [[nodiscard]] std::size_t step() const { return end_ - 1; }
    /// `none` once its step is over.
    [[nodiscard]] std::uint32_t microstep() const { return microstep_; }

    /// Whether the chart has changed since a step of the history.
    [[nodiscard]] bool isOutdated() const;
    /// Plays the history's inputs on the chart as it is now, and goes to the first difference. False if there is one.
    bool replay();
    /// Makes the scenario the history, and goes to where it fails, or else to its start.
    Result<void> load(const sim::Scenario& scenario);
    /// The whole history, with what happened as its expectations.
    Result<std::string> asScenario();

    /// With one, the history begins again. With null, it carries on as a simulation.
    void setRemote(Remote* remote);
    [[nodiscard]] bool isRemote() const { return remote_ != nullptr; }
    /// The head is the remote machine as last heard of, wherever in its history the user is.
    [[nodiscard]] bool hasHead() const { return head_.has_value(); }
    [[nodiscard]] const sim::Snapshot& head() const { return head_->snapshot(); }
    void loseHead() { head_.reset(); }
    void resume(sim::Snapshot snapshot, std::uint32_t lostInputs, const std::string& why);
    /// Plays a step on the head and keeps it. If its record is not right, the head is lost.
    bool observe(const Step& step, const std::function<bool(const sim::Record&)>& isRight, bool isTold);
    /// Tells the views of the steps that have been observed.
    void catchUp();
    /// Keeps to the head again, after a breakpoint or a visit to the past.
    void follow() { goTo(history_.end()); }

    [[nodiscard]] bool canRun() const { return program_ && document_->program(); }
    [[nodiscard]] bool takesInput() const {
        return canRun() && !question_ && (remote_ == nullptr || remote_->takesInput());
    }
    [[nodiscard]] bool isDone() const;
    [[nodiscard]] const sim::Snapshot& snapshot() const;
    /// The last version of the chart that could run. The snapshot's ids are its own.
    [[nodiscard]] const ProgramPtr& program() const { return program_; }
    [[nodiscard]] const History& history() const { return history_; }

signals:
    /// An input has been played, or has come to a question. Outcomes before `resumed` have been told of already, and
    /// that one has been asked about. Of many ticks at once, only the last few are told.
    void stepped(const tickfsm::app::Moment& moment, std::optional<std::size_t> resumed);
    /// The machine is somewhere else, and not through an input.
    void jumped();
    /// After `jumped`, where it has gone to a moment of its history.
    void visited(const tickfsm::app::Moment& moment);
    /// After any of those, but once for many ticks.
    void changed();
    /// By a fault or a breakpoint.
    void stopped(const QString& why);

private:
    Result<sim::Input> inputOf(std::string_view line);
    void followEdit();
    void startFrom(sim::Snapshot snapshot);
    /// Makes the machine ready for an input, wherever in its history it is.
    void prepare();
    /// False if it has stopped or come to a question.
    bool play(const Step& step, bool isTold = true, std::optional<std::size_t> resumed = {});
    /// Plays the step and keeps it in the history, unless it comes to a question.
    void record(const Step& step, bool mayAsk);
    /// Whether the step that has just been played is the next in the history, and did the same there.
    [[nodiscard]] bool wentAsRecorded(const Step& step) const;
    /// Empty unless the last record gives a reason to.
    std::string whyStop(sim::Interpreter& machine);
    void give(const sim::Input& input);

    /// Silently. Returns that step's moment.
    Moment moveTo(std::size_t step, std::uint32_t microstep = none);
    void forgetHistory();
    void beginAgain(sim::Snapshot snapshot);

    Document* document_;
    const Breakpoints* breakpoints_;
    ProgramPtr program_;
    std::optional<sim::Interpreter> machine_;
    /// Of the step that was played last. It keeps its memory.
    Moment latest_;
    History history_;
    /// Just past the step that the machine is at.
    std::size_t end_ = 0;
    std::uint32_t microstep_ = none;
    /// False once an edit may have made the machine differ from what its history would replay.
    bool isAsRecorded_ = false;
    std::uint32_t seed_ = 0;
    std::optional<Trap> goal_;
    std::optional<Question> question_;
    bool asking_ = false;

    Remote* remote_ = nullptr;
    std::optional<sim::Interpreter> head_;
    bool isHeadNew_ = false;
    bool isFollowing_ = true;
};

} // namespace tickfsm::app
