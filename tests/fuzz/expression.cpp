// Any text is refused with a place inside it, or has a value of its type.
#include "core/compile/expressions.hpp"
#include "core/expr/evaluate.hpp"
#include "core/model/declarations.hpp"
#include "core/model/label_edits.hpp"
#include "core/sim/interpreter.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/workspace.hpp"

#include <cmath>

namespace {

/// Whatever is typed is kept in a file that opens again, unless XML cannot hold it.
void tryAsLabel(std::string_view input) {
    using namespace tickfsm;
    static const model::Structure chart(
        test::chartOf(test::scxml("<state><transition><script>x</script></transition></state>")));
    if (!model::Chart::parse("<scxml><![CDATA[" + std::string(input) + "]]></scxml>")) {
        return;
    }
    const model::Chart typed = model::setLabelText(chart.chart(), *chart.transitions().front().element, input);
    require(model::Chart::parse(model::declareNewNames(chart.chart(), typed).chart.bytes().value()).has_value());
}

} // namespace

void tryInput(std::string_view input) {
    using namespace tickfsm;
    static const compiler::Program program =
        test::programOf(test::contentsOf(test::inSource("tests/cases/number_types.scxml")));
    tryAsLabel(input);

    expr::Symbols symbols = program.symbols;
    expr::Code code;
    expr::Typer typer(symbols, code, compiler::stateFinder(*program.structure, [] { return true; }));
    const expr::Context context{expr::Context::Place::Assertion};
    const auto parts =
        expr::parse(input).and_then([&](const expr::Syntax& syntax) { return typer.logParts(syntax, context); });
    if (!parts) {
        require(parts.error().offset <= input.size());
        return;
    }
    for (const expr::ExprId part : *parts) {
        const expr::Value value = sim::Interpreter(program).evaluate(code, part);
        require(std::isnan(value) || expr::narrowed(value, code[part].type) == value);
        require(!symbols.print(value, code[part].type).empty());
    }
}
