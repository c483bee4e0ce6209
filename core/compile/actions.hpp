#pragma once

#include "core/compile/expressions.hpp"

#include <array>

namespace tickfsm::compiler {

/// Turns executable content into the program's flat list of actions.
class ActionCompiler {
public:
    ActionCompiler(Program& program, Expressions& expressions);

    /// The actions in these elements, one after the other. `holder` is the state whose time `elapsed()` is.
    Actions compile(std::span<const xml::Element* const> blocks, StateId holder);
    Actions compile(const xml::Element& block, StateId holder) { return compile(std::array{&block}, holder); }

private:
    void addAction(const xml::Element& element);
    void addIf(const xml::Element& element);
    Checked<Action> assign(const xml::Element& element);
    Checked<Action> call(const xml::Element& element);
    Checked<Action> log(const xml::Element& element);
    Checked<Action> cancel(const xml::Element& element);
    Checked<Action> send(const xml::Element& element, bool isRaise);
    Checked<void> readDelay(const xml::Element& element, Send& send);
    Checked<void> readFields(const xml::Element& element, Send& send);
    /// The attribute `plain` as a string, or the expression in the same name with `expr` added.
    Checked<ExprId> stringOrExpression(const xml::Element& element, const std::string& plain);
    Action added(Call call);

    Program* program_;
    const model::Chart* chart_;
    Expressions* expressions_;
    expr::Context context_{expr::Context::Place::Action};
};

} // namespace tickfsm::compiler
