#include "core/compile/compile.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/compile/actions.hpp"
#include "core/compile/data.hpp"
#include "core/compile/entry.hpp"
#include "core/compile/grammar.hpp"
#include "core/compile/reactions.hpp"
#include "core/compile/references.hpp"
#include "core/model/renaming.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::compiler {
namespace {

using model::fsmName;
using model::Tag;
using Kind = State::Kind;

constexpr Duration defaultPeriod = std::chrono::milliseconds(100);
constexpr std::size_t baseQueueCapacity = 16;
/// Longer entries are planned as they happen, which keeps the program linear in the chart.
constexpr std::size_t longestStaticEntry = 32;

Kind kindOf(const model::State& state) {
    if (state.tag == Tag::History) {
        return trimmed(state.element->value({"type"})) == "deep" ? Kind::DeepHistory : Kind::ShallowHistory;
    }
    if (state.isLeaf()) {
        return state.tag == Tag::Final ? Kind::Final : Kind::Atomic;
    }
    return state.tag == Tag::Parallel ? Kind::Parallel : Kind::Compound;
}

class Builder {
public:
    Builder(Program& program, Reporter& reporter)
        : program_(&program), structure_(program.structure.get()), chart_(&structure_->chart()), reporter_(&reporter),
          expressions_(program, reporter), actions_(program, expressions_) {}

    /// What can be done however unsound the chart is, so that all its problems are found at once.
    void read() {
        reporter_->setSubject(Key::None);
        compileData(*program_, expressions_, *reporter_);
        collectEvents();
        addDefault(program_->root, none);
        for (StateId state = 0; state < structure_->states().size(); ++state) {
            addState(state);
        }
        for (const model::Transition& transition : structure_->transitions()) {
            addTransition(transition);
        }
        reporter_->setSubject(Key::None);
        for (const model::Rule& rule : structure_->table().rules()) {
            const ExprId condition = expressions_.condition(*rule.element, expr::Node::oldState);
            program_->rules.push_back({condition, actions_.compile(*rule.element, expr::Node::oldState)});
        }
        readSettings();
        readInvariants();
        expressions_.nameStubs();
    }

    /// What needs a sound chart.
    void link() {
        linkStates();
        linkTimers();
        linkStrings();
        if (!compileReactions(*program_)) {
            reporter_->setSubject(Key::None);
            reporter_->mistake(
                chart_->root(), {},
                fmt::format(
                    "transitions match events in more than the limit of {} ways: use fewer * and dotted prefixes",
                    limits::reactions));
        }
        EntryPlanner planner(*program_);
        for (TransitionId transition = 0; transition < program_->transitions.size(); ++transition) {
            linkTransition(transition, planner);
        }
    }

private:
    State& stateOrRoot(StateId id) { return id != none ? program_->states[id] : program_->root; }

    std::optional<Duration> duration(const xml::Element& element, std::string_view attribute) {
        const xml::Attribute* written = element.find(fsmName(attribute));
        const Result<Duration> parsed = written != nullptr ? parseDuration(written->value) : Duration{};
        if (!parsed) {
            reporter_->leaveOut(mistakeIn(element, written->name->written(), parsed.error().message));
        }
        return written != nullptr && parsed ? std::optional{*parsed} : std::nullopt;
    }

    ExprId number(const xml::Element& element, std::string_view attribute, expr::Type type, expr::Context context) {
        if (element.find(fsmName(attribute)) == nullptr) {
            return none;
        }
        const Checked<ExprId> value = expressions_.valueAs(type, element, fsmName(attribute), context);
        value.map_error([this](const Problem& problem) { reporter_->leaveOut(problem); });
        return value.value_or(none);
    }

    void readSettings() {
        const xml::Element& root = chart_->root();
        program_->period = duration(root, "period").value_or(defaultPeriod);
        program_->queueCapacity =
            baseQueueCapacity + program_->sends.size() +
            static_cast<std::size_t>(std::ranges::count(structure_->states(), Tag::Final, &model::State::tag));
        if (const xml::Attribute* written = root.find(fsmName("queue"))) {
            if (const std::size_t size = parseNumber<std::size_t>(trimmed(written->value)).value_or(0);
                size >= 1 && size <= limits::queue) {
                program_->queueCapacity = size;
            } else {
                reporter_->leaveOut(
                    mistakeIn(root, written->name->written(),
                              fmt::format("the queue holds a whole number of events from 1 to {}", limits::queue)));
            }
        }
    }

    void readInvariants() {
        for (const xml::Element* element : chart_->children(chart_->root(), Tag::Invariant)) {
            const std::uint32_t begin = nextId(program_->code);
            const Checked<ExprId> condition =
                trimmed(element->value({"cond"})).empty()
                    ? mistakeIn(*element, "cond", "the invariant needs a condition: add cond=\"...\"")
                    : expressions_.value(*element, {"cond"}, {expr::Context::Place::Assertion});
            if (condition) {
                program_->invariants.push_back({element, {begin, *condition + 1}});
            } else {
                reporter_->leaveOut(condition.error());
            }
        }
    }

    void collectEvents() {
        for (const xml::Element* declared : chart_->children(chart_->root(), Tag::Event)) {
            if (const std::vector<std::string_view> words = splitWords(declared->value({"name"})); words.size() == 1) {
                program_->events.add(words.front());
            } else {
                reporter_->leaveOut(mistakeIn(*declared, "name", "an event needs a name of one word"));
            }
        }
        for (const model::Transition& transition : structure_->transitions()) {
            for (const std::string_view descriptor : model::descriptorsIn(transition.events())) {
                if (descriptor != "*") {
                    program_->events.add(descriptor);
                }
            }
        }
    }

    Range addTargets(std::vector<StateId> targets) {
        std::ranges::sort(targets);
        const std::uint32_t begin = nextId(program_->targets);
        program_->targets.insert(program_->targets.end(), targets.begin(), targets.end());
        return {begin, nextId(program_->targets)};
    }

    void addDefault(State& state, StateId id) {
        state.defaultTargets = addTargets(structure_->defaultTargets(id));
        if (const xml::Element* transition = structure_->defaultTransition(id)) {
            state.defaultActions = actions_.compile(*transition, state.isHistory() ? state.parent : id);
        }
    }

    void addState(StateId id) {
        const model::State& drawn = structure_->states()[id];
        reporter_->setSubject(drawn.element->key);
        State& state = program_->states.emplace_back(State{kindOf(drawn), drawn.parent, drawn.end, drawn.onward});
        state.onEntry = actions_.compile(chart_->children(*drawn.element, Tag::OnEntry), id);
        state.onTick = actions_.compile(chart_->children(*drawn.element, Tag::OnTick), id);
        state.onExit = actions_.compile(chart_->children(*drawn.element, Tag::OnExit), id);
        if (state.endsMachine()) {
            state.onExit = {}; // It is never exited.
        }
        if (state.kind == Kind::Compound || state.isHistory()) {
            addDefault(state, id);
        }
    }

    void addTransition(const model::Transition& drawn) {
        const xml::Element& element = *drawn.element;
        const TransitionId id = nextId(program_->transitions);
        Transition& transition = program_->transitions.emplace_back(Transition{drawn.source, drawn.target});
        if (program_->state(drawn.source).isHistory()) {
            return; // It is that history's default.
        }
        reporter_->setSubject(element.key);
        transition.isEventless = trimmed(drawn.events()).empty();
        transition.targets = addTargets(structure_->statesIn(element.value({"target"})));
        transition.condition = expressions_.condition(element, drawn.source);
        transition.weight = number(element, "weight", expr::Type::Float, {.holder = drawn.source});
        transition.actions = actions_.compile(element, drawn.source);
        const Timer timer{
            id, duration(element, "after"),
            number(element, "afterexpr", expr::Type::Double, {expr::Context::Place::Action, drawn.source}),
            duration(element, "cooldown")};
        if (timer.after && timer.afterValue != none) {
            reporter_->leaveOut(mistakeIn(element, {}, "give fsm:after or fsm:afterexpr, not both"));
        }
        if (timer.hasAfter() || timer.cooldown) {
            program_->timers.push_back(timer);
        }
    }

    void linkStates() {
        const auto mayBeDone = [this](StateId id) {
            const std::string name = "done.state." + structure_->nameOf(id);
            program_->events.add(name);
            program_->states[id].doneEvent = program_->symbols.strings.add(name);
        };
        for (StateId id = 0; id < program_->states.size(); ++id) {
            State& state = program_->states[id];
            if (state.isHistory()) {
                state.memory = program_->historyCount++;
                if (state.onward != none) { // Else it has nothing to remember.
                    stateOrRoot(state.parent).histories.push_back(id);
                }
            } else if (state.isFinal() && state.parent != none) {
                mayBeDone(state.parent);
                if (const StateId above = program_->states[state.parent].parent;
                    program_->state(above).kind == Kind::Parallel) {
                    mayBeDone(above);
                }
            }
        }
    }

    /// Puts each state's timers together.
    void linkTimers() {
        const auto sourceOf = [this](const Timer& timer) { return program_->transitions[timer.transition].source; };
        std::ranges::stable_sort(program_->timers, {}, sourceOf);
        for (std::uint32_t index = 0; index < program_->timers.size(); ++index) {
            program_->transitions[program_->timers[index].transition].timer = index;
            Range& timers = stateOrRoot(sourceOf(program_->timers[index])).timers;
            timers = {timers.empty() ? index : timers.begin, index + 1};
        }
    }

    void linkStrings() {
        for (const std::string& event : program_->events.names()) {
            program_->stringOfEvent.push_back(program_->symbols.strings.add(event));
        }
        for (const std::string& text : program_->symbols.strings.names()) {
            program_->eventOfString.push_back(program_->events.resolve(text));
            program_->delayOfString.push_back(parseDuration(text).value_or(Duration{}));
        }
    }

    void linkTransition(TransitionId id, EntryPlanner& planner) {
        Transition& transition = program_->transitions[id];
        const std::span<const StateId> targets = transition.targets.of(program_->targets);
        if (targets.empty()) {
            return;
        }
        const StateId source = transition.source;
        const bool isInternal =
            trimmed(structure_->transitions()[id].element->value({"type"})) == "internal" &&
            program_->state(source).kind == Kind::Compound &&
            std::ranges::all_of(targets, [&](StateId target) { return structure_->isInside(target, source); });
        transition.domain = isInternal ? source : program_->domainOf(source, targets);
        transition.restsAtTarget = targets.size() == 1 && !structure_->isInside(source, transition.target);

        const std::span<const EntryStep> entry = planner.planStatically(transition.domain, targets, longestStaticEntry);
        transition.entry.begin = nextId(program_->entrySteps);
        program_->entrySteps.insert(program_->entrySteps.end(), entry.begin(), entry.end());
        transition.entry.end = nextId(program_->entrySteps);
        if (!entry.empty()) {
            transition.proposed = structure_->leadsTo(transition.target);
            if (program_->state(source).isLeaf() || program_->rules.empty()) {
                transition.firstRule = structure_->table().nextRule(source, transition.proposed);
                transition.passesFreely = transition.firstRule == none &&
                                          structure_->table().fallback() == Verdict::Accept && transition.timer == none;
            }
        }
    }

    Program* program_;
    const model::Structure* structure_;
    const model::Chart* chart_;
    Reporter* reporter_;
    Expressions expressions_;
    ActionCompiler actions_;
};

} // namespace

tl::expected<Program, Diagnostics> compile(std::shared_ptr<const model::Structure> structure, Unsupported unsupported) {
    Program program;
    program.structure = std::move(structure);
    const model::Chart& chart = program.structure->chart();
    Reporter reporter(unsupported == Unsupported::Stub);
    checkReferences(*program.structure, reporter);
    checkGrammar(chart, reporter);
    Builder builder(program, reporter);
    builder.read();
    if (!reporter.hasErrors()) {
        builder.link();
    }
    if (reporter.hasErrors()) {
        return tl::make_unexpected(reporter.located(chart));
    }
    program.warnings = reporter.located(chart);
    return program;
}

} // namespace tickfsm::compiler
