#include "core/expr/syntax.hpp"

#include "core/base/limits.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/expr/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

namespace tickfsm::expr {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Higher binds tighter. 0 is not a binary operator.
std::size_t precedenceOf(const Token& token) {
    static const std::array levels{splitWords("||"),        splitWords("&&"),    splitWords("|"),
                                   splitWords("^"),         splitWords("&"),     splitWords("== != === !=="),
                                   splitWords("< <= > >="), splitWords("<< >>"), splitWords("+ -"),
                                   splitWords("* / %")};
    for (std::size_t level = 0; level < levels.size() && token.kind == Token::Kind::Symbol; ++level) {
        if (std::ranges::find(levels.at(level), token.text) != levels.at(level).end()) {
            return level + 1;
        }
    }
    return 0;
}

std::optional<double> numberValue(std::string_view text) {
    if (text.starts_with("0x") || text.starts_with("0X")) {
        const auto whole = parseNumber<std::uint64_t>(text.substr(2), 16);
        return whole ? std::optional{static_cast<double>(*whole)} : std::nullopt;
    }
    const bool isOctal = text.size() > 1 && text[0] == '0' && isDigit(text[1]);
    return isOctal ? std::nullopt : parseNumber<double>(text);
}

std::optional<std::string> stringValue(std::string_view quoted) {
    constexpr std::string_view escapes = "ntr";
    constexpr std::string_view meanings = "\n\t\r";
    std::string value;
    for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
        if (quoted[at] != '\\') {
            value += quoted[at];
        } else if (const char escaped = quoted[++at]; !isLetter(escaped) && !isDigit(escaped)) {
            value += escaped;
        } else if (const std::size_t escape = escapes.find(escaped); escape != npos) {
            value += meanings[escape];
        } else {
            return std::nullopt;
        }
    }
    return value;
}

/// After its first error it sees only the end of the text, so every loop stops by itself.
class Parser {
public:
    explicit Parser(std::string_view text) : tokens_(tokenize(text.size() <= limits::expressionBytes ? text : "")) {
        if (text.size() > limits::expressionBytes) {
            passLimit(fmt::format("the expression is longer than the limit of {} bytes", limits::expressionBytes));
        }
    }

    Syntax expression() {
        const Deeper deeper(*this);
        Syntax condition = binary(1);
        const Token mark = peek();
        if (!accept("?")) {
            return condition;
        }
        Syntax chosen = expression();
        expect(":");
        return combine(mark, std::move(condition), std::move(chosen), expression());
    }

    std::vector<Syntax> list(std::string_view end) {
        std::vector<Syntax> items;
        while (peek().text != end && peek().kind != Token::Kind::End && (items.empty() || accept(","))) {
            items.push_back(expression());
        }
        return items;
    }

    template <class T>
    Parsed<T> finish(T parsed) {
        if (peek().kind != Token::Kind::End) {
            unexpected("an operator");
        }
        return error_ ? Parsed<T>(tl::make_unexpected(*error_)) : Parsed<T>(std::move(parsed));
    }

private:
    struct Deeper {
        explicit Deeper(Parser& itsParser) : parser(&itsParser) {
            if (parser->depth_++ > limits::expressionDepth) {
                parser->passLimit(
                    fmt::format("the expression is nested deeper than the limit of {}", limits::expressionDepth));
            }
        }
        ~Deeper() { --parser->depth_; }
        Deeper(const Deeper&) = delete;
        Deeper& operator=(const Deeper&) = delete;

        Parser* parser;
    };

    Syntax binary(std::size_t least) {
        Syntax left = unary();
        while (precedenceOf(peek()) >= least) {
            const Token symbol = take();
            left = combine(symbol, std::move(left), binary(precedenceOf(symbol) + 1));
        }
        return left;
    }

    Syntax unary() {
        const Token symbol = peek();
        if (!accept("!") && !accept("-") && !accept("+") && !accept("~")) {
            return primary();
        }
        const Deeper deeper(*this);
        Syntax operand = unary();
        const bool isSigned = operand.literal.written.starts_with('-') || operand.literal.written.starts_with('+');
        if (const double* number = operand.number();
            number != nullptr && !isSigned && (symbol.text == "-" || symbol.text == "+")) {
            operand.literal = {symbol.text == "-" ? -*number : *number,
                               std::string(symbol.text) + operand.literal.written};
            operand.offset = symbol.offset;
            return operand;
        }
        return combine(symbol, std::move(operand));
    }

    Syntax primary() {
        const Token token = peek();
        if (accept("(")) {
            Syntax inside = expression();
            expect(")");
            return inside;
        }
        if (token.text == "true" || token.text == "false") {
            return literal(std::optional{token.text == "true"}, {});
        }
        if (token.kind == Token::Kind::Number) {
            return literal(numberValue(token.text), "write numbers like 12, 0.5, 1e3 or 0xFF");
        }
        if (token.kind == Token::Kind::String) {
            return literal(stringValue(token.text), R"(the escapes that run are \n, \t, \r and those of punctuation)");
        }
        if (token.kind == Token::Kind::Name && !isOutsideSubset(token)) {
            return nameOrCall();
        }
        unexpected("a value");
        return {};
    }

    Syntax literal(const auto& value, std::string_view advice) {
        if (!value) {
            fail(fmt::format("{} cannot be read: {}", peek().text, advice), Diagnostic::Kind::Unsupported);
            return {};
        }
        const Token token = take();
        return {.literal = {*value, std::string(token.text)}, .offset = token.offset};
    }

    Syntax nameOrCall() {
        const Token start = take();
        Syntax name{.kind = Syntax::Kind::Name, .text = std::string(start.text), .offset = start.offset};
        while (peek().text == "." && tokens_[next_ + 1].kind == Token::Kind::Name) {
            take();
            name.text.append(".").append(take().text);
        }
        if (accept("(")) {
            name.kind = Syntax::Kind::Call;
            name.operands = list(")");
            expect(")");
            measure(name);
        }
        return name;
    }

    template <class... Operands>
    Syntax combine(const Token& symbol, Operands... operands) {
        Syntax combined{.kind = Syntax::Kind::Operator, .text = std::string(symbol.text), .offset = symbol.offset};
        (combined.operands.push_back(std::move(operands)), ...);
        measure(combined);
        return combined;
    }

    /// A long chain such as a + b + c is as deep to evaluate as if it had brackets.
    void measure(Syntax& syntax) {
        for (const Syntax& operand : syntax.operands) {
            syntax.height = std::max(syntax.height, operand.height + 1);
        }
        if (syntax.height > limits::expressionDepth + 1) {
            passLimit(fmt::format("the expression is nested or chained deeper than the limit of {}",
                                  limits::expressionDepth));
        }
    }

    static bool isOutsideSubset(const Token& token) {
        return isAmong(token.text, "[ { ` . ; = ++ -- ** => ?? >>> / typeof new function null undefined this in "
                                   "instanceof void delete return var");
    }

    void unexpected(std::string_view expected) {
        const Token& token = peek();
        if (token.kind == Token::Kind::End) {
            fail(fmt::format("expected {} at the end", expected));
        } else if (token.kind == Token::Kind::UnclosedString) {
            fail("this string has no closing quote");
        } else if (isOutsideSubset(token)) {
            fail(token.text == "="
                     ? "'=' does not run in an expression: compare with ==, or use <assign>"
                     : fmt::format(
                           "'{}' is outside the JavaScript that runs: leave it to the host, in a query or a call",
                           token.text),
                 Diagnostic::Kind::Unsupported);
        } else if (isAmong(token.text, "and AND or OR")) {
            fail(fmt::format("'{}' is not an operator: write {}", token.text,
                             isAmong(token.text, "or OR") ? "||" : "&&"));
        } else if (next_ > 0 && isAmong(tokens_[next_ - 1].text, "not NOT")) {
            --next_;
            fail(fmt::format("'{}' is not an operator: write !", peek().text));
        } else {
            fail(fmt::format("expected {} in place of '{}'", expected, token.text));
        }
    }

    void fail(std::string message, Diagnostic::Kind kind = Diagnostic::Kind::Mistake, bool isPastLimit = false) {
        if (!error_) {
            error_ = Error{std::move(message), peek().offset, kind, isPastLimit};
        }
        next_ = tokens_.size() - 1;
    }

    void passLimit(std::string message) { fail(std::move(message), Diagnostic::Kind::Mistake, true); }

    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
    Token take() { return tokens_[std::exchange(next_, std::min(next_ + 1, tokens_.size() - 1))]; }

    bool accept(std::string_view symbol) {
        const bool isNext = peek().text == symbol;
        next_ += isNext ? 1 : 0;
        return isNext;
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol)) {
            unexpected(fmt::format("'{}'", symbol));
        }
    }

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    std::size_t depth_ = 0;
    std::optional<Error> error_;
};

} // namespace

Parsed<Syntax> parse(std::string_view text) {
    Parser parser(text);
    return parser.finish(parser.expression());
}

Parsed<std::vector<Syntax>> parseList(std::string_view text) {
    Parser parser(text);
    return parser.finish(parser.list({}));
}

bool isWrittenWhole(const Literal& number) {
    return number.written.find_first_of("xX") != npos || number.written.find_first_of(".eE") == npos;
}

} // namespace tickfsm::expr
