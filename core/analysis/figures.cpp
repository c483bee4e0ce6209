#include "core/analysis/figures.hpp"

#include "core/sim/why.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace tickfsm::analysis {
namespace {

using compiler::Program;
using sim::Tally;
using Unit = Table::Unit;

double real(std::uint64_t count) {
    return static_cast<double>(count);
}

double ratio(std::uint64_t part, std::uint64_t whole) {
    return whole > 0 ? real(part) / real(whole) : std::nan("");
}

std::uint64_t sumOf(const auto& counts) {
    return std::reduce(counts.begin(), counts.end());
}

std::uint64_t countOf(const Tally::Verdicts& verdicts, Verdict verdict) {
    return verdicts.at(static_cast<std::size_t>(verdict));
}

Table withBars(Table table) {
    double most = table.columns.front().unit == Unit::Share ? 1 : 0;
    for (const Table::Row& row : table.rows) {
        most = std::max(most, row.values.front());
    }
    for (Table::Row& row : table.rows) {
        row.bar = most > 0 ? row.values.front() / most : 0;
    }
    return table;
}

Table ofStates(const Program& program, const Statistics& statistics) {
    Table table{"state",
                {{"share", "Share", Unit::Share},
                 {"entries", "Entries"},
                 {"mean_stay_ticks", "Mean ticks", Unit::Number},
                 {"mean_stay_seconds", "Mean time", Unit::Seconds},
                 {"longest_stay_ticks", "Most ticks"}}};
    for (StateId id = 0; id < program.states.size(); ++id) {
        const Tally::State& state = statistics.tally.states[id];
        if (const std::uint64_t stays = sumOf(state.stays); !program.states[id].isHistory()) {
            table.rows.push_back(
                {program.nameOf(id),
                 program.structure->keyOf(id),
                 {statistics.shareOf(id), real(state.entries), ratio(state.stayTicks, stays),
                  ratio(state.stayMicroseconds, stays) / 1e6, stays > 0 ? real(state.longestStay) : std::nan("")}});
        }
    }
    return table;
}

Table ofTransitions(const Program& program, const Tally& tally) {
    Table table{
        "transition",
        {{"count", "Selected"}, {"accepted", "Accepted"}, {"rejected", "Rejected"}, {"redirected", "Redirected"}}};
    for (TransitionId id = 0; id < program.transitions.size(); ++id) {
        if (const Tally::Verdicts& verdicts = tally.transitions[id];
            !program.state(program.transitions[id].source).isHistory()) {
            table.rows.push_back(
                {sim::describeTransition(program, id),
                 program.structure->transitions()[id].element->key,
                 {real(sumOf(verdicts)), real(countOf(verdicts, Verdict::Accept)),
                  real(countOf(verdicts, Verdict::Reject)), real(countOf(verdicts, Verdict::Redirect))}});
        }
    }
    return table;
}

Table ofRules(const Program& program, const Tally& tally) {
    Table table{"rule",
                {{"count", "Decided"},
                 {"tested", "Tested"},
                 {"accept_rate", "Accepted", Unit::Share},
                 {"reject_rate", "Rejected", Unit::Share},
                 {"redirect_rate", "Redirected", Unit::Share}}};
    const auto add = [&table](std::string name, Key key, const Tally::Rule& rule) {
        const auto rateOf = [&rule](Verdict verdict) { return ratio(countOf(rule.verdicts, verdict), rule.tests); };
        table.rows.push_back({std::move(name),
                              key,
                              {real(sumOf(rule.verdicts)), real(rule.tests), rateOf(Verdict::Accept),
                               rateOf(Verdict::Reject), rateOf(Verdict::Redirect)}});
    };
    // The default has decided whatever no rule has.
    Tally::Rule fallback;
    for (const Tally::Verdicts& verdicts : tally.transitions) {
        std::ranges::transform(fallback.verdicts, verdicts, fallback.verdicts.begin(), std::plus());
    }
    for (RuleId id = 0; id < tally.rules.size(); ++id) {
        const model::Rule& rule = program.structure->table().rules()[id];
        const auto nameOf = [&](StateId state) {
            return state != model::Rule::anyState ? program.nameOf(state) : "any";
        };
        add(fmt::format("{}. {} → {}{}{}", id + 1, nameOf(rule.from), nameOf(rule.to),
                        rule.reason().empty() ? "" : ": ", rule.reason()),
            rule.element->key, tally.rules[id]);
        std::ranges::transform(fallback.verdicts, tally.rules[id].verdicts, fallback.verdicts.begin(), std::minus());
    }
    fallback.verdicts.at(static_cast<std::size_t>(Verdict::Unchanged)) = 0;
    fallback.tests = sumOf(fallback.verdicts);
    add("default", Key::None, fallback);
    return table;
}

} // namespace

std::string Table::Column::print(double value) const {
    if (std::isnan(value)) {
        return "–";
    }
    switch (unit) {
    case Unit::Share: return value > 0 && value < 0.0005 ? "<0.1%" : fmt::format("{:.1f}%", 100 * value);
    case Unit::Number: return fmt::format("{:.2f}", value);
    case Unit::Seconds: return fmt::format("{:.3f} s", value);
    default: return fmt::format("{:.0f}", value);
    }
}

Tables tablesOf(const Program& program, const Statistics& statistics) {
    return {withBars(ofStates(program, statistics)), withBars(ofTransitions(program, statistics.tally)),
            withBars(ofRules(program, statistics.tally))};
}

std::vector<Bin> staysIn(const Statistics& statistics, StateId state) {
    const Tally::State& counted = statistics.tally.states[state];
    std::vector<Bin> bins;
    for (std::size_t bin = 0; bin <= Tally::binOf(counted.longestStay); ++bin) {
        if (!bins.empty() || counted.stays.at(bin) > 0) {
            bins.push_back({Tally::shortestIn(bin), Tally::shortestIn(bin + 1) - 1, counted.stays.at(bin)});
        }
    }
    if (!bins.empty()) {
        bins.back().longest = counted.longestStay;
    }
    return bins;
}

} // namespace tickfsm::analysis
