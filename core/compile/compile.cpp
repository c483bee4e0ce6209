#include "core/compile/compile.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/compile/grammar.hpp"
#include "core/compile/references.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::compiler {
namespace {

using model::Tag;

constexpr Duration defaultPeriod = std::chrono::milliseconds(100);
constexpr std::size_t baseQueueCapacity = 16;

/// The names in a transition's `event`. `hit.*` and `hit.` mean the same as `hit`.
std::vector<std::string_view> descriptorsOf(const model::Transition& transition) {
    std::vector<std::string_view> descriptors = splitWords(transition.events());
    for (std::string_view& descriptor : descriptors) {
        descriptor.remove_suffix(descriptor.ends_with(".*") ? 1 : 0);
        descriptor.remove_suffix(descriptor.ends_with('.') ? 1 : 0);
        descriptor = descriptor.empty() ? "*" : descriptor;
    }
    return descriptors;
}

class Builder {
public:
    Builder(std::shared_ptr<const model::Structure> structure, Reporter& reporter)
        : chart_(&structure->chart()), reporter_(&reporter) {
        program_.structure = std::move(structure);
    }

    Program build() {
        const model::Structure& structure = *program_.structure;
        for (const model::State& state : structure.states()) {
            addState(state);
        }
        reporter_->setSubject(Key::None);
        readSettings();
        collectEvents();
        for (const model::Transition& transition : structure.transitions()) {
            addTransition(transition);
        }
        for (State& state : program_.states) {
            keepFirstReactions(state.reactions);
        }
        keepFirstReactions(program_.everyState);

        reporter_->setSubject(Key::None);
        for (const model::Rule& rule : structure.table().rules()) {
            program_.ruleActions.push_back(addCalls(chart_->callsIn(*rule.element)));
        }
        program_.initial = structure.initial();
        if (const xml::Element* initial = structure.initialTransition()) {
            program_.initialActions = addCalls(chart_->callsIn(*initial));
        }
        return std::move(program_);
    }

private:
    void readSettings() {
        const xml::Element& root = chart_->root();
        program_.period = defaultPeriod;
        if (const xml::Attribute* written = root.find(model::fsmName("period"))) {
            parseDuration(written->value)
                .map([this](Duration period) { program_.period = period; })
                .or_else([&](const Diagnostic& error) { reporter_->report(root, written->name->written(), error); });
        }
        program_.queueCapacity =
            baseQueueCapacity + static_cast<std::size_t>(std::ranges::count(program_.states, true, &State::isFinal));
        if (const xml::Attribute* written = root.find(model::fsmName("queue"))) {
            program_.queueCapacity = parseNumber<std::size_t>(trimmed(written->value)).value_or(0);
            if (program_.queueCapacity < 1 || program_.queueCapacity > limits::queue) {
                reporter_->mistake(root, written->name->written(),
                                   fmt::format("the queue holds a whole number of events from 1 to {}", limits::queue));
            }
        }
    }

    void collectEvents() {
        for (const xml::Element* declared : chart_->children(chart_->root(), Tag::Event)) {
            if (const std::vector<std::string_view> words = splitWords(declared->value({"name"})); words.size() == 1) {
                program_.events.add(words.front());
            } else {
                reporter_->mistake(*declared, "name", "an event needs a name of one word");
            }
        }
        for (const model::Transition& transition : program_.structure->transitions()) {
            for (const std::string_view descriptor : descriptorsOf(transition)) {
                if (descriptor != "*") {
                    program_.events.add(descriptor);
                }
            }
        }
    }

    void addState(const model::State& state) {
        reporter_->setSubject(state.element->key);
        const bool isFinal = state.tag == Tag::Final; // Never exited.
        program_.states.push_back(
            {.isFinal = isFinal,
             .onEntry = addCalls(chart_->callsIn(*state.element, Tag::OnEntry)),
             .onTick = addCalls(chart_->callsIn(*state.element, Tag::OnTick)),
             .onExit = isFinal ? Actions{} : addCalls(chart_->callsIn(*state.element, Tag::OnExit))});
    }

    void addTransition(const model::Transition& drawn) {
        reporter_->setSubject(drawn.element->key);
        const TransitionId id = nextId(program_.transitions);
        Transition& transition = program_.transitions.emplace_back(Transition{
            .source = drawn.source, .target = drawn.target, .actions = addCalls(chart_->callsIn(*drawn.element))});
        if (drawn.source != none && drawn.target != none) {
            transition.ruling = program_.structure->table().rule(drawn.source, drawn.target);
        }

        Reactions& reactions = drawn.source != none ? program_.states[drawn.source].reactions : program_.everyState;
        const std::vector<std::string_view> descriptors = descriptorsOf(drawn);
        if (descriptors.empty()) {
            reactions.eventless.push_back(id);
            transition.shadowed = false;
        }
        for (const std::string_view descriptor : descriptors) {
            if (descriptor != "*") {
                for (const EventId event : program_.events.startingWith(descriptor)) {
                    if (reactions.otherwise == none || event == EventNames::tick) {
                        reactions.byEvent.push_back({event, id});
                    }
                }
            } else if (reactions.otherwise == none) {
                reactions.otherwise = id;
                transition.shadowed = false;
            }
        }
    }

    /// With no conditions, the first transition for an event is the only one.
    void keepFirstReactions(Reactions& reactions) {
        auto& byEvent = reactions.byEvent;
        std::ranges::stable_sort(byEvent, {}, &Reactions::Reaction::event);
        byEvent.erase(std::ranges::unique(byEvent, {}, &Reactions::Reaction::event).begin(), byEvent.end());
        for (const Reactions::Reaction& reaction : byEvent) {
            program_.transitions[reaction.transition].shadowed = false;
        }
    }

    Actions addCalls(const std::vector<const xml::Element*>& calls) {
        const CallId begin = nextId(program_.calls);
        for (const xml::Element* element : calls) {
            Call& call = program_.calls.emplace_back(Call{std::string(trimmed(element->value({"name"}))), {}});
            if (call.name.empty()) {
                reporter_->mistake(*element, "name", "the call needs a name: add name=\"...\"");
            }
            if (auto arguments = expr::parseArguments(element->value({"args"}))) {
                call.arguments = std::move(*arguments);
            } else {
                reporter_->report(*element, "args", arguments.error());
            }
        }
        return {begin, nextId(program_.calls)};
    }

    const model::Chart* chart_;
    Reporter* reporter_;
    Program program_;
};

} // namespace

tl::expected<Program, Diagnostics> compile(std::shared_ptr<const model::Structure> structure) {
    Reporter reporter;
    checkGrammar(structure->chart(), reporter);
    checkReferences(*structure, reporter);
    Program program = Builder(std::move(structure), reporter).build();
    if (!reporter.found().empty()) {
        return tl::make_unexpected(reporter.located(program.structure->chart()));
    }
    return program;
}

} // namespace tickfsm::compiler
