#include "core/sim/why.hpp"

#include "core/base/text.hpp"
#include "core/model/label_edits.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace tickfsm::sim {
namespace {

using compiler::Program;
using Finding = Inquiry::Finding;

constexpr std::size_t mostExplained = 200;

class Explainer {
public:
    Explainer(const Program& program, const Record& record, const Inquiry& inquiry)
        : program_(&program), record_(&record), inquiry_(&inquiry) {}

    /// Nothing if the transition was not in question: its source was not active, or it waits for something else.
    [[nodiscard]] std::optional<Why> inSelection(std::size_t selection, TransitionId id) const {
        if (!isActiveIn(selection, id) || !waitsFor(id, inquiry_->selections[selection].event)) {
            return std::nullopt;
        }
        const std::span<const Finding> findings = findingsOf(selection);
        const Finding* own = findingOf(selection, id);
        if (own != nullptr && own->hadTurn) {
            return own->cause == Cause::Chosen ? ofChosen(selection, *own) : ofObstacle(*own);
        }
        const auto rival = std::ranges::find_if(findings, [&](const Finding& other) {
            const StateId source = program_->transitions[other.transition].source;
            return other.cause == Cause::Chosen &&
                   (source == sourceOf(id) || program_->structure->isInside(source, sourceOf(id)));
        });
        if (rival == findings.end()) {
            return std::nullopt;
        }
        const char* reason = sourceOf(rival->transition) == sourceOf(id) ? "comes first" : "is further inside";
        const std::string shadow = fmt::format("shadowed by {}, which {}", named(rival->transition), reason);
        if (own == nullptr) {
            return Why{.transition = id, .text = shadow, .rival = rival->transition};
        }
        Why why = ofObstacle(*own);
        why.text += "; it was also " + shadow;
        return why;
    }

    [[nodiscard]] bool wasProposed(std::size_t selection, TransitionId id) const {
        const Finding* own = findingOf(selection, id);
        return own != nullptr && own->cause == Cause::Chosen;
    }

    /// Whether all that held it back is that it has had its turn.
    [[nodiscard]] bool isUsedUp(std::size_t selection, TransitionId id) const {
        const Finding* own = findingOf(selection, id);
        return own != nullptr && (own->cause == Cause::Spent || own->cause == Cause::JustRejected);
    }

    [[nodiscard]] bool isActiveIn(std::size_t selection, TransitionId id) const {
        return std::ranges::any_of(inquiry_->selections[selection].leaves,
                                   [&](StateId leaf) { return program_->isWithin(leaf, sourceOf(id)); });
    }

    /// Why it was in question in none of these selections.
    [[nodiscard]] std::string whyNotInQuestion(TransitionId id, std::size_t selections) const {
        std::set<std::string> events;
        bool wasActive = false;
        for (std::size_t selection = 0; selection < selections; ++selection) {
            wasActive = wasActive || isActiveIn(selection, id);
            if (const std::optional<expr::StringId> event = inquiry_->selections[selection].event) {
                events.insert(program_->symbols.strings.names()[*event]);
            }
        }
        const bool isActive =
            std::ranges::any_of(record_->leaves, [&](StateId leaf) { return program_->isWithin(leaf, sourceOf(id)); });
        const std::string awaited = join(splitWords(program_->structure->transitions()[id].events()), " or ");
        if (program_->state(sourceOf(id)).isHistory()) {
            return "it is where its history leads at first, and is never proposed";
        }
        if (!wasActive && (!isActive || selections < inquiry_->selections.size())) {
            return fmt::format("{} was not active", program_->nameOf(sourceOf(id)));
        }
        if (awaited.empty()) {
            return record_->done ? "the machine is done" : "nothing ran in this input: the next one looks at it";
        }
        const auto isAwaited = [&](const Inquiry::Selection& selection) {
            return selection.event && waitsFor(id, selection.event);
        };
        if (std::ranges::any_of(std::span(inquiry_->selections).first(selections), isAwaited)) {
            return fmt::format("{} was not active when {} came", program_->nameOf(sourceOf(id)), awaited);
        }
        return fmt::format("it waits for {}, and {}", awaited,
                           events.empty() ? "there was no event" : "the event was " + join(events, " and "));
    }

private:
    [[nodiscard]] StateId sourceOf(TransitionId id) const { return program_->transitions[id].source; }
    [[nodiscard]] std::string named(TransitionId id) const { return describeTransition(*program_, id); }
    [[nodiscard]] const xml::Element& elementOf(TransitionId id) const {
        return *program_->structure->transitions()[id].element;
    }

    [[nodiscard]] std::span<const Finding> findingsOf(std::size_t selection) const {
        const std::vector<Inquiry::Selection>& all = inquiry_->selections;
        return compiler::Range{all[selection].firstFinding, selection + 1 < all.size() ? all[selection + 1].firstFinding
                                                                                       : nextId(inquiry_->findings)}
            .of(inquiry_->findings);
    }

    /// Null if it had no turn, and nothing else was in its way.
    [[nodiscard]] const Finding* findingOf(std::size_t selection, TransitionId id) const {
        const auto latestFirst = std::views::reverse(findingsOf(selection));
        const auto found = std::ranges::find(latestFirst, id, &Finding::transition);
        return found != latestFirst.end() ? &*found : nullptr;
    }

    [[nodiscard]] bool waitsFor(TransitionId id, std::optional<expr::StringId> name) const {
        if (!name) {
            return program_->transitions[id].isEventless;
        }
        const EventId event = program_->eventOfString[*name];
        return std::ranges::any_of(
            model::descriptorsIn(program_->structure->transitions()[id].events()), [&](std::string_view descriptor) {
                return std::ranges::any_of(program_->events.matchedBy(descriptor), [event](EventId each) {
                    return each == event || (each == none && event != compiler::EventNames::tick);
                });
            });
    }

    [[nodiscard]] std::string describeReading(const Inquiry::Reading& reading) const {
        const expr::Node& node = reading.node;
        const std::string value = program_->symbols.print(reading.value, node.type);
        switch (node.op) {
        case expr::Op::Variable: return describeValue(*program_, node.first, reading.value);
        case expr::Op::Field:
            return fmt::format("_event.data.{} = {}", program_->symbols.fieldNames.names()[node.first], value);
        case expr::Op::EventName: return "_event.name = " + value;
        case expr::Op::In: return fmt::format("In('{}') = {}", program_->nameOf(node.first), value);
        case expr::Op::Dt: return "dt() = " + value;
        default: return "elapsed() = " + value;
        }
    }

    /// "energy < 30 was true (energy = 20)".
    [[nodiscard]] std::string describeTest(std::string_view text, std::string_view result,
                                           compiler::Range readings) const {
        std::vector<std::string> values;
        for (const Inquiry::Reading& reading : readings.of(inquiry_->readings)) {
            if (const std::string value = describeReading(reading); std::ranges::count(values, value) == 0) {
                values.push_back(value);
            }
        }
        std::erase(values, fmt::format("{} = {}", trimmed(text), result)); // That would only say it again.
        return fmt::format("{} was {}{}", trimmed(text), result, values.empty() ? "" : " (" + join(values, ", ") + ')');
    }

    [[nodiscard]] Why ofObstacle(const Finding& finding) const {
        const xml::Element& element = elementOf(finding.transition);
        Why why{.transition = finding.transition, .isAboutGuard = finding.cause == Cause::GuardFalse};
        switch (finding.cause) {
        case Cause::JustRejected:
            why.text = "it has just been rejected, and is proposed again once the clock moves";
            break;
        case Cause::TooEarly: why.text = fmt::format("too early: {} to go", formatSeconds(finding.left)); break;
        case Cause::CoolingDown:
            why.text = fmt::format("too early: its cooldown has {} to go", formatSeconds(finding.left));
            break;
        case Cause::Spent: why.text = "this timeout has been taken since its state was entered"; break;
        case Cause::GuardFalse: why.text = describeTest(element.value({"cond"}), "false", finding.readings); break;
        case Cause::NoWeight:
            why.text =
                "its weight " + describeTest(element.value(model::fsmName("weight")), "not above 0", finding.readings);
            break;
        case Cause::LostDraw:
            why.rival = finding.rival;
            why.text =
                fmt::format("lost the draw to {}, with a chance of {:.3g}%", named(why.rival), 100 * finding.chance);
            break;
        default:
            why.rival = finding.rival;
            why.text = fmt::format("lost a conflict to {}, which leaves the same states", named(why.rival));
        }
        return why;
    }

    [[nodiscard]] Why ofChosen(std::size_t selection, const Finding& finding) const {
        const TransitionId id = finding.transition;
        const auto first =
            record_->outcomes.begin() + record_->microsteps[inquiry_->selections[selection].microstep].firstOutcome;
        const auto outcome = std::ranges::find(first, record_->outcomes.end(), id, &Outcome::transition);
        Why why{.transition = id,
                .fired = outcome->verdict == Verdict::Accept || outcome->verdict == Verdict::Unchanged,
                .rule = outcome->rule};
        std::vector<std::string> parts;
        if (program_->transitions[id].condition != none) {
            why.isAboutGuard = why.rule == none;
            parts.push_back(describeTest(elementOf(id).value({"cond"}), "true", finding.readings));
        }
        if (finding.chance < 1) {
            parts.push_back(fmt::format("it won the draw with a chance of {:.3g}%", 100 * finding.chance));
        }
        for (const Inquiry::RuleTest& test : inquiry_->ruleTests) {
            if (std::cmp_equal(test.outcome, outcome - record_->outcomes.begin())) {
                const std::string_view condition =
                    program_->structure->table().rules()[test.rule].element->value({"cond"});
                parts.push_back((test.holds ? "" : fmt::format("rule {}'s ", test.rule + 1)) +
                                describeTest(condition, test.holds ? "true" : "false", test.readings));
            }
        }
        const std::string decision = describeDecision(*outcome);
        why.text = (why.fired ? "fired: " : "") + join(parts, "; ") + (parts.empty() ? "" : ": ") + decision;
        return why;
    }

    [[nodiscard]] std::string describeDecision(const Outcome& outcome) const {
        if (outcome.verdict == Verdict::Unchanged) {
            return program_->transitions[outcome.transition].target == none
                       ? "it has no target, so only its actions ran"
                       : "its target is active, so the tick only ran its actions";
        }
        if (outcome.by == Decider::Conflict) {
            return fmt::format(
                "its redirect to {} would leave a state that another transition leaves, so it was rejected",
                program_->nameOf(outcome.target));
        }
        const std::string redirected =
            outcome.verdict == Verdict::Redirect ? "redirected to " + program_->nameOf(outcome.target) : "";
        const std::string verdict =
            redirected.empty() ? std::string(model::verdictName(outcome.verdict)) + "ed" : redirected;
        if (outcome.by == Decider::Host) {
            return "the host " + (outcome.verdict == Verdict::Reject ? "vetoed" : verdict);
        }
        if (outcome.rule == none) {
            return "no rule applies, so the default " + verdict;
        }
        const std::string_view reason = program_->structure->table().rules()[outcome.rule].reason();
        return fmt::format("rule {} {}{}", outcome.rule + 1, verdict,
                           reason.empty() ? "" : fmt::format(", \"{}\"", reason));
    }

    const Program* program_;
    const Record* record_;
    const Inquiry* inquiry_;
};

/// The record of a machine that is written in code has what it proposed and what its delegate said, and no reasons.
Why explainTold(const Program& program, const Record& record, TransitionId transition) {
    const StateId from = record.outcomes.empty() ? record.leaves.front() : record.outcomes.front().from;
    if (const StateId source = program.transitions[transition].source; source != from) {
        return {.transition = transition, .text = fmt::format("{} was not active", program.nameOf(source))};
    }
    if (record.input.subject != transition) {
        const StateId proposed = record.outcomes.empty() ? from : record.outcomes.front().proposed;
        return {.transition = transition,
                .text = fmt::format("getNextState proposed {}; the record does not say why", program.nameOf(proposed))};
    }
    const Outcome& outcome = record.outcomes.front();
    const std::string target =
        outcome.verdict == Verdict::Redirect ? " it to " + program.nameOf(outcome.target) : " it";
    return {.transition = transition,
            .fired = outcome.verdict == Verdict::Accept,
            .text = fmt::format("getNextState proposed it, and switchState {}ed{}", model::verdictName(outcome.verdict),
                                target)};
}

/// Those of the leaves, of their ancestors and of the root.
std::vector<TransitionId> transitionsAround(const Program& program, const std::vector<StateId>& leaves) {
    std::set<StateId> active{none};
    for (StateId state : leaves) {
        while (active.insert(state).second) {
            state = program.states[state].parent;
        }
    }
    std::vector<TransitionId> transitions;
    for (const StateId state : active) {
        std::ranges::copy(program.structure->transitionsFrom(state), std::back_inserter(transitions));
    }
    return transitions;
}

/// Whether another joins the same two states. Very many are not searched, since each of them may be described in turn.
bool mayHaveTwin(const model::Structure& structure, TransitionId id) {
    constexpr std::size_t mostSearched = 200;
    const model::Transition& own = structure.transitions()[id];
    return structure.elementOf(own.source).children.size() > mostSearched ||
           std::ranges::any_of(structure.transitionsFrom(own.source), [&](TransitionId other) {
               return other != id && structure.transitions()[other].target == own.target;
           });
}

} // namespace

Why explain(const Program& program, const Record& record, const Inquiry& inquiry, TransitionId transition,
            std::uint32_t microstep) {
    if (record.input.isTold()) {
        return explainTold(program, record, transition);
    }
    if (record.input.kind == Input::Kind::Resume) {
        return {.transition = transition, .text = "the record sets in here, and does not say what came before"};
    }
    const Explainer explainer(program, record, inquiry);
    const auto count = static_cast<std::size_t>(
        std::ranges::upper_bound(inquiry.selections, microstep, {}, &Inquiry::Selection::microstep) -
        inquiry.selections.begin());
    // That it fired says most, then that it was proposed, and of two alike the later.
    std::pair<int, std::optional<Why>> best{-1, std::nullopt};
    for (std::size_t selection = count; selection-- > 0 && best.first < 2;) {
        if (std::optional<Why> why = explainer.inSelection(selection, transition)) {
            const int rank = (why->fired ? 1 : 0) + (explainer.wasProposed(selection, transition) ? 1 : 0);
            best = rank > best.first ? std::pair{rank, std::move(why)} : std::move(best);
        }
    }
    for (std::size_t later = count; !best.second && later < inquiry.selections.size(); ++later) {
        if (explainer.isActiveIn(count, transition) && explainer.inSelection(later, transition)) {
            return {.transition = transition, .text = "its turn comes in a later microstep of this input"};
        }
    }
    return best.second ? *best.second
                       : Why{.transition = transition, .text = explainer.whyNotInQuestion(transition, count)};
}

std::vector<Why> explainAll(const Program& program, const Record& record, const Inquiry& inquiry) {
    const Explainer explainer(program, record, inquiry);
    std::vector<Why> whys;
    // A transition without an event is looked at many times in one input. Only the last look that held it back is told.
    std::map<TransitionId, std::size_t> heldBack;
    std::set<TransitionId> proposed;
    for (std::size_t selection = 0; selection < inquiry.selections.size() && whys.size() < mostExplained; ++selection) {
        for (const TransitionId transition : transitionsAround(program, inquiry.selections[selection].leaves)) {
            const bool isEcho = proposed.contains(transition) && explainer.isUsedUp(selection, transition);
            const std::optional<Why> why = isEcho ? std::nullopt : explainer.inSelection(selection, transition);
            if (explainer.wasProposed(selection, transition)) {
                proposed.insert(transition);
            }
            const bool isLook =
                why && program.transitions[transition].isEventless && !explainer.wasProposed(selection, transition);
            if (isLook && heldBack.contains(transition)) {
                whys[heldBack[transition]] = *why;
            } else if (isLook) {
                heldBack[transition] = whys.size();
                whys.push_back(*why);
            } else if (why) {
                heldBack.erase(transition);
                whys.push_back(*why);
            }
        }
    }
    return whys;
}

std::string describeTransition(const Program& program, TransitionId transition) {
    const model::Transition& drawn = program.structure->transitions()[transition];
    const std::string events = join(splitWords(drawn.events()), " ");
    std::string text = (drawn.source != none ? program.nameOf(drawn.source) : "any state") +
                       (drawn.target != none ? " → " + program.nameOf(drawn.target) : " (no target)") +
                       (events.empty() || events == model::tickEvent ? "" : " on " + events);
    if (mayHaveTwin(*program.structure, transition)) {
        const expr::Label label = model::labelOf(program.structure->chart(), *drawn.element);
        const std::string rest = expr::print({.after = label.after, .condition = label.condition});
        text += rest.empty() ? "" : ' ' + join(splitWords(rest), " ");
    }
    return text;
}

} // namespace tickfsm::sim
