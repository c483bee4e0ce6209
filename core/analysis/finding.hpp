// What the checks and the verifier have to say about a chart.
#pragma once

#include "core/compile/program.hpp"
#include "core/sim/scenario.hpp"

#include <functional>
#include <map>

namespace tickfsm::analysis {

/// Is told the share of some long work that is done, and says whether to go on. It may be empty.
using Progress = std::function<bool(double)>;

struct Fix {
    /// Such as "Accept Walking → Standing".
    std::string name;
    /// For the chart in which it was found, or one that differs only in its looks.
    std::function<model::Chart(const model::Structure&)> apply;
};

/// Inputs that have been played, and did lead to something.
struct Witness {
    sim::Scenario inputs;
    /// Empty if a scenario cannot spell them.
    std::string text{};
    /// Without the start and the `set` lines.
    std::size_t length = 0;
    /// False where no seed was found for the draws that the shortest way needs.
    bool isShortest = true;
};

struct Finding {
    std::string_view code;
    Key element = Key::None;
    /// The state concerned, or a transition's source.
    StateId state = none;
    std::string message{};
    bool isError = false;
    std::optional<Fix> fix{};
    std::optional<Witness> witness{};
};

/// A flood of one kind is cut short with a count.
class Findings {
public:
    /// A finding to fill in. Null if the chart allows it with `fsm:allow`, or if it is only counted.
    Finding* add(const model::Structure& structure, std::string_view code, const xml::Element& element, StateId state);
    /// Errors first. Then by state, and last whatever concerns none.
    void sort();

    [[nodiscard]] const std::vector<Finding>& listed() const { return listed_; }
    [[nodiscard]] std::size_t count() const { return count_; }
    /// One for each that is listed. This reads the whole chart.
    [[nodiscard]] std::vector<Position> positionsIn(const model::Chart& chart) const;

private:
    std::vector<Finding> listed_;
    std::map<std::string_view, std::size_t> countOfCode_;
    std::size_t count_ = 0;
};

/// The chart in which this finding is marked as intended.
model::Chart allow(const model::Structure& structure, const Finding& finding);

} // namespace tickfsm::analysis
