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
        for (StateId state = 0; state < structure_->states().size(); ++state) {
            if (const std::string& name = structure_->nameOf(state); structure_->stateNamed(name) != state) {
                reporter_->setSubject(structure_->keyOf(state));
                reporter_->mistake(*structure_->states()[state].element, "id",
                                   fmt::format("there is already a state named '{}': rename one of them", name));
            }
        }
        for (const model::Transition& transition : structure_->transitions()) {
            reporter_->setSubject(transition.element->key);
            checkTargets(*transition.element, "target");
        }
    }

    void checkRoot() {
        const model::Chart& chart = structure_->chart();
        reporter_->setSubject(Key::None);
        if (structure_->states().empty()) {
            reporter_->mistake(chart.root(), {}, "the chart has no states: add one");
        }
        checkTargets(chart.root(), "initial");
        for (const xml::Element* initial : chart.children(chart.root(), Tag::Initial)) {
            const std::vector<const xml::Element*> transitions = chart.children(*initial, Tag::Transition);
            if (transitions.size() != 1 || trimmed(transitions[0]->value({"target"})).empty()) {
                reporter_->mistake(*initial, {}, "<initial> needs one <transition> with a target");
            } else if (transitions[0] != structure_->initialTransition() || chart.root().find({"initial"}) != nullptr) {
                reporter_->mistake(*initial, {}, "the initial state is given twice: keep one");
            } else {
                checkTargets(*transitions[0], "target");
            }
        }
    }

    void checkTable() {
        const model::Chart& chart = structure_->chart();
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
            if (rule.find({attribute}) != nullptr) {
                checkName(rule, attribute, rule.value({attribute}));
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

    void checkTargets(const xml::Element& element, std::string_view attribute) {
        const std::vector<std::string_view> names = structure_->namesIn(element.value({attribute}));
        const auto known = std::ranges::count_if(names, [&](auto name) { return checkName(element, attribute, name); });
        if (known > 1 && structure_->isFlat()) {
            reporter_->mistake(element, attribute, "these states cannot be active together: name one");
        }
    }

    bool checkName(const xml::Element& element, std::string_view attribute, std::string_view name) {
        const bool isKnown = structure_->stateNamed(name) != none;
        if (!isKnown) {
            reporter_->mistake(element, attribute, reporter_->found().full() ? "" : structure_->noSuchState(name));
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
    checker.checkRoot();
    checker.checkTable();
}

} // namespace tickfsm::compiler
