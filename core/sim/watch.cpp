#include "core/sim/watch.hpp"

#include "core/compile/expressions.hpp"

namespace tickfsm::sim {

Result<Watch> Watch::compile(const compiler::Program& program, std::string_view text) {
    Watch watch;
    watch.symbols_ = program.symbols;
    expr::Typer typer(watch.symbols_, watch.code_, compiler::stateFinder(*program.structure, [] { return true; }));
    const auto typed = expr::parse(text).and_then(
        [&](const expr::Syntax& syntax) { return typer.value(syntax, {expr::Context::Place::Assertion}); });
    if (!typed) {
        return failure(typed.error().message);
    }
    watch.id_ = *typed;
    return watch;
}

} // namespace tickfsm::sim
