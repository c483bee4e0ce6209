#include "core/base/text.hpp"
#include "core/compile/expressions.hpp"
#include "core/expr/evaluate.hpp"
#include "core/expr/label.hpp"
#include "core/expr/tokens.hpp"
#include "core/sim/scenario.hpp"

#include <fmt/core.h>

namespace tickfsm::sim {
namespace {

/// Up to a comment. Spaces and `#` inside a quoted value are part of its word.
std::vector<std::string_view> wordsOf(std::string_view line) {
    std::vector<std::string_view> words;
    for (line = trimmed(line); !line.empty() && line.front() != '#'; line = trimmed(line.substr(words.back().size()))) {
        std::size_t end = 0;
        for (; end < line.size() && whitespace.find(line[end]) == std::string_view::npos; ++end) {
            const std::size_t quoted = line[end] == '\'' || line[end] == '"' ? expr::stringLength(line.substr(end)) : 1;
            end += quoted != std::string_view::npos ? quoted - 1 : 0;
        }
        words.push_back(line.substr(0, end));
    }
    return words;
}

/// Reads the words of one line in turn. After the first problem it gives placeholders, and keeps that problem.
class LineReader {
public:
    LineReader(std::string_view line, int number, const compiler::Program& program, Scenario& scenario,
               expr::Typer& typer, bool withAdvice)
        : line_(line), words_(wordsOf(line)), number_(number), program_(&program), scenario_(&scenario), typer_(&typer),
          withAdvice_(withAdvice) {}

    [[nodiscard]] bool atEnd() const { return next_ >= words_.size(); }
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return problem_; }

    /// Nothing for a line that only sets something up.
    std::optional<Scenario::Line> read(bool afterInput) {
        const Position position = positionOf(words_.front());
        const std::optional<Scenario::Command> parsed = command(afterInput);
        if (!atEnd()) {
            fail(fmt::format("'{}' is one word too many: write one command on each line", word("")));
        }
        return parsed ? std::optional{Scenario::Line{*parsed, position}} : std::nullopt;
    }

private:
    std::optional<Scenario::Command> command(bool afterInput) {
        const std::string_view name = word("");
        if (name == "tick") {
            const std::uint64_t times = atEnd() ? 1 : number<std::uint64_t>("a number of ticks");
            return Scenario::Give{Input::tick(atEnd() ? program_->period : duration()), times};
        }
        if (name == "wait") {
            return Scenario::Give{Input::wait(duration())};
        }
        if (name == "force") {
            return Scenario::Give{Input::force(target())};
        }
        if (name == "send") {
            return send();
        }
        if (name == "answer") {
            return answer();
        }
        if (name == "expect") {
            Scenario::Expect expect{{state()}};
            while (!atEnd()) {
                expect.states.push_back(state());
            }
            return expect;
        }
        if (name == "set") {
            return set();
        }
        if (name == "assert") {
            return assertion();
        }
        if (name == "called") {
            return called();
        }
        if (name == "seed" && !afterInput) {
            scenario_->seed = number<std::uint32_t>("a seed from 0 to 4294967295");
        } else if (name == "seed") {
            fail("the seed can only be set before the first input: move this line up");
        } else {
            const std::vector<std::string_view> commands =
                splitWords("tick wait send set force answer expect assert called seed");
            fail(noSuch("command", name, commands, "write one of " + join(commands, ", ")));
        }
        return std::nullopt;
    }

    Scenario::Give send() {
        const expr::Symbols& symbols = program_->symbols;
        const std::string_view event = word("an event");
        Scenario::Give give{.input = Input::send(program_->events.resolve(event)), .eventName = std::string(event)};
        while (!atEnd() && words_[next_].find('=') != std::string_view::npos && !problem_) {
            const std::string_view given = word("");
            const std::string_view name = given.substr(0, given.find('='));
            if (const std::uint32_t field = symbols.fieldNames.find(name); field != none) {
                give.input.values.resize(symbols.fields.size());
                give.input.values[field] = value(given.substr(name.size() + 1), symbols.fields[field]);
            } else {
                fail(noSuch("field", name, symbols.fieldNames.views(), "the chart never mentions it"));
            }
        }
        return give;
    }

    Scenario::Give set() {
        const expr::Symbols& symbols = program_->symbols;
        const std::string_view name = word("a variable or a query");
        const std::uint32_t variable = symbols.variableNames.find(name);
        if (variable == none) {
            fail(withAdvice_
                     ? noSuch("variable or query", name, symbols.variableNames.views(), "the chart does not declare it")
                     : "");
            return {};
        }
        return {Input::set(variable, value(word("a value"), symbols.variables[variable].type))};
    }

    Value value(std::string_view text, expr::Type type) {
        const expr::Parsed<expr::Syntax> parsed = expr::parse(text);
        if (const double* number = parsed ? parsed->number() : nullptr; number != nullptr && expr::isNumber(type)) {
            return expr::narrowed(*number, type);
        }
        if (const std::string* string = parsed ? parsed->string() : nullptr;
            string != nullptr && type == expr::Type::String) {
            const expr::StringId id = program_->symbols.strings.find(*string);
            if (id == none) {
                fail(noSuch("string", *string, program_->symbols.strings.views(),
                            "it must be one that the chart itself uses"));
            }
            return id;
        }
        if (type != expr::Type::Bool || (text != "true" && text != "false")) {
            const char* expected = type == expr::Type::Bool ? "true or false" : "a string in 'quotes'";
            fail(fmt::format("expected {} in place of '{}'", expr::isNumber(type) ? "a number" : expected, text));
        }
        return text == "true" ? 1 : 0;
    }

    Scenario::Assert assertion() {
        const std::string_view text = rest("an expression");
        const std::uint32_t begin = nextId(scenario_->code);
        return {{begin, expression(text) + 1}, std::string(text)};
    }

    Scenario::Called called() {
        const std::string_view text = rest("a call such as flash or flash('red', 2)");
        const std::size_t bracket = std::min(text.find('('), text.size());
        Scenario::Called called{.name = std::string(trimmed(text.substr(0, bracket))), .text = std::string(text)};
        std::vector<std::string_view> names;
        for (const compiler::Call& call : program_->calls) {
            if (!call.isLog) {
                names.emplace_back(call.name);
            }
        }
        if (std::ranges::find(names, called.name) == names.end()) {
            failAt(text, withAdvice_ ? noSuch("call", called.name, names, "the chart never makes it") : "");
        } else if (const auto inside = expr::withinBrackets(text.substr(bracket))) {
            called.arguments.emplace();
            for (const std::string_view argument : expr::splitOutsideBrackets(*inside, ",")) {
                called.arguments->push_back(expression(argument));
            }
        } else if (bracket < text.size()) {
            failAt(text.substr(bracket), "expected one call, with its arguments between ( and )");
        }
        return called;
    }

    /// `text` is a part of the line.
    expr::ExprId expression(std::string_view text) {
        const auto typed = expr::parse(text).and_then(
            [this](const expr::Syntax& syntax) { return typer_->value(syntax, {expr::Context::Place::Assertion}); });
        if (!typed) {
            failAt(text.substr(typed.error().offset), typed.error().message);
        }
        return typed.value_or(0);
    }

    /// All the words that are left.
    std::string_view rest(std::string_view expected) {
        const std::string_view first = word(expected);
        next_ = words_.size();
        return first.empty() ? first : std::string_view(first.begin(), words_.back().end());
    }

    Scenario::SetAnswer answer() {
        Scenario::SetAnswer set{.from = leaf(), .to = leaf(), .answer = true};
        const std::string_view written = word("accept, reject or redirect");
        if (const std::optional<Verdict> verdict = model::parseVerdict(written); !verdict) {
            fail(noSuch("answer", written, {"accept", "reject", "redirect"}, "write accept, reject or redirect"));
        } else {
            set.answer = verdict == Verdict::Redirect ? Answer{target()} : Answer{verdict == Verdict::Accept};
        }
        set.once = !atEnd() && words_[next_] == "once";
        next_ += set.once ? 1 : 0;
        return set;
    }

    std::string_view word(std::string_view expected) {
        if (atEnd()) {
            fail(fmt::format("expected {} after '{}'", expected, words_.back()));
            return {};
        }
        return words_[next_++];
    }

    StateId state() {
        const std::string_view name = word("a state");
        const StateId found = program_->structure->stateNamed(name);
        if (found == none && !problem_) {
            fail(withAdvice_ ? program_->structure->noSuchState(name) : "");
        }
        return found;
    }

    StateId target() {
        const StateId found = state();
        if (found != none && program_->states[found].isHistory()) {
            fail("a history cannot be named here: name its parent, or a state that it leads to");
        }
        return found;
    }

    StateId leaf() {
        const StateId found = state();
        if (found != none && !program_->states[found].isLeaf()) {
            fail(fmt::format("the host is asked about leaf states only: name one such as '{}'",
                             program_->nameOf(program_->structure->leadsTo(found))));
        }
        return found;
    }

    Duration duration() {
        const Result<Duration> parsed = parseDuration(word("a duration such as 250ms"));
        if (!parsed) {
            fail(parsed.error().message);
        }
        return parsed.value_or(Duration{});
    }

    template <class Number>
    Number number(std::string_view expected) {
        const std::string_view written = word(expected);
        const std::optional<Number> parsed = parseNumber<Number>(written);
        if (!parsed) {
            fail(fmt::format("expected {} in place of '{}'", expected, written));
        }
        return parsed.value_or(0);
    }

    /// At the word read last.
    void fail(std::string message) { failAt(words_[next_ - 1], std::move(message)); }

    void failAt(std::string_view part, std::string message) {
        if (!problem_) {
            problem_ = Diagnostic{.message = std::move(message), .position = positionOf(part)};
        }
    }

    [[nodiscard]] Position positionOf(std::string_view part) const {
        Position position{.line = number_, .column = 1};
        position.advance(line_.substr(0, static_cast<std::size_t>(part.data() - line_.data())));
        return position;
    }

    std::string_view line_;
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
    int number_;
    const compiler::Program* program_;
    Scenario* scenario_;
    expr::Typer* typer_;
    bool withAdvice_;
    std::optional<Diagnostic> problem_;
};

} // namespace

tl::expected<Scenario, Diagnostics> parseScenario(std::string_view text, const compiler::Program& program) {
    Diagnostics problems;
    if (text.find('\0') != std::string_view::npos) {
        problems.add({.message = "this is not UTF-8 text: save the scenario as UTF-8", .position = {1, 1}});
        return tl::make_unexpected(problems);
    }
    Scenario scenario;
    expr::Symbols symbols = program.symbols; // An assertion may compare with a string that the chart lacks.
    expr::Typer typer(symbols, scenario.code,
                      compiler::stateFinder(*program.structure, [&problems] { return !problems.full(); }));
    bool afterInput = false;
    text = withoutByteOrderMark(text);
    for (int number = 1; !text.empty(); ++number) {
        LineReader reader(takeLine(text), number, program, scenario, typer, !problems.full());
        typer.setSuggesting(!problems.full());
        if (reader.atEnd()) {
            continue;
        }
        std::optional<Scenario::Line> line = reader.read(afterInput);
        if (const std::optional<Diagnostic>& problem = reader.problem()) {
            problems.add(*problem);
        } else if (line) {
            afterInput = afterInput || std::holds_alternative<Scenario::Give>(line->command);
            scenario.lines.push_back(std::move(*line));
        }
    }
    if (!problems.empty()) {
        return tl::make_unexpected(problems);
    }
    return scenario;
}

} // namespace tickfsm::sim
