#include "core/compile/actions.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

namespace tickfsm::compiler {
namespace {

using expr::Type;
using model::Tag;

bool has(const xml::Element& element, std::string_view attribute) {
    return element.find({attribute}) != nullptr;
}

Checked<void> checkDestination(const xml::Element& send) {
    for (const std::string_view attribute : {"idlocation", "targetexpr", "typeexpr"}) {
        if (has(send, attribute)) {
            return unsupportedIn(
                send, attribute,
                fmt::format("{} does not run: a machine sends only to itself, with ids that it writes out", attribute));
        }
    }
    const std::string_view target = trimmed(send.value({"target"}));
    const std::string_view type = trimmed(send.value({"type"}));
    const bool isOwnType = type.empty() || type == "scxml" || type == "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";
    if (!isOwnType || (!target.empty() && target != "#_internal")) {
        return unsupportedIn(send, isOwnType ? "target" : "type",
                             "a <send> to anything but this machine does not run: call the host with <fsm:call>");
    }
    return {};
}

} // namespace

ActionCompiler::ActionCompiler(Program& program, Expressions& expressions)
    : program_(&program), chart_(&program.structure->chart()), expressions_(&expressions) {}

Actions ActionCompiler::compile(std::span<const xml::Element* const> blocks, StateId holder) {
    context_.holder = holder;
    const std::uint32_t begin = nextId(program_->actions);
    for (const xml::Element* block : blocks) {
        for (const xml::ElementPtr& child : block->children) {
            addAction(*child);
        }
    }
    return {begin, nextId(program_->actions)};
}

void ActionCompiler::addAction(const xml::Element& element) {
    const Tag tag = chart_->tagOf(element);
    if (tag == Tag::If) {
        addIf(element);
        return;
    }
    // A wrong xmlns:fsm is reported once, where it is.
    if (tag == Tag::EditorInfo || (tag == Tag::Foreign && element.name->prefix == "fsm")) {
        return;
    }
    const auto compile = [&]() -> Checked<Action> {
        const std::string name = element.name->written();
        const bool isKnown =
            tag == Tag::Assign || tag == Tag::Call || tag == Tag::Log || tag == Tag::Cancel || tag == Tag::Raise;
        if ((isKnown && !element.children.empty()) || ((isKnown || tag == Tag::Send) && element.hasText)) {
            return unsupportedIn(element, {},
                                 fmt::format("content inside <{}> does not run: give values in its attributes", name));
        }
        switch (tag) {
        case Tag::Assign: return assign(element);
        case Tag::Call: return call(element);
        case Tag::Log: return log(element);
        case Tag::Cancel: return cancel(element);
        case Tag::Raise:
        case Tag::Send: return send(element, tag == Tag::Raise);
        default: break;
        }
        const std::string_view meant =
            closestName(element.name->local, {"assign", "raise", "send", "cancel", "log", "call"});
        if (tag != Tag::Foreign && !meant.empty()) {
            return mistakeIn(
                element, {},
                fmt::format("no action <{}>: did you mean <{}{}>?", name, meant == "call" ? "fsm:" : "", meant));
        }
        return unsupportedIn(element, {},
                             fmt::format("<{}> does not run: use <assign>, or call the host with <fsm:call>", name));
    };
    const Checked<Action> action = compile();
    program_->actions.push_back(action ? *action
                                       : Action{Action::Kind::Call, expressions_->stubCall(element, action.error())});
    program_->actions.back().element = &element;
}

/// Each branch starts with a skip to the next, and ends with a skip past them all.
void ActionCompiler::addIf(const xml::Element& element) {
    std::vector<Action>& actions = program_->actions;
    const auto addSkip = [&](const xml::Element& branch, ExprId unless) {
        actions.push_back({Action::Kind::Skip, none, unless, &branch});
        return nextId(actions) - 1;
    };
    const auto addTest = [&](const xml::Element& branch) {
        return addSkip(branch, expressions_->condition(branch, context_.holder, true));
    };
    std::vector<std::uint32_t> toEnd;
    std::uint32_t test = addTest(element);
    for (const xml::ElementPtr& child : element.children) {
        if (const Tag tag = chart_->tagOf(*child);
            test != none && (tag == Tag::ElseIf || tag == Tag::Else) && child->children.empty()) {
            toEnd.push_back(addSkip(*child, none));
            actions[test].subject = nextId(actions);
            test = tag == Tag::ElseIf ? addTest(*child) : none;
        } else {
            addAction(*child);
        }
    }
    if (test != none) {
        toEnd.push_back(test);
    }
    for (const std::uint32_t skip : toEnd) {
        actions[skip].subject = nextId(actions);
    }
}

Checked<Action> ActionCompiler::assign(const xml::Element& element) {
    const std::string_view location = trimmed(element.value({"location"}));
    const std::uint32_t variable = program_->symbols.variableNames.find(location);
    if (variable == none || program_->symbols.variables[variable].isQuery) {
        // Reading it gives the best account of what is wrong.
        return expressions_->value(element, {"location"}, context_).and_then([&](ExprId) -> Checked<Action> {
            return mistakeIn(element, "location", "only a variable can be assigned");
        });
    }
    return expressions_->valueAs(program_->symbols.variables[variable].type, element, {"expr"}, context_)
        .map([&](ExprId value) { return Action{Action::Kind::Assign, variable, value}; });
}

Checked<Action> ActionCompiler::call(const xml::Element& element) {
    Call call{std::string(trimmed(element.value({"name"})))};
    if (call.name.empty()) {
        return mistakeIn(element, "name", "the call needs a name: add name=\"...\"");
    }
    const auto compile = [&](const std::vector<expr::Syntax>& arguments) -> expr::Parsed<Action> {
        for (const expr::Syntax& argument : arguments) {
            const expr::Parsed<ExprId> value = expressions_->typer().value(argument, context_);
            if (!value) {
                return tl::make_unexpected(value.error());
            }
            call.arguments.push_back(*value);
            const bool isLiteral = argument.kind == expr::Syntax::Kind::Literal;
            call.literals.push_back(isLiteral ? std::optional{argument.literal} : std::nullopt);
        }
        return added(std::move(call));
    };
    return has(element, "args") ? expr::parseList(element.value({"args"}))
                                      .and_then(compile)
                                      .map_error(Expressions::placing(element, {"args"}))
                                : added(std::move(call));
}

Checked<Action> ActionCompiler::log(const xml::Element& element) {
    const std::string label(element.value({"label"}));
    if (trimmed(element.value({"expr"})).empty()) {
        return added({label, true});
    }
    const auto parts = [this](const expr::Syntax& syntax) {
        return expressions_->typer().logParts(syntax, {.holder = context_.holder});
    };
    return expressions_->with(element, {"expr"}, parts).map([&](const std::vector<ExprId>& values) {
        return added({label, true, values});
    });
}

Checked<Action> ActionCompiler::cancel(const xml::Element& element) {
    return stringOrExpression(element, "sendid").map([](ExprId id) { return Action{Action::Kind::Cancel, none, id}; });
}

Checked<Action> ActionCompiler::send(const xml::Element& element, bool isRaise) {
    Send send{.isInternal = isRaise || trimmed(element.value({"target"})) == "#_internal"};
    return checkDestination(element)
        .and_then([&] { return readFields(element, send); })
        .and_then([&] { return readDelay(element, send); })
        .and_then([&] { return stringOrExpression(element, "event"); })
        .map([&](ExprId name) {
            if (has(element, "event")) {
                program_->events.add(trimmed(element.value({"event"})));
            }
            send.name = name;
            send.id = program_->symbols.strings.add(trimmed(element.value({"id"})));
            program_->sends.push_back(std::move(send));
            return Action{Action::Kind::Send, nextId(program_->sends) - 1};
        });
}

Checked<void> ActionCompiler::readDelay(const xml::Element& element, Send& send) {
    const bool isComputed = has(element, "delayexpr");
    if ((isComputed || has(element, "delay")) && (send.isInternal || (isComputed && has(element, "delay")))) {
        return mistakeIn(element, "delay",
                         send.isInternal ? "an internal event cannot be delayed: remove the target"
                                         : "give delay or delayexpr, not both");
    }
    if (has(element, "delay")) {
        const Result<Duration> delay = parseDuration(element.value({"delay"}));
        send.delay = delay.value_or(Duration{});
        return delay ? Checked<void>{} : mistakeIn(element, "delay", delay.error().message);
    }
    if (!isComputed) {
        return {};
    }
    return expressions_->value(element, {"delayexpr"}, context_).and_then([&](ExprId value) -> Checked<void> {
        send.delayValue = value;
        return program_->code[value].type != Type::Bool
                   ? Checked<void>{}
                   : mistakeIn(element, "delayexpr", "a delay is a number of milliseconds, or a string such as '2s'");
    });
}

Checked<void> ActionCompiler::readFields(const xml::Element& element, Send& send) {
    expr::Symbols& symbols = program_->symbols;
    for (const std::string_view name : splitWords(element.value({"namelist"}))) {
        const std::uint32_t field = symbols.field(name);
        const expr::Syntax variable{.kind = expr::Syntax::Kind::Name, .text = std::string(name)};
        const expr::Parsed<ExprId> value = expressions_->typer().valueAs(symbols.fields[field], variable, context_);
        if (!value) {
            return tl::make_unexpected(Problem{&element, "namelist", value.error()});
        }
        send.fields.push_back({field, *value});
    }
    for (const xml::ElementPtr& param : element.children) {
        if (chart_->tagOf(*param) != Tag::Param) {
            return unsupportedIn(
                *param, {},
                fmt::format("<{}> in a <send> does not run: give values with <param>", param->name->written()));
        }
        const std::uint32_t field = symbols.field(trimmed(param->value({"name"})));
        const Checked<ExprId> value = expressions_->valueAs(symbols.fields[field], *param,
                                                            {has(*param, "location") ? "location" : "expr"}, context_);
        if (!value) {
            return tl::make_unexpected(value.error());
        }
        send.fields.push_back({field, *value});
    }
    return {};
}

Checked<ExprId> ActionCompiler::stringOrExpression(const xml::Element& element, const std::string& plain) {
    const std::string computed = plain + "expr";
    if (has(element, computed) && !has(element, plain)) {
        return expressions_->valueAs(Type::String, element, {computed}, context_);
    }
    if (has(element, computed) || splitWords(element.value({plain})).size() != 1) {
        return mistakeIn(
            element, plain,
            fmt::format("<{}> needs one word in {}, or else {}", element.name->written(), plain, computed));
    }
    return expressions_->string(trimmed(element.value({plain})));
}

Action ActionCompiler::added(Call call) {
    program_->calls.push_back(std::move(call));
    return {Action::Kind::Call, nextId(program_->calls) - 1};
}

} // namespace tickfsm::compiler
