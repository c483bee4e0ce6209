#include "core/compile/grammar.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tickfsm::compiler {
namespace {

using model::Tag;
using Words = std::vector<std::string_view>;

/// What an element may hold. Our own attributes on SCXML's elements are spelt with `fsm:`.
struct Shape {
    Words attributes;
    std::vector<Tag> children;
};

const Shape& shapeOf(Tag tag) {
    using enum Tag;
    static const Shape state{
        {"id", "initial", "src", "fsm:picture"},
        {State, Parallel, Final, History, Initial, Transition, OnEntry, OnExit, OnTick, DataModel}};
    static const Shape block{{}, {Call}};
    static const std::map<Tag, Shape> shapes{
        {Scxml,
         {{"version", "name", "initial", "datamodel", "binding", "fsm:period", "fsm:queue"},
          {State, Parallel, Final, History, Initial, Transition, DataModel, Delegate, Event}}},
        {State, state},
        {Parallel, state},
        {Final, {{"id", "fsm:picture"}, {OnEntry, OnExit}}},
        {History, {{"id", "type"}, {Transition}}},
        {Initial, {{}, {Transition}}},
        {Transition,
         {{"event", "target", "type", "cond", "fsm:weight", "fsm:after", "fsm:afterexpr", "fsm:cooldown"}, {Call}}},
        {OnEntry, block},
        {OnExit, block},
        {OnTick, block},
        {DataModel, {}},
        {Delegate, {{"default"}, {Rule}}},
        {Rule, {{"from", "to", "verdict", "target", "reason", "cond"}, {Call}}},
        {Call, {{"name", "args"}, {}}},
        {Event, {{"name"}, {}}},
    };
    return shapes.at(tag);
}

/// Why the element or attribute with this name does not run. Empty if it does, or if there is no such name.
std::string_view whyNot(std::string_view name) {
    static const std::map<std::string_view, std::string_view> reasons = [] {
        std::map<std::string_view, std::string_view> all;
        const auto add = [&all](std::string_view names, std::string_view reason) {
            for (const std::string_view each : splitWords(names)) {
                all.emplace(each, reason);
            }
        };
        add("<parallel>", "parallel states do not run yet");
        add("<history>", "history states do not run yet");
        add("<data> <assign>", "variables do not run yet");
        add("<fsm:query>", "queries do not run yet");
        add("<fsm:field>", "event fields do not run yet");
        add("<fsm:invariant>", "invariants are not checked yet");
        add("<raise> <send> <cancel> <if> <log>", "the only action that runs so far is <fsm:call>");
        add("<script> <foreach>", "scripts do not run: call the host with <fsm:call>");
        add("<invoke> <donedata>", "other machines and services are not run");
        add("cond", "conditions do not run yet");
        add("fsm:weight", "weights do not run yet");
        add("fsm:after fsm:afterexpr fsm:cooldown", "timers do not run yet");
        add("src", "nothing outside the file is read");
        return all;
    }();
    const auto found = reasons.find(name);
    return found != reasons.end() ? found->second : "";
}

/// With our usual prefix, whichever the file uses.
std::string spelling(const xml::Name& name) {
    return name.space == model::fsmSpace ? "fsm:" + name.local : name.local;
}

bool contains(const auto& list, const auto& item) {
    return std::ranges::find(list, item) != list.end();
}

class GrammarChecker {
public:
    GrammarChecker(const model::Chart& chart, Reporter& reporter) : chart_(&chart), reporter_(&reporter) {}

    void check(const xml::Element& element, Tag tag, Key subject) {
        subject = model::isState(tag) || tag == Tag::Transition ? element.key : subject;
        reporter_->setSubject(subject);
        for (const xml::Attribute& attribute : element.attributes) {
            checkAttribute(element, tag, attribute);
        }
        if (tag == Tag::Call && element.hasText) {
            reporter_->unsupported(element, {}, "text inside <fsm:call> does not run: put values in args=\"...\"");
        }
        const auto isState = [this](const xml::ElementPtr& child) { return model::isState(chart_->tagOf(*child)); };
        if (tag == Tag::State && std::ranges::any_of(element.children, isState)) {
            reporter_->unsupported(
                element, {}, fmt::format("nested states do not run yet: '{}' has states in it", element.value({"id"})));
        } else if (tag == Tag::State &&
                   (element.find({"initial"}) != nullptr || chart_->firstChild(element, Tag::Initial) != nullptr)) {
            reporter_->mistake(element, "initial", "only a state with states in it has an initial one: remove it");
        }
        for (const xml::ElementPtr& child : element.children) {
            reporter_->setSubject(model::isState(chart_->tagOf(*child)) ? child->key : subject);
            checkChild(element, tag, *child, subject);
        }
    }

private:
    void checkChild(const xml::Element& parent, Tag parentTag, const xml::Element& child, Key subject) {
        const Tag tag = chart_->tagOf(child);
        const std::vector<Tag>& allowed = shapeOf(parentTag).children;
        if (tag == Tag::EditorInfo) {
            return;
        }
        if (tag == Tag::Foreign) {
            checkForeign(child, contains(allowed, Tag::Call));
            return;
        }
        const std::string name = '<' + spelling(*child.name) + '>';
        const std::string_view reason = whyNot(name);
        if (!reason.empty()) {
            reporter_->unsupported(child, {}, fmt::format("{}: {}", name, reason));
        }
        if (contains(allowed, tag)) {
            check(child, tag, subject);
        } else if (reason.empty()) {
            reporter_->mistake(
                child, {},
                fmt::format("{} does not belong in <{}>: {}", name, parent.name->written(), adviceFor(child, allowed)));
        }
    }

    [[nodiscard]] std::string adviceFor(const xml::Element& misplaced, const std::vector<Tag>& allowed) const {
        for (const Tag tag : allowed) {
            if (const xml::NameView name = chart_->nameOf(tag);
                !closestName(misplaced.name->local, {name.local}).empty()) {
                return fmt::format("did you mean <{}{}>?", name.space == model::fsmSpace ? "fsm:" : "", name.local);
            }
        }
        return "move it or remove it";
    }

    /// Other tools' notes are harmless, except where they stand for an action or for more of the chart.
    void checkForeign(const xml::Element& element, bool isAction) {
        const std::string name = element.name->written();
        if (element.name->space == "http://www.w3.org/2001/XInclude") {
            reporter_->unsupported(element, {}, fmt::format("<{}>: {}", name, whyNot("src")));
        } else if (isAction && element.name->prefix != "fsm") { // A wrong xmlns:fsm is reported once, where it is.
            reporter_->unsupported(element, {}, fmt::format("<{}>: {}", name, whyNot("<log>")));
        }
    }

    void checkAttribute(const xml::Element& element, Tag tag, const xml::Attribute& attribute) {
        const xml::Name& name = *attribute.name;
        const bool declaresOurs = name.local == "fsm" || attribute.value.starts_with("urn:tickfsm");
        if (name.space == xml::declarations && declaresOurs && attribute.value != model::fsmSpace) {
            reporter_->mistake(element, name.written(),
                               fmt::format("the namespace '{}' is not one that this version reads: it reads '{}'",
                                           attribute.value, model::fsmSpace));
        }
        if ((!name.space.empty() && name.space != model::fsmSpace) || name.local == "xmlns") {
            return;
        }
        const std::string spelt = spelling(name);
        if (!contains(shapeOf(tag).attributes, spelt)) {
            checkUnknownAttribute(element, shapeOf(tag).attributes, name);
        } else if (const std::string_view reason = whyNot(spelt); !reason.empty()) {
            reporter_->unsupported(element, name.written(), fmt::format("{}: {}", spelt, reason));
        } else if (spelt == "binding" && attribute.value == "late") {
            reporter_->unsupported(element, spelt, "late binding does not run: use binding=\"early\"");
        }
    }

    /// SCXML's elements may carry other tools' attributes, so there only a likely slip is an error.
    void checkUnknownAttribute(const xml::Element& element, const Words& known, const xml::Name& name) {
        const std::string prefixed = "fsm:" + name.local;
        const std::string spelt = spelling(name);
        const bool isOurs = name.space == model::fsmSpace || element.name->space == model::fsmSpace;
        const std::string_view meant = contains(known, prefixed) ? prefixed : closestName(spelt, known);
        if (!meant.empty() && element.find({meant}) == nullptr) {
            reporter_->mistake(element, name.written(),
                               fmt::format("no attribute '{}': did you mean '{}'?", spelt, meant));
        } else if (isOurs) {
            reporter_->mistake(element, name.written(),
                               fmt::format("<{}> has no attribute '{}': remove it", element.name->written(), spelt));
        }
    }

    const model::Chart* chart_;
    Reporter* reporter_;
};

} // namespace

void checkGrammar(const model::Chart& chart, Reporter& reporter) {
    GrammarChecker(chart, reporter).check(chart.root(), Tag::Scxml, Key::None);
}

} // namespace tickfsm::compiler
