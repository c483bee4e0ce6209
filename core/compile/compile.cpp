#include "core/compile/compile.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/compile/actions.hpp"
#include "core/compile/data.hpp"
#include "core/compile/grammar.hpp"
#include "core/compile/linking.hpp"
#include "core/compile/references.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::compiler {
namespace {

using model::fsmName;
using model::Tag;
using Kind = State::Kind;

constexpr Duration defaultPeriod = std::chrono::milliseconds(100);
constexpr std::size_t baseQueueCapacity = 16;

Kind kindOf(const model::State& state) {
    if (state.tag == Tag::History) {
        return model::isDeepHistory(*state.element) ? Kind::DeepHistory : Kind::ShallowHistory;
    }
    if (state.isLeaf()) {
        return state.tag == Tag::Final ? Kind::Final : Kind::Atomic;
    }
    return state.tag == Tag::Parallel ? Kind::Parallel : Kind::Compound;
}

/// Does what can be done however unsound the chart is, so that all its problems are found at once.
class Builder {
public:
    Builder(Program& program, Reporter& reporter)
        : program_(&program), structure_(program.structure.get()), chart_(&structure_->chart()), reporter_(&reporter),
          expressions_(program, reporter), actions_(program, expressions_) {}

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

private:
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
                model::conditionIn(*element).empty()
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
    Builder(program, reporter).read();
    if (!reporter.hasErrors()) {
        link(program, reporter);
    }
    if (reporter.hasErrors()) {
        return tl::make_unexpected(reporter.located(chart));
    }
    program.warnings = reporter.located(chart);
    return program;
}

} // namespace tickfsm::compiler
