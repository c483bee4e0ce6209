#include "core/compile/grammar.hpp"

#include "core/base/text.hpp"
#include "core/model/label_edits.hpp"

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
    std::vector<Tag> children{};
    /// Whether it is for the compiler of actions or of data to report other children.
    bool isCheckedLater = false;
};

const Shape& shapeOf(Tag tag) {
    using enum Tag;
    static const std::vector actions{Assign, Raise, Send, Cancel, If, ElseIf, Else, Log, Call};
    static const std::map<Tag, Shape> shapes{
        {Scxml,
         {splitWords("version name initial datamodel binding fsm:period fsm:queue"),
          {State, Parallel, Final, History, Initial, Transition, DataModel, Delegate, Event, Query, Invariant, Note}}},
        {State,
         {splitWords("id initial src fsm:picture"),
          {State, Parallel, Final, History, Initial, Transition, OnEntry, OnExit, OnTick, DataModel, Note}}},
        {Parallel,
         {splitWords("id src fsm:picture"),
          {State, Parallel, Final, History, Transition, OnEntry, OnExit, OnTick, DataModel, Note}}},
        {Final, {splitWords("id fsm:picture"), {OnEntry, OnExit, OnTick}}},
        {History, {splitWords("id type"), {Transition}}},
        {Initial, {{}, {Transition}}},
        {Transition,
         {splitWords("event target type cond fsm:weight fsm:after fsm:afterexpr fsm:cooldown"), actions, true}},
        {OnEntry, {{}, actions, true}},
        {OnExit, {{}, actions, true}},
        {OnTick, {{}, actions, true}},
        {DataModel, {{}, {Data}}},
        {Data, {splitWords("id expr src fsm:type"), {}, true}},
        {Assign, {splitWords("location expr"), {}, true}},
        {Raise, {{"event"}, {}, true}},
        {Send,
         {splitWords("event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr namelist"),
          {Param},
          true}},
        {Param, {splitWords("name expr location")}},
        {Cancel, {splitWords("sendid sendidexpr"), {}, true}},
        {If, {{"cond"}, actions, true}},
        {ElseIf, {{"cond"}, {}, true}},
        {Else, {{}, {}, true}},
        {Log, {splitWords("label expr"), {}, true}},
        {Delegate, {{"default"}, {Rule}}},
        {Rule, {splitWords("from to verdict target reason cond"), actions, true}},
        {Call, {splitWords("name args"), {}, true}},
        {Event, {{"name"}, {Field}}},
        {Field, {splitWords("name type")}},
        {Query, {splitWords("name type default")}},
        {Invariant, {{"cond"}}},
        {Note, {{"text"}}},
    };
    return shapes.at(tag);
}

/// Why an element that may stand in a state does not run. Empty if there is no such element.
std::string_view whyNot(const xml::Name& name) {
    if (name.space == "http://www.w3.org/2001/XInclude") {
        return "nothing outside the file is read";
    }
    if (name.local == "invoke" || name.local == "donedata") {
        return "call the host with <fsm:call>, and let it send an event";
    }
    return name.local == "script" ? "declare variables with <data>, and call the host with <fsm:call>" : "";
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
        const Shape& shape = shapeOf(tag);
        reporter_->setSubject(subject);
        for (const xml::Attribute& attribute : element.attributes) {
            checkAttribute(element, tag, shape, attribute);
        }
        for (const xml::ElementPtr& child : element.children) {
            if (const Tag childTag = chart_->tagOf(*child); contains(shape.children, childTag)) {
                check(*child, childTag, subject);
            } else if (!shape.isCheckedLater && childTag != Tag::EditorInfo) {
                reporter_->setSubject(subject);
                checkStranger(element, shape, *child, childTag == Tag::Foreign);
            }
        }
    }

private:
    /// Other tools' notes are harmless, except where they stand for more of the chart.
    void checkStranger(const xml::Element& parent, const Shape& shape, const xml::Element& child, bool isForeign) {
        const std::string name = child.name->written();
        if (const std::string_view reason = whyNot(*child.name);
            !reason.empty() && (!isForeign || child.name->local == "include")) {
            reporter_->leaveOut(unsupportedIn(child, {}, fmt::format("<{}> does not run: {}", name, reason)));
        } else if (!isForeign) {
            reporter_->leaveOut(mistakeIn(child, {},
                                          fmt::format("<{}> does not belong in <{}>: {}", name, parent.name->written(),
                                                      adviceFor(child, shape))));
        }
    }

    [[nodiscard]] std::string adviceFor(const xml::Element& misplaced, const Shape& shape) const {
        for (const Tag tag : shape.children) {
            if (const xml::NameView name = chart_->nameOf(tag);
                !closestName(misplaced.name->local, {name.local}).empty()) {
                return fmt::format("did you mean <{}{}>?", name.space == model::fsmSpace ? "fsm:" : "", name.local);
            }
        }
        return "move it or remove it";
    }

    void checkAttribute(const xml::Element& element, Tag tag, const Shape& shape, const xml::Attribute& attribute) {
        const xml::Name& name = *attribute.name;
        const bool declaresOurs = name.local == "fsm" || attribute.value.starts_with("urn:tickfsm");
        if (name.space == xml::declarations && declaresOurs && attribute.value != model::fsmSpace) {
            reporter_->leaveOut(
                mistakeIn(element, name.written(),
                          fmt::format("the namespace '{}' is not one that this version reads: it reads '{}'",
                                      attribute.value, model::fsmSpace)));
        }
        if ((!name.space.empty() && name.space != model::fsmSpace) || name.local == "xmlns" ||
            name.is(model::allowedCodes)) {
            return;
        }
        const std::string spelt = spelling(name);
        if (name.is(model::draftText)) {
            const Result<void> parsed = model::checkDraft(*chart_, element);
            reporter_->leaveOut(mistakeIn(element, name.written(),
                                          fmt::format("'{}' is unfinished: {}", attribute.value,
                                                      parsed ? "enter it again" : parsed.error().message)));
        } else if (!contains(shape.attributes, spelt)) {
            checkUnknownAttribute(element, shape.attributes, name);
        } else if (spelt == "src" && tag != Tag::Data) {
            reporter_->leaveOut(unsupportedIn(element, spelt, "src does not run: nothing outside the file is read"));
        } else if (spelt == "binding" && attribute.value == "late") {
            reporter_->leaveOut(unsupportedIn(element, spelt, "late binding does not run: use binding=\"early\""));
        } else if (spelt == "type" && (tag == Tag::History || tag == Tag::Transition)) {
            const Words types = tag == Tag::History ? Words{"shallow", "deep"} : Words{"external", "internal"};
            if (!contains(types, trimmed(attribute.value))) {
                reporter_->leaveOut(
                    mistakeIn(element, spelt, noSuch("type", attribute.value, types, "write " + join(types, " or "))));
            }
        }
    }

    /// SCXML's elements may carry other tools' attributes, so there only a likely slip is an error.
    void checkUnknownAttribute(const xml::Element& element, const Words& known, const xml::Name& name) {
        const std::string prefixed = "fsm:" + name.local;
        const std::string spelt = spelling(name);
        const bool isOurs = name.space == model::fsmSpace || element.name->space == model::fsmSpace;
        // With or without our prefix, spelt out as in `condition`, or mistyped.
        const auto stem = std::ranges::find_if(known, [&](std::string_view each) {
            return each == prefixed || each == name.local || (each.size() > 3 && name.local.starts_with(each)) ||
                   (each == "cond" && name.local == "guard");
        });
        const std::string_view meant = stem != known.end() ? *stem : closestName(spelt, known);
        if (!meant.empty() && element.find({meant}) == nullptr) {
            reporter_->leaveOut(
                mistakeIn(element, name.written(), fmt::format("no attribute '{}': did you mean '{}'?", spelt, meant)));
        } else if (isOurs) {
            reporter_->leaveOut(mistakeIn(element, name.written(),
                                          fmt::format("<{}> has no attribute '{}': it has {}", element.name->written(),
                                                      spelt, known.empty() ? "none" : join(known, ", "))));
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
