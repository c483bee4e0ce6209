#include "core/base/text.hpp"
#include "core/expr/label.hpp"
#include "core/expr/tokens.hpp"
#include "core/model/action_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickfsm::model {
namespace {

constexpr std::size_t npos = std::string_view::npos;
/// Even inside the deepest state, this stays within the limit on nested elements.
constexpr int deepestIf = 40;

/// `energy += 1 + bonus` is `energy = energy + (1 + bonus)`, since SCXML only assigns.
std::string combined(std::string_view variable, char operation, std::string_view operand) {
    const bool isOneToken = std::ranges::none_of(expr::tokenize(operand), [](const expr::Token& token) {
        return token.kind == expr::Token::Kind::Symbol && token.text != ".";
    });
    return fmt::format("{} {} {}", variable, operation,
                       isOneToken ? std::string(operand) : fmt::format("({})", operand));
}

/// It keeps the first mistake, and drops the rest of the text so that every loop ends.
class Parser {
public:
    Parser(const Chart& chart, std::string_view text, const Elements& existing) : text_(text) {
        offer(chart, existing);
    }

    Result<std::vector<TypedAction>> parse() {
        std::vector<TypedAction> actions;
        addSequence(actions);
        require(text_.empty(), "a } has no {");
        return mistake_.empty() ? Result<std::vector<TypedAction>>(std::move(actions)) : failure(mistake_);
    }

private:
    void offer(const Chart& chart, const Elements& actions) {
        for (const xml::Element* action : actions) {
            existing_.emplace_back(trimmed(describeAction(chart, *action)), action);
        }
        for (const xml::Element* action : actions) {
            if (chart.tagOf(*action) == Tag::If) {
                offer(chart, actionsIn(chart, *action));
            }
        }
    }

    void require(bool holds, const std::string& otherwise) {
        if (!holds && mistake_.empty()) {
            mistake_ = otherwise;
            text_ = {};
        }
    }

    std::string take(std::size_t length) {
        std::string taken(trimmed(text_.substr(0, length)));
        text_ = trimmed(text_.substr(std::min(length, text_.size())));
        return taken;
    }

    bool skip(std::string_view symbol) { return text_.starts_with(symbol) && !take(symbol.size()).empty(); }

    [[nodiscard]] std::size_t nameLength() const {
        return static_cast<std::size_t>(std::ranges::find_if_not(text_, expr::belongsInName) - text_.begin());
    }

    bool skipWord(std::string_view word) { return nameLength() == word.size() && skip(word); }

    /// Up to the end of the action.
    std::string takeExpression() { return take(expr::findOutsideBrackets(text_, ";}")); }

    std::string takeBracketed() {
        require(skip("("), "expected ( in place of '" + std::string(text_) + '\'');
        std::string inside = take(expr::findOutsideBrackets(text_, ")"));
        require(skip(")"), "a bracket or a quote is not closed");
        return inside;
    }

    /// A word, or else in brackets an expression.
    void addPlainOrComputed(TypedAction& action, std::string_view plain, std::string_view computed, const char* what) {
        const bool isComputed = text_.starts_with('(');
        const std::string value = isComputed ? takeBracketed() : take(nameLength());
        require(!value.empty(), fmt::format("expected {}", what));
        action.attributes.insert(action.attributes.end(),
                                 {{{plain}, isComputed ? "" : value}, {{computed}, isComputed ? value : ""}});
    }

    void addSequence(std::vector<TypedAction>& actions) {
        for (take(text_.find_first_not_of(" \t\r\n;,")); !text_.empty() && text_[0] != '}';
             take(text_.find_first_not_of(" \t\r\n;,"))) {
            actions.push_back(action());
        }
    }

    TypedAction action() {
        const auto known = std::ranges::find_if(existing_, [this](const auto& each) {
            const std::string_view rest = trimmed(text_.substr(std::min(each.first.size(), text_.size())));
            return text_.starts_with(each.first) && (rest.empty() || rest[0] == ';' || rest[0] == '}');
        });
        if (known != existing_.end()) {
            take(known->first.size());
            TypedAction same{.existing = known->second};
            std::rotate(known, known + 1, existing_.end()); // The next that reads so is the next in the file.
            return same;
        }
        if (skipWord("if")) {
            return conditional();
        }
        const bool isCalled = text_.substr(nameLength()).starts_with('(');
        std::string name = take(nameLength());
        require(!name.empty(), fmt::format("expected an action such as flash() or energy = 0 in place of '{}'", text_));
        if (std::optional<TypedAction> assigned = assignment(name)) {
            return *assigned;
        }
        if (!isCalled && (name == "send" || name == "raise")) {
            return send(name == "raise");
        }
        if (!isCalled && name == "log") {
            return log();
        }
        if (!isCalled && name == "cancel") {
            TypedAction cancel{Tag::Cancel};
            addPlainOrComputed(cancel, "sendid", "sendidexpr", "the id of a send, as in: cancel timer");
            return cancel;
        }
        return {Tag::Call, {{{"name"}, name}, {{"args"}, text_.starts_with('(') ? takeBracketed() : ""}}};
    }

    std::optional<TypedAction> assignment(std::string name) {
        const auto assigning = [&name](const std::string& value) {
            return TypedAction{Tag::Assign, {{{"location"}, name}, {{"expr"}, value}}};
        };
        // A hyphen belongs in a name, so the name has taken those of -- and -=.
        std::string operation = name.substr(name.find_last_not_of('-') + 1);
        name.resize(name.size() - operation.size());
        operation += take(text_.find_first_not_of("+-*/%&|^"));
        if (operation == "++" || operation == "--") {
            return assigning(combined(name, operation[0], "1"));
        }
        const bool assigns = skip("=");
        const std::string value = assigns ? takeExpression() : "";
        require((!assigns && operation.empty()) || (!value.empty() && operation.size() <= 1),
                fmt::format("expected an assignment such as {0} = 1 or {0} += 1", name));
        if (!assigns) {
            return std::nullopt;
        }
        return assigning(operation.empty() ? value : combined(name, operation[0], value));
    }

    TypedAction send(bool isInternal) {
        TypedAction send{Tag::Send};
        addPlainOrComputed(send, "event", "eventexpr", "an event, as in: send hit(damage: 3) in 2s as timer");
        std::vector<std::string_view> variables;
        const std::string fields = text_.starts_with('(') ? takeBracketed() : "";
        for (const std::string_view field : expr::splitOutsideBrackets(fields, ",")) {
            const std::size_t colon = field.find_first_of(":=");
            const std::string_view name = trimmed(field.substr(0, colon));
            require(expr::isIdentifier(name), "a field is written as damage: 3, or as a variable's name");
            if (colon == npos) {
                variables.push_back(name);
            } else {
                const std::string value(trimmed(field.substr(colon + 1)));
                send.children.push_back(
                    {Tag::Param, {{{"name"}, std::string(name)}, {{"expr"}, value}, {{"location"}, ""}}});
            }
        }
        if (isInternal && fields.empty() && !send.attributes.front().second.empty()) {
            return {Tag::Raise, {send.attributes.front()}};
        }
        send.attributes.insert(send.attributes.end(),
                               {{{"namelist"}, join(variables, " ")}, {{"target"}, isInternal ? "#_internal" : ""}});
        if (skipWord("in")) {
            addPlainOrComputed(send, "delay", "delayexpr", "a delay, as in: send wake in 2s");
        } else {
            send.attributes.insert(send.attributes.end(), {{{"delay"}, ""}, {{"delayexpr"}, ""}});
        }
        send.attributes.emplace_back(xml::NameView{"id"}, skipWord("as") ? take(nameLength()) : "");
        return send;
    }

    TypedAction log() {
        const std::string text = takeExpression();
        const std::vector<expr::Token> tokens = expr::tokenize(text);
        const bool hasLabel = tokens.size() > 2 && tokens[1].text == ":";
        const std::size_t quote = tokens[0].kind == expr::Token::Kind::String ? 1 : 0;
        const std::string_view label =
            hasLabel ? tokens[0].text.substr(quote, tokens[0].text.size() - (2 * quote)) : "";
        return {Tag::Log, {{{"label"}, std::string(label)}, {{"expr"}, text.substr(hasLabel ? tokens[2].offset : 0)}}};
    }

    TypedAction conditional() {
        require(++depth_ <= deepestIf, fmt::format("ifs are nested deeper than the limit of {}", deepestIf));
        TypedAction whole{Tag::If, {{{"cond"}, takeBracketed()}}};
        addBranch(whole);
        for (bool goesOn = true; goesOn && skipWord("else"); addBranch(whole)) {
            goesOn = skipWord("if");
            whole.children.push_back(goesOn ? TypedAction{Tag::ElseIf, {{{"cond"}, takeBracketed()}}}
                                            : TypedAction{Tag::Else});
        }
        --depth_;
        return whole;
    }

    void addBranch(TypedAction& whole) {
        require(skip("{"), "the actions of an if go in { }");
        addSequence(whole.children);
        require(skip("}"), "a { is not closed");
    }

    std::string_view text_;
    std::vector<std::pair<std::string, const xml::Element*>> existing_;
    std::string mistake_;
    int depth_ = 0;
};

} // namespace

Result<std::vector<TypedAction>> parseActions(const Chart& chart, std::string_view text, const Elements& existing) {
    return Parser(chart, trimmed(text), existing).parse();
}

xml::NewElement newElement(const Chart& chart, const TypedAction& action) {
    if (action.existing != nullptr) {
        return xml::copyOf(*action.existing);
    }
    xml::NewElement element{chart.nameOf(action.tag), action.attributes};
    for (const TypedAction& child : action.children) {
        element.children.push_back(newElement(chart, child));
    }
    return element;
}

} // namespace tickfsm::model
