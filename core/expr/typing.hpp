#pragma once

#include "core/expr/code.hpp"
#include "core/expr/syntax.hpp"

#include <functional>

namespace tickfsm::expr {

/// Where an expression stands, which decides what it may use.
struct Context {
    enum class Place : std::uint8_t { InitialValue, Condition, Action, Assertion };

    Place place = Place::Condition;
    /// Whose time `elapsed()` is: a state, `none` for the root, or `Node::oldState`.
    StateId holder = none;
};

/// Checks the names and types of expressions, and appends their code.
class Typer {
public:
    /// Gives the state with a name, or the message that there is none.
    using FindState = std::function<tl::expected<StateId, std::string>(std::string_view)>;

    Typer(Symbols& symbols, Code& code, FindState findState);

    Parsed<ExprId> value(const Syntax& syntax, Context context);
    /// Converted, if it is a number of another type.
    Parsed<ExprId> valueAs(Type wanted, const Syntax& syntax, Context context);
    /// The values that `+` joins in a `<log>`.
    Parsed<std::vector<ExprId>> logParts(const Syntax& syntax, Context context);

    [[nodiscard]] Type typeOf(ExprId id) const { return (*code_)[id].type; }
    ExprId add(const Node& node);

    /// Suggestions are slow among many names, so they are left out of errors that will only be counted.
    void setSuggesting(bool suggesting) { suggesting_ = suggesting; }
    [[nodiscard]] std::string noSuchVariable(std::string_view name) const;

private:
    ExprId type(const Syntax& syntax);
    ExprId literal(const Literal& literal);
    ExprId name(const Syntax& syntax);
    ExprId call(const Syntax& syntax);
    ExprId mathCall(const Syntax& syntax);
    ExprId unary(const Syntax& syntax);
    ExprId binary(const Syntax& syntax);
    ExprId number(const Syntax& syntax);
    ExprId whole(const Syntax& syntax);
    /// Both operands in their common type.
    std::pair<ExprId, ExprId> unify(const Syntax& at, const Syntax& left, const Syntax& right);
    ExprId convert(ExprId id, Type to);
    void collectParts(const Syntax& syntax, std::vector<ExprId>& parts);

    bool takes(const Syntax& call, std::size_t count);
    void requireRunning(const Syntax& syntax);
    /// Keeps the first error, and gives a placeholder to go on with.
    ExprId fail(const Syntax& at, std::string message, Diagnostic::Kind kind = Diagnostic::Kind::Mistake);
    template <class T>
    Parsed<T> finish(T result);

    Symbols* symbols_;
    Code* code_;
    FindState findState_;
    Context context_;
    bool suggesting_ = true;
    std::optional<Error> error_;
};

} // namespace tickfsm::expr
