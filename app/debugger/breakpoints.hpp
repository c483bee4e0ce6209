#pragma once

#include "app/debugger/history.hpp"
#include "app/document/chart_file.hpp"
#include "core/sim/watch.hpp"

#include <QObject>

namespace tickfsm::app {

struct Breakpoint {
    enum class Kind : std::uint8_t { Enter, Leave, Transition, Verdict, Change, Condition };

    Kind kind = Kind::Condition;
    /// A state, a transition or a variable's declaration.
    Key subject = Key::None;
    Verdict verdict = Verdict::Reject;
    /// It must hold after the input. Empty always does.
    std::string condition{};
    bool isOn = true;

    /// "entering Flee". Empty if the chart no longer has its subject.
    [[nodiscard]] std::string describe(const compiler::Program& program) const;

    bool operator==(const Breakpoint&) const = default;
};

/// A breakpoint, made ready for one version of the chart.
class Trap {
public:
    Trap(const Breakpoint& breakpoint, const compiler::Program& program);

    /// `machine` is as the record left it. One with a problem never springs.
    [[nodiscard]] bool springs(const sim::Record& record, sim::Interpreter& machine) const;
    [[nodiscard]] const Breakpoint& breakpoint() const { return breakpoint_; }
    /// What is wrong with its condition.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    [[nodiscard]] bool happensIn(const sim::Record& record) const;

    Breakpoint breakpoint_;
    std::uint32_t subject_ = none;
    std::optional<sim::Watch> condition_;
    std::string problem_;
};

/// The breakpoints and watches of a chart. They are no part of it, so they are kept among the user's settings, under
/// its path.
class Breakpoints : public QObject {
    Q_OBJECT

public:
    Breakpoints(Document& document, const ChartFile& file);

    /// Those whose subject has been deleted stay, for when that is undone.
    [[nodiscard]] const std::vector<Breakpoint>& all() const { return all_; }
    /// One for each of those, while the chart can run.
    [[nodiscard]] const std::vector<Trap>& traps() const { return traps_; }
    [[nodiscard]] bool has(Breakpoint::Kind kind, Key subject) const;
    void set(std::vector<Breakpoint> all);
    void add(Breakpoint breakpoint);
    void toggle(Breakpoint::Kind kind, Key subject);

    /// Expressions. Those that name a variable are plotted on the timeline.
    [[nodiscard]] const std::vector<std::string>& watches() const { return watches_; }
    void setWatches(std::vector<std::string> watches);

signals:
    void changed();

private:
    void followChart();
    [[nodiscard]] QString setting() const;
    void load();
    void store() const;

    Document* document_;
    const ChartFile* file_;
    bool isLoaded_ = false;
    std::vector<Breakpoint> all_;
    std::vector<Trap> traps_;
    std::vector<std::string> watches_;
};

} // namespace tickfsm::app
