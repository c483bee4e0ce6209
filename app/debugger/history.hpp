#pragma once

#include "core/compile/program.hpp"
#include "core/sim/interpreter.hpp"

#include <deque>
#include <memory>
#include <vector>

namespace tickfsm::app {

using ProgramPtr = std::shared_ptr<const compiler::Program>;

/// An input, and what the user answered as the host. Once those are used up, the host accepts.
struct Step {
    sim::Input input;
    std::vector<sim::Answer> answers{};
};

/// A record, and the version of the chart that its ids belong to.
struct Moment {
    ProgramPtr program;
    sim::Record record;

    [[nodiscard]] Key keyOf(StateId state) const { return program->structure->keyOf(state); }
    [[nodiscard]] Key transitionOf(const sim::Outcome& outcome) const {
        return program->structure->transitions()[outcome.transition].element->key;
    }
};

/// A run is its inputs: only they are kept, with a snapshot now and then, and records come from replaying them.
class History {
public:
    /// Past this many rows of the trace, the oldest go.
    static constexpr std::size_t mostRows = 100'000;

    /// They also go once the earlier versions of the chart have this many states and transitions between them.
    static constexpr std::size_t mostOldParts = 100'000;

    struct Row {
        const Moment* moment;
        /// Among that moment's rows.
        std::size_t index;
    };

    void append(const ProgramPtr& program, const sim::Snapshot& before, Step step, std::size_t rows);
    void removeLast();
    void clear();

    [[nodiscard]] bool hasSeveralSteps() const;
    /// Rows keep their numbers when older ones go.
    [[nodiscard]] std::size_t firstRow() const { return chapters_.empty() ? 0 : chapters_.front().firstRow; }
    [[nodiscard]] std::size_t endRow() const { return endRow_; }
    /// The machine after the last step, and the version of the chart that it is in.
    [[nodiscard]] std::pair<ProgramPtr, sim::Snapshot> end() const;
    /// Valid until the next call on this history.
    [[nodiscard]] Row row(std::size_t number) const;

private:
    /// Steps on one version of the chart, few enough to replay at once.
    struct Chapter {
        ProgramPtr program;
        sim::Snapshot before;
        std::size_t firstRow = 0;
        std::vector<Step> steps{};
    };

    void forgetOldPrograms();
    sim::Snapshot replay(const Chapter& chapter) const;

    std::deque<Chapter> chapters_;
    std::size_t endRow_ = 0;

    // The chapter that was replayed last.
    mutable std::vector<Moment> moments_;
    mutable std::vector<Row> rows_;
    mutable std::size_t rowsBegin_ = 0;
};

} // namespace tickfsm::app
