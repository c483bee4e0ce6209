#include "core/base/text.hpp"
#include "core/sim/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::sim {
namespace {

/// Reads the words of one line in turn. After the first problem it gives placeholders, and keeps that problem.
class LineReader {
public:
    LineReader(std::string_view line, int number, const compiler::Program& program, bool withAdvice)
        : line_(line), words_(splitWords(line)), number_(number), program_(&program), withAdvice_(withAdvice) {
        words_.erase(std::ranges::find_if(words_, [](auto word) { return word.starts_with('#'); }), words_.end());
    }

    [[nodiscard]] bool atEnd() const { return next_ >= words_.size(); }
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return problem_; }

    /// Nothing for a line that only sets something up.
    std::optional<Scenario::Line> read(bool afterInput) {
        const Position position = positionOf(0);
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
            return Scenario::Give{Input::force(state())};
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
        if (name == "seed" && !afterInput) {
            number<std::uint32_t>("a seed from 0 to 4294967295"); // Only weights draw from it.
        } else if (name == "seed") {
            fail("the seed can only be set before the first input: move this line up");
        } else if (name == "set") {
            fail(fmt::format("no variable or query '{}': this chart has none", word("a variable")));
        } else if (name == "assert") {
            fail("expressions do not run yet: check states with 'expect'");
        } else {
            fail(noSuch("command", name, {"tick", "wait", "send", "force", "answer", "expect", "seed"},
                        "write tick, wait, send, force, answer, expect or seed"));
        }
        return std::nullopt;
    }

    Scenario::Give send() {
        const std::string_view event = word("an event");
        if (!atEnd() && words_[next_].find('=') != std::string_view::npos) {
            fail(fmt::format("'{}': the events of this chart have no fields", word("")));
        }
        return {.input = Input::send(program_->events.resolve(event)), .eventName = std::string(event)};
    }

    Scenario::SetAnswer answer() {
        Scenario::SetAnswer set{.from = state(), .to = state(), .answer = true};
        const std::string_view written = word("accept, reject or redirect");
        if (const std::optional<Verdict> verdict = model::parseVerdict(written); !verdict) {
            fail(noSuch("answer", written, {"accept", "reject", "redirect"}, "write accept, reject or redirect"));
        } else {
            set.answer = verdict == Verdict::Redirect ? Answer{state()} : Answer{verdict == Verdict::Accept};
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
    void fail(std::string message) {
        if (!problem_) {
            problem_ = Diagnostic{.message = std::move(message), .position = positionOf(next_ - 1)};
        }
    }

    [[nodiscard]] Position positionOf(std::size_t word) const {
        Position position{.line = number_, .column = 1};
        position.advance(line_.substr(0, static_cast<std::size_t>(words_[word].data() - line_.data())));
        return position;
    }

    std::string_view line_;
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
    int number_;
    const compiler::Program* program_;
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
    bool afterInput = false;
    text = withoutByteOrderMark(text);
    for (int number = 1; !text.empty(); ++number) {
        LineReader reader(takeLine(text), number, program, !problems.full());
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
