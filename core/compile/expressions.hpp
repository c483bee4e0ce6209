#pragma once

#include "core/compile/program.hpp"
#include "core/compile/reporter.hpp"
#include "core/expr/typing.hpp"

#include <unordered_map>

namespace tickfsm::compiler {

/// How `In('Name')` finds its state. `wantsAdvice` says whether a message is worth a suggestion.
expr::Typer::FindState stateFinder(const model::Structure& structure, std::function<bool()> wantsAdvice);

/// Compiles the expressions in attributes, and stands stubs in for what does not compile.
class Expressions {
public:
    Expressions(Program& program, Reporter& reporter);

    /// `compile` is given the attribute's parsed value.
    template <class Compile>
    auto with(const xml::Element& element, const xml::NameView& attribute, const Compile& compile) {
        typer_.setSuggesting(wantsAdvice());
        return expr::parse(element.value(attribute)).and_then(compile).map_error(placing(element, attribute));
    }

    Checked<ExprId> value(const xml::Element& element, const xml::NameView& attribute, expr::Context context);
    Checked<ExprId> valueAs(expr::Type type, const xml::Element& element, const xml::NameView& attribute,
                            expr::Context context);
    /// Of the element's `cond`: `none` without one, and a stub query if it does not compile.
    ExprId condition(const xml::Element& element, StateId holder, bool isRequired = false);
    ExprId string(std::string_view text);

    /// Reports the problem of an action, and gives the call that stands in for it.
    CallId stubCall(const xml::Element& action, const Problem& problem);
    /// Numbers the stubs in document order, and reports them.
    void nameStubs();

    [[nodiscard]] expr::Typer& typer() { return typer_; }
    [[nodiscard]] static std::function<Problem(const expr::Error&)> placing(const xml::Element& element,
                                                                            const xml::NameView& attribute);

private:
    struct Stub {
        Problem problem;
        Key subject = Key::None;
        CallId call = none;
        ExprId query = none;
    };

    [[nodiscard]] bool wantsAdvice() const;
    void nameStubsIn(const xml::Element& element, std::size_t& count);

    Program* program_;
    Reporter* reporter_;
    expr::Typer typer_;
    std::unordered_map<Key, Stub> stubs_;
};

} // namespace tickfsm::compiler
