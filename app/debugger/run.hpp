#pragma once

#include "app/debugger/history.hpp"
#include "app/document/document.hpp"

#include <QObject>

#include <optional>

namespace tickfsm::app {

/// The running machine of a document. It follows every edit, and takes no input while the chart has problems.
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

    explicit Run(Document& document);

    void tick(int times = 1);
    /// `fields` are as in a scenario: `damage=30`.
    void send(std::string_view event, std::string_view fields = {});
    /// A `send` or a `set`, as a scenario writes it.
    Result<void> command(std::string_view line);
    void force(Key state);
    void reset();
    void back();

    void setAsking(bool asking);
    [[nodiscard]] bool isAsking() const { return asking_; }
    void answer(const sim::Answer& answer);
    [[nodiscard]] const std::optional<Question>& question() const { return question_; }

    [[nodiscard]] bool canRun() const { return program_ && document_->program(); }
    [[nodiscard]] bool takesInput() const { return canRun() && !question_; }
    [[nodiscard]] bool isDone() const;
    [[nodiscard]] const sim::Snapshot& snapshot() const { return snapshot_; }
    /// The last version of the chart that could run. The snapshot's ids are its own.
    [[nodiscard]] const ProgramPtr& program() const { return program_; }
    [[nodiscard]] const History& history() const { return history_; }

signals:
    /// An input has been played, or has come to a question. Outcomes before `resumed` have been told of already, and
    /// that one has been asked about.
    void stepped(const tickfsm::app::Moment& moment, std::optional<std::size_t> resumed);
    /// The machine is somewhere else, and not through an input.
    void jumped();
    /// After either of those, but once for many ticks.
    void changed();
    void faulted(const QString& description);
    void noted(const QString& note);

private:
    Result<sim::Input> inputOf(std::string_view line);
    void followEdit();
    void startFrom(sim::Snapshot snapshot);
    /// False if it faulted or came to a question.
    bool play(Step step, std::optional<std::size_t> resumed = {});
    void give(const sim::Input& input);

    Document* document_;
    ProgramPtr program_;
    sim::Snapshot snapshot_;
    History history_;
    std::optional<Question> question_;
    bool asking_ = false;
};

} // namespace tickfsm::app
