#include "core/diagrams/transitions.hpp"

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/diagrams/labels.hpp"
#include "core/diagrams/scanner.hpp"
#include "core/expr/label.hpp"

#include <fmt/core.h>

#include <array>

namespace tickfsm::diagrams {
namespace {

using model::fsmName;
using Place = expr::Context::Place;

/// `2s`, from that or from `2 s` or `2 seconds`. Empty if it is no duration.
std::string durationIn(std::string_view text) {
    using Unit = std::pair<std::string_view, std::string_view>;
    constexpr std::array units{Unit{"ms", "msec millisecond milliseconds"}, Unit{"s", "sec secs second seconds"},
                               Unit{"min", "mins minute minutes"}, Unit{"h", "hr hour hours"}};
    Scanner scanner(text);
    const std::string amount(scanner.takeWhile([](char byte) { return isDigit(byte) || byte == '.'; }));
    const auto unit =
        std::ranges::find_if(units, [&](const Unit& each) { return isOneOf(scanner.rest(), each.second); });
    const std::string duration = amount + std::string(unit != units.end() ? unit->first : scanner.rest());
    return parseDuration(duration) ? duration : "";
}

/// A label's parts, once it is known which of them decide when the arrow is taken.
struct Reading {
    const Arrow* arrow;
    LabelParts parts;
    bool isElse = false;

    [[nodiscard]] bool isPlain() const { return !parts.waits() && !isElse; }
};

/// Out of a choice, people leave out the brackets: `if n < 0`, `n >= 0`, `else`.
Reading readingOf(const Arrow& arrow, bool isFromChoice) {
    Reading reading{&arrow, splitLabel(arrow.label)};
    LabelParts& parts = reading.parts;
    if (isFromChoice && parts.guard.empty() && !parts.trigger.empty()) {
        Scanner scanner(parts.trigger);
        const bool isIf = scanner.skipWord("if") && !scanner.atEnd();
        const bool compares =
            parts.trigger.find_first_of("<>=!&|") != std::string_view::npos && expr::parse(parts.trigger);
        if (isIf || compares || isOneOf(parts.trigger, "else otherwise")) {
            parts.guard = isIf ? scanner.rest() : parts.trigger;
            parts.trigger = {};
        }
    }
    if (const auto condition = parts.guard.empty() ? conditionIn(parts.trigger) : std::nullopt) {
        // Without an event, a few that hold from the start could go round for ever.
        parts.guard = *condition;
        parts.trigger = isFromChoice ? "" : model::tickEvent;
    }
    reading.isElse = isOneOf(parts.guard, "else otherwise");
    parts.guard = reading.isElse ? "" : parts.guard;
    return reading;
}

/// Takes `after 2s` or `after (500 + jitter)` from the end of the trigger, if it is there and can run.
void takeTimeout(std::string_view& trigger, Glossary& glossary, xml::Attributes& attributes) {
    constexpr std::string_view word = "after";
    const std::string lower = ' ' + lowered(trigger);
    const std::size_t at = std::min(lower.rfind(" after "), lower.rfind(" after("));
    if (at == std::string::npos) {
        return;
    }
    const std::string_view time = trimmed(trigger.substr(at + word.size()));
    const std::optional<std::string_view> bracketed = expr::withinBrackets(time);
    if (const std::string duration = durationIn(bracketed.value_or(time)); !duration.empty()) {
        attributes.emplace_back(fsmName("after"), duration);
    } else if (bracketed && glossary.admitsNumber(*bracketed, Place::Action)) {
        attributes.emplace_back(fsmName("afterexpr"), *bracketed);
    } else {
        return;
    }
    trigger = trimmed(trigger.substr(0, at));
}

void addTags(Sketch& sketch, Glossary& glossary, const Reading& reading, xml::Attributes& attributes) {
    const auto add = [&](std::string_view name, std::string_view written, const std::string& value) {
        if (!value.empty()) {
            attributes.emplace_back(fsmName(name), value);
        } else if (!written.empty()) {
            sketch.warn(reading.arrow->position,
                        fmt::format("{} cannot be a {}, and is left out", excerpt(written), name));
        }
    };
    const std::string_view weight = reading.parts.weight;
    add("weight", weight,
        !weight.empty() && glossary.admitsNumber(weight, Place::Condition) ? std::string(weight) : "");
    add("cooldown", reading.parts.cooldown, durationIn(reading.parts.cooldown));
}

Meaning meaningOf(Sketch& sketch, Glossary& glossary, const Reading& reading, std::string_view plainEvent) {
    const Arrow& arrow = *reading.arrow;
    const LabelParts& parts = reading.parts;
    glossary.setPosition(arrow.position);
    xml::Attributes timing;
    std::string_view trigger = parts.trigger;
    takeTimeout(trigger, glossary, timing);

    const std::string_view type = parts.isInternal ? "internal" : "external";
    Meaning meaning{&arrow,
                    {{{"event"}, reading.isPlain() ? std::string(plainEvent) : glossary.events(trigger)},
                     // An export writes [true] where a transition waits for nothing at all.
                     {{"cond"}, parts.guard.empty() || parts.guard == "true" ? "" : glossary.condition(parts.guard)},
                     {{"target"}, targetsOf(sketch, arrow)},
                     {{"type"}, std::string(arrow.to.empty() ? "" : type)}}};
    meaning.attributes.insert(meaning.attributes.end(), timing.begin(), timing.end());
    addTags(sketch, glossary, reading, meaning.attributes);
    meaning.actions = glossary.actions(parts.actions);
    meaning.prose = glossary.takeProse();
    return meaning;
}

} // namespace

std::vector<Meaning> meaningsOf(Sketch& sketch, Glossary& glossary, std::span<const ArrowId> arrows,
                                const std::string& plainEvent) {
    const bool isChoice =
        !arrows.empty() && sketch.nodes[sketch.arrows[arrows.front()].from].kind == Node::Kind::Choice;
    std::vector<Reading> readings;
    for (const ArrowId id : arrows) {
        readings.push_back(readingOf(sketch.arrows[id], isChoice));
    }
    // A choice is passed at once, unless that would leave no time for the events on its other arrows.
    const bool passesAtOnce =
        isChoice && std::ranges::all_of(readings, [](const Reading& each) { return each.parts.trigger.empty(); });
    if (isChoice && !passesAtOnce) {
        for (Reading& reading : readings) {
            reading.isElse = reading.isElse && reading.parts.waits();
        }
    }
    std::ranges::stable_sort(readings, {},
                             [&](const Reading& each) { return each.isElse || (isChoice && each.isPlain()); });
    // Of several plain arrows, only the first could ever be taken without a draw.
    const bool draws = std::ranges::count_if(readings, &Reading::isPlain) > 1;
    std::vector<Meaning> meanings;
    meanings.reserve(readings.size());
    for (Reading& reading : readings) {
        if (draws && reading.isPlain() && reading.parts.weight.empty()) {
            reading.parts.weight = "1";
        }
        meanings.push_back(meaningOf(sketch, glossary, reading, passesAtOnce ? std::string_view() : plainEvent));
    }
    return meanings;
}

std::string targetsOf(const Sketch& sketch, const Arrow& arrow) {
    std::vector<std::string_view> names;
    names.reserve(arrow.to.size());
    for (const NodeId target : arrow.to) {
        names.emplace_back(sketch.nodes[target].id);
    }
    return join(names, " ");
}

} // namespace tickfsm::diagrams
