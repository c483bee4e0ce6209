#include "core/codegen/roles.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace tickfsm::codegen {
namespace {

using compiler::EventNames;
using compiler::Program;

constexpr std::size_t mostNamedRivals = 4;
constexpr std::size_t mostPartners = 12;

/// The states that react to something.
class Sources {
public:
    void add(StateId state, const Places& places) {
        states_.emplace_back(state, state);
        forks_.emplace_back(places.of(state).fork, state);
    }

    void sort() {
        for (List* list : {&states_, &forks_}) {
            std::ranges::sort(*list);
            list->erase(std::ranges::unique(*list).begin(), list->end());
        }
    }

    /// Adds those that one selection can examine along with this state, for other leaves. It stops at too many to name.
    void addRivalsOf(StateId state, const Program& program, const Places& places, std::set<StateId>& rivals) const {
        const auto addRange = [&](const List& list, StateId begin, StateId end) {
            for (auto found = std::ranges::lower_bound(list, begin, {}, &List::value_type::first);
                 found != list.end() && found->first < end && rivals.size() <= mostNamedRivals; ++found) {
                rivals.insert(found->second);
            }
        };
        const auto endOf = [&](StateId id) { return id != none ? program.states[id].end : none; };
        addRange(forks_, state != none ? state : 0, endOf(state));
        bool isPastFork = false;
        for (StateId child = state; child != none; child = program.states[child].parent) {
            const StateId parent = program.states[child].parent;
            if (places.of(parent).isFork) {
                isPastFork = true;
                addRange(states_, parent, child);
                addRange(states_, endOf(child), endOf(parent));
            }
            if (isPastFork && std::ranges::binary_search(states_, std::pair{parent, parent})) {
                rivals.insert(parent);
            }
        }
    }

private:
    /// Pairs of what to search by and the state.
    using List = std::vector<std::pair<StateId, StateId>>;

    List states_;
    List forks_;
};

} // namespace

Roles::Roles(const Program& program, const Places& places)
    : program_(&program), candidates_(program.states.size() + 1), isShared_(program.transitions.size()) {
    for (StateId state = 0; state < program.states.size(); ++state) {
        collect(state);
    }
    collect(none);
    if (places.of(none).width > 1) {
        findRivals(places);
        findPartners(places);
    }
    chooseNamed();
}

void Roles::dropEventCandidate(TransitionId id) {
    std::erase_if(candidates_[program_->transitions[id].source][static_cast<std::size_t>(Trigger::Event)],
                  [id](const Candidate& candidate) { return candidate.transition == id; });
}

bool Roles::keepsTimer(TransitionId id) const {
    const std::uint32_t timer = program_->transitions[id].timer;
    return timer != none &&
           (program_->timers[timer].afterValue != none || program_->timers[timer].cooldown || happensOnce(id));
}

bool Roles::happensOnce(TransitionId id) const {
    const compiler::Transition& transition = program_->transitions[id];
    return transition.isEventless && transition.timer != none && !program_->timers[transition.timer].cooldown &&
           (transition.target == none || transition.domain == transition.source);
}

void Roles::collect(StateId state) {
    auto& [ticks, events, eventless] = candidates_[program_->slotOf(state)];
    const compiler::Reactions& reactions = program_->state(state).reactions;
    std::map<TransitionId, std::vector<EventId>> eventsOf;
    for (const auto [event, transition] : reactions.byEvent) {
        if (event == EventNames::tick) {
            ticks.push_back({transition});
        } else {
            eventsOf[transition].push_back(event);
        }
    }
    for (auto& [transition, taken] : eventsOf) {
        events.push_back({transition, taken.back() != none ? std::move(taken) : std::vector<EventId>{}});
    }
    for (const auto [event, transition] : reactions.eventless) {
        eventless.push_back({transition});
    }
}

void Roles::findRivals(const Places& places) {
    for (const Trigger trigger : triggers) {
        const auto forEachCandidate = [&](const auto& visit) {
            for (auto& lists : candidates_) {
                // NOLINTNEXTLINE(misc-const-correctness): some visitors change it.
                for (Candidate& candidate : lists.at(static_cast<std::size_t>(trigger))) {
                    visit(candidate, program_->transitions[candidate.transition].source);
                }
            }
        };
        Sources all;
        Sources takingAny;
        std::map<EventId, Sources> taking;
        forEachCandidate([&](const Candidate& candidate, StateId source) {
            all.add(source, places);
            if (candidate.events.empty()) {
                takingAny.add(source, places);
            }
            std::ranges::for_each(candidate.events, [&](EventId event) { taking[event].add(source, places); });
        });
        all.sort();
        takingAny.sort();
        std::ranges::for_each(taking, [](auto& entry) { entry.second.sort(); });
        forEachCandidate([&](Candidate& candidate, StateId source) {
            std::set<StateId> rivals;
            (candidate.events.empty() ? all : takingAny).addRivalsOf(source, *program_, places, rivals);
            for (const EventId event : candidate.events) {
                taking[event].addRivalsOf(source, *program_, places, rivals);
            }
            candidate.hasRivals = !rivals.empty();
            // An ancestor is always active.
            const auto isAbove = [&](StateId rival) { return program_->isWithin(source, rival); };
            if (rivals.size() <= mostNamedRivals && std::ranges::none_of(rivals, isAbove)) {
                candidate.rivals.assign(rivals.begin(), rivals.end());
            }
        });
    }
}

void Roles::findPartners(const Places& places) {
    std::map<EventId, std::vector<Candidate*>> contested;
    for (auto& lists : candidates_) {
        for (Candidate& candidate : lists[static_cast<std::size_t>(Trigger::Event)]) {
            if (candidate.hasRivals && candidate.events.empty()) {
                return;
            }
            for (const EventId event : candidate.hasRivals ? candidate.events : std::vector<EventId>{}) {
                contested[event].push_back(&candidate);
            }
        }
    }
    for (const auto& [event, candidates] : contested) {
        pairUp(candidates, places);
    }
}

/// This takes an event that each leaf in one of two regions either ignores or follows within its region, come what may.
void Roles::pairUp(const std::vector<Candidate*>& candidates, const Places& places) {
    std::vector<TransitionId> inSecond;
    for (const Candidate* candidate : candidates) {
        const compiler::Transition& transition = program_->transitions[candidate->transition];
        const Places::Of& source = places.of(transition.source);
        // A watching window is told of each query that its own selection asks, so none may be passed over.
        const bool mayAsk = transition.condition != none &&
                            std::ranges::any_of(program_->symbols.variables, &expr::Symbols::Variable::isQuery);
        const bool isAbove = source.fork == none && transition.target != none && transition.weight == none && !mayAsk;
        const bool isLocal = source.fork != none && program_->states[transition.source].isLeaf() &&
                             transition.isAlwaysEnabled && transition.passesFreely &&
                             places.of(transition.domain).fork == source.fork && places.of(source.fork).width == 2 &&
                             places.of(source.fork).fork == none;
        if (candidate->events.size() > 1 || !(isAbove || isLocal)) {
            return;
        }
        if (source.place > 0) {
            inSecond.push_back(candidate->transition);
        }
    }
    if (inSecond.size() > mostPartners) {
        return;
    }
    for (Candidate* candidate : candidates) {
        const StateId source = program_->transitions[candidate->transition].source;
        const Places::Of& own = places.of(source);
        candidate->hasRivals = false;
        std::ranges::copy_if(inSecond, std::back_inserter(candidate->partners), [&](TransitionId other) {
            const StateId leaf = program_->transitions[other].source;
            return own.fork == none ? program_->isWithin(leaf, source)
                                    : own.place == 0 && places.of(leaf).fork == own.fork;
        });
        for (const TransitionId partner : own.fork != none ? candidate->partners : std::vector<TransitionId>{}) {
            isShared_[candidate->transition] = isShared_[partner] = true;
        }
    }
}

void Roles::chooseNamed() {
    for (const auto& lists : candidates_) {
        for (const Candidate& candidate : lists | std::views::join) {
            isShared_[candidate.transition] = isShared_[candidate.transition] || candidate.hasRivals;
        }
    }
    const bool isNested = !std::ranges::all_of(program_->states, &compiler::State::isLeaf);
    for (TransitionId id = 0; id < program_->transitions.size(); ++id) {
        const compiler::Transition& transition = program_->transitions[id];
        const compiler::State& source = program_->state(transition.source);
        // A rejected one must be told from the rest, and a redirect needs to know a source that is not the old leaf.
        const bool isProposed = transition.target != none && !transition.shadowed && !source.isHistory();
        if (keepsTimer(id) || isShared(id) ||
            (isProposed && (transition.isEventless || (isNested && !source.isLeaf())))) {
            named_.push_back(id);
        }
    }
    std::ranges::stable_partition(named_, [this](TransitionId id) { return keepsTimer(id); });
}

} // namespace tickfsm::codegen
