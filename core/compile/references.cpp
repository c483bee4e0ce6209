#include "core/compile/references.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::compiler {
namespace {

using model::Tag;

class ReferenceChecker {
public:
    ReferenceChecker(const model::Structure& structure, Reporter& reporter)
        : structure_(&structure), reporter_(&reporter) {}

    void checkStates() {
        reporter_->setSubject(Key::None);
        if (structure_->childrenOf(none).empty()) {
            reporter_->mistake(structure_->chart().root(), {}, "the chart has no states: add one");
        }
        checkDefault(none);
        for (StateId id = 0; id < structure_->states().size(); ++id) {
            const model::State& state = structure_->states()[id];
            reporter_->setSubject(state.element->key);
            if (structure_->stateNamed(state.name) != id) {
                reporter_->mistake(*state.element, "id",
                                   fmt::format("there is already a state named '{}': rename one of them", state.name));
            }
            if (state.tag == Tag::State || state.tag == Tag::History) {
                checkDefault(id);
            }
        }
        for (const model::Transition& transition : structure_->transitions()) {
            if (!structure_->isHistory(transition.source)) {
                reporter_->setSubject(transition.element->key);
                checkTargets(*transition.element, "target");
            }
        }
    }

    void checkTable() {
        const model::Chart& chart = structure_->chart();
        reporter_->setSubject(Key::None);
        const std::vector<const xml::Element*> delegates = chart.children(chart.root(), Tag::Delegate);
        for (const xml::Element* delegate : delegates) {
            const std::string_view fallback = trimmed(delegate->value({"default"}));
            if (delegate != delegates.front()) {
                reporter_->mistake(*delegate, {}, "a chart has one <fsm:delegate>: move these rules into the first");
            } else if (delegate->find({"default"}) != nullptr && fallback != "accept" && fallback != "reject") {
                reporter_->mistake(*delegate, "default",
                                   noSuch("default", fallback, {"accept", "reject"}, "write accept or reject"));
            }
        }
        for (const model::Rule& rule : structure_->table().rules()) {
            checkRule(*rule.element);
        }
    }

private:
    void checkRule(const xml::Element& rule) {
        for (const std::string_view attribute : {"from", "to", "target"}) {
            const std::string_view name = rule.value({attribute});
            if (rule.find({attribute}) != nullptr && checkName(rule, attribute, name) &&
                structure_->isHistory(structure_->stateNamed(name))) {
                reporter_->mistake(rule, attribute,
                                   "a rule cannot name a history: name its parent, or a state that it leads to");
            }
        }
        const std::string_view written = trimmed(rule.value({"verdict"}));
        const std::optional<Verdict> verdict = model::parseVerdict(written);
        const bool hasTarget = rule.find({"target"}) != nullptr;
        if (written.empty()) {
            reporter_->mistake(rule, "verdict", "the rule needs a verdict: accept, reject or redirect");
        } else if (!verdict) {
            reporter_->mistake(
                rule, "verdict",
                noSuch("verdict", written, {"accept", "reject", "redirect"}, "write accept, reject or redirect"));
        } else if (verdict == Verdict::Redirect && !hasTarget) {
            reporter_->mistake(rule, "verdict", "a redirect needs a target: add target=\"STATE\"");
        } else if (verdict != Verdict::Redirect && hasTarget) {
            reporter_->mistake(rule, "target",
                               "only a redirect has a target: remove it, or write verdict=\"redirect\"");
        }
    }

    /// A state's initial targets, or a history's default ones.
    void checkDefault(StateId state) {
        const model::Chart& chart = structure_->chart();
        const xml::Element& element = structure_->elementOf(state);
        const xml::Element* transition = structure_->defaultTransition(state);
        const bool isHistory = chart.tagOf(element) == Tag::History;
        for (const xml::Element* holder : isHistory ? std::vector{&element} : chart.children(element, Tag::Initial)) {
            for (const xml::Element* each : chart.children(*holder, Tag::Transition)) {
                const bool waits = !trimmed(each->value({"event"})).empty() || !model::conditionIn(*each).empty();
                if (each != transition || element.find({"initial"}) != nullptr) {
                    reporter_->leaveOut(mistakeIn(*each, {}, "the state to start in is given twice: keep one"));
                } else if (waits || trimmed(each->value({"target"})).empty()) {
                    reporter_->leaveOut(mistakeIn(
                        *each, {}, "this transition says where to start: give it a target, and no event or cond"));
                }
            }
        }
        const xml::Element& written = transition != nullptr ? *transition : element;
        const std::string_view attribute = transition != nullptr ? "target" : "initial";
        checkTargets(written, attribute);
        for (const StateId target : structure_->statesIn(written.value({attribute}))) {
            if (!structure_->canDefaultTo(state, target)) {
                reporter_->mistake(
                    written, attribute,
                    fmt::format("'{}' is not a state inside {}: name one that is", structure_->nameOf(target),
                                isHistory ? "this history's parent" : '\'' + structure_->nameOf(state) + '\''));
            }
        }
    }

    void checkTargets(const xml::Element& element, std::string_view attribute) {
        const std::vector<std::string_view> names = structure_->namesIn(element.value({attribute}));
        for (const std::string_view name : names) {
            const model::State* target =
                checkName(element, attribute, name) ? &structure_->states()[structure_->stateNamed(name)] : nullptr;
            if (target != nullptr && target->tag == Tag::History && target->onward == none) {
                reporter_->mistake(
                    element, attribute,
                    fmt::format("the history '{}' has no states beside it to remember: move it into their parent",
                                name));
            }
        }
        std::vector<StateId> targets =
            names.size() > 1 ? structure_->statesIn(element.value({attribute})) : std::vector<StateId>{};
        std::ranges::sort(targets);
        for (std::size_t next = 1; next < targets.size(); ++next) {
            StateId common = targets[next - 1];
            while (common != targets[next] && !structure_->isInside(targets[next], common)) {
                common = structure_->states()[common].parent;
            }
            if (common != targets[next - 1] && (common == none || structure_->states()[common].tag != Tag::Parallel)) {
                reporter_->mistake(
                    element, attribute,
                    fmt::format("'{}' and '{}' cannot be active together: name one, or states in different regions",
                                structure_->nameOf(targets[next - 1]), structure_->nameOf(targets[next])));
            }
        }
    }

    bool checkName(const xml::Element& element, std::string_view attribute, std::string_view name) {
        const bool isKnown = structure_->stateNamed(name) != none;
        if (!isKnown) {
            reporter_->mistake(element, attribute, reporter_->isFull() ? "" : structure_->noSuchState(name));
        }
        return isKnown;
    }

    const model::Structure* structure_;
    Reporter* reporter_;
};

} // namespace

void checkReferences(const model::Structure& structure, Reporter& reporter) {
    ReferenceChecker checker(structure, reporter);
    checker.checkStates();
    checker.checkTable();
}

} // namespace tickfsm::compiler
