#pragma once

#include "core/compile/program.hpp"
#include "core/sim/interpreter.hpp"
#include "core/sim/wording.hpp"

#include <deque>
#include <memory>
#include <vector>

namespace tickfsm::app {

using ProgramPtr = std::shared_ptr<const compiler::Program>;

/// An input, and what the user answered as the host. Once those are used up, the host accepts.
struct Step {
    sim::Input input;
    std::vector<sim::Answer> answers{};
    /// Of a sent event that the chart does not know.
    std::string eventName{};

    sim::Fault playOn(sim::Interpreter& machine, sim::Record* record = nullptr, sim::Inquiry* inquiry = nullptr) const;

    bool operator==(const Step&) const = default;
};

/// A record, and the version of the chart that its ids belong to.
struct Moment {
    ProgramPtr program;
    sim::Record record;
    std::string eventName{};

    [[nodiscard]] Key keyOf(StateId state) const { return program->structure->keyOf(state); }
    [[nodiscard]] Key transitionOf(const sim::Outcome& outcome) const {
        return program->structure->transitions()[outcome.transition].element->key;
    }
    [[nodiscard]] sim::Row row(std::size_t index) const { return sim::rowOf(*program, record, index, eventName); }
};

/// A run is its inputs. They are kept with a snapshot now and then, and records come from replaying them. Steps keep
/// their numbers when older ones go.
class History {
public:
    /// Past any of these, the oldest steps go.
    static constexpr std::size_t mostSteps = 10'000'000;
    static constexpr std::size_t mostBytes = std::size_t{80} << 20U;
    /// The states and transitions of the earlier versions of the chart, between them.
    static constexpr std::size_t mostOldParts = 100'000;

    /// A step and what came of it, without times or values. Most runs repeat a few of these.
    struct Gist {
        Step step;
        std::vector<sim::Outcome> outcomes;
        std::vector<StateId> leaves;
        std::vector<sim::MadeCall> calls;

        bool operator==(const Gist&) const = default;
    };

    struct Extent {
        sim::Value low = 0;
        sim::Value high = 0;
    };

    /// Steps on one version of the chart, few enough to replay at once.
    struct Chapter {
        ProgramPtr program;
        sim::Snapshot before;
        std::size_t first = 0;
        /// Shared with the chapter before, where that has them too.
        std::vector<std::shared_ptr<const Gist>> gists{};
        std::vector<std::uint32_t> hashes{};
        std::vector<std::uint16_t> gistOfStep{};
        /// What differs between the steps of a real program that are otherwise the same. Empty in a simulation.
        std::vector<std::pair<Duration, std::vector<sim::Meddling>>> particulars{};
        /// Of each variable, after each step.
        std::vector<Extent> extents{};
        std::size_t work = 0;
        std::size_t bytes = 0;

        [[nodiscard]] std::size_t end() const { return first + gistOfStep.size(); }
        [[nodiscard]] const Gist& gist(std::size_t step) const { return *gists[gistOfStep[step - first]]; }
        [[nodiscard]] Step step(std::size_t number) const;
        void play(std::size_t number, sim::Interpreter& machine, sim::Record* record = nullptr,
                  sim::Inquiry* inquiry = nullptr) const {
            particulars.empty() ? gist(number).step.playOn(machine, record, inquiry)
                                : step(number).playOn(machine, record, inquiry);
        }
        void add(const Step& step, const sim::Record& record, const Chapter* previous);
        void addObserved(Step step, const sim::Record& record, const Chapter* previous);
    };

    /// A step played again, with all that can be known about it.
    struct Replayed {
        Moment moment;
        sim::Inquiry inquiry;
        sim::Snapshot after;
    };

    /// Whether the next step on this version of the chart must begin a chapter.
    [[nodiscard]] bool wantsSnapshot(const ProgramPtr& program) const;
    /// With the machine as it was `before`, it begins one.
    void append(const ProgramPtr& program, const sim::Snapshot* before, const Step& step, const sim::Record& record,
                bool isObserved = false);
    /// Forgets the steps from `step` on.
    void truncate(std::size_t step);
    void clear();

    [[nodiscard]] std::size_t first() const { return chapters_.empty() ? 0 : chapters_.front().first; }
    [[nodiscard]] std::size_t end() const { return chapters_.empty() ? 0 : chapters_.back().end(); }
    [[nodiscard]] std::size_t size() const { return end() - first(); }
    /// Is another number after each change.
    [[nodiscard]] std::size_t revision() const { return revision_; }
    [[nodiscard]] const std::deque<Chapter>& chapters() const { return chapters_; }
    [[nodiscard]] std::deque<Chapter>::const_iterator chapterOf(std::size_t step) const;
    /// The last step up to this one at which the machine starts or the record of a real program sets in, or else the
    /// first.
    [[nodiscard]] std::size_t lastResumption(std::size_t step) const;
    /// The count of ticks after the step.
    [[nodiscard]] std::uint64_t ticksAt(std::size_t step) const;

    /// With a microstep, `after` is the machine right after that.
    [[nodiscard]] Replayed replay(std::size_t step, std::uint32_t microstep = none) const;
    /// Plays a chapter again, until `visit` says no.
    static bool replay(const Chapter& chapter, const std::function<bool(std::size_t step, const Moment&)>& visit);

private:
    void forgetOldPrograms();
    void dropOldest();

    std::deque<Chapter> chapters_;
    /// Of all chapters but the last.
    std::size_t bytes_ = 0;
    std::size_t revision_ = 0;
};

} // namespace tickfsm::app
