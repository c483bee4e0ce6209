#include "core/compile/expressions.hpp"

#include "core/base/limits.hpp"

#include <fmt/core.h>

namespace tickfsm::compiler {

expr::Typer::FindState stateFinder(const model::Structure& structure, std::function<bool()> wantsAdvice) {
    return [&structure,
            wantsAdvice = std::move(wantsAdvice)](std::string_view name) -> tl::expected<StateId, std::string> {
        if (const StateId state = structure.stateNamed(name); state != none) {
            return state;
        }
        return tl::make_unexpected(wantsAdvice() ? structure.noSuchState(name) : fmt::format("no state '{}'", name));
    };
}

Expressions::Expressions(Program& program, Reporter& reporter)
    : program_(&program), reporter_(&reporter),
      typer_(program.symbols, program.code, stateFinder(*program.structure, [this] { return wantsAdvice(); })) {}

Checked<ExprId> Expressions::value(const xml::Element& element, const xml::NameView& attribute, expr::Context context) {
    return with(element, attribute, [&](const expr::Syntax& syntax) { return typer_.value(syntax, context); });
}

Checked<ExprId> Expressions::valueAs(expr::Type type, const xml::Element& element, const xml::NameView& attribute,
                                     expr::Context context) {
    return with(element, attribute, [&](const expr::Syntax& syntax) { return typer_.valueAs(type, syntax, context); });
}

ExprId Expressions::condition(const xml::Element& element, StateId holder, bool isRequired) {
    if (!isRequired && model::conditionIn(element).empty()) {
        return none;
    }
    const Checked<ExprId> compiled = value(element, {"cond"}, {.holder = holder});
    if (compiled) {
        return *compiled;
    }
    const ExprId query = typer_.add({expr::Op::Variable, expr::Type::Bool});
    stubs_[element.key] = {.problem = compiled.error(), .subject = reporter_->subject(), .query = query};
    return query;
}

ExprId Expressions::string(std::string_view text) {
    return typer_.add(
        {.type = expr::Type::String, .constant = static_cast<expr::Value>(program_->symbols.strings.add(text))});
}

CallId Expressions::stubCall(const xml::Element& action, const Problem& problem) {
    const CallId call = nextId(program_->calls);
    program_->calls.emplace_back();
    stubs_[action.key] = {.problem = problem, .subject = reporter_->subject(), .call = call};
    return call;
}

void Expressions::nameStubs() {
    if (std::size_t count = 0; !stubs_.empty()) {
        nameStubsIn(program_->structure->chart().root(), count);
    }
}

std::function<Problem(const expr::Error&)> Expressions::placing(const xml::Element& element,
                                                                const xml::NameView& attribute) {
    return [&element, found = element.find(attribute)](const expr::Error& error) {
        return Problem{&element, found != nullptr ? found->name->written() : "", error};
    };
}

bool Expressions::wantsAdvice() const {
    return !reporter_->isFull() && stubs_.size() < limits::diagnostics;
}

void Expressions::nameStubsIn(const xml::Element& element, std::size_t& count) {
    if (const auto found = stubs_.find(element.key); found != stubs_.end()) {
        const Stub& stub = found->second;
        expr::Symbols& symbols = program_->symbols;
        std::string name = fmt::format("stub_{}", ++count);
        while (symbols.variableNames.find(name) != none) {
            name += '_';
        }
        if (stub.call != none) {
            program_->calls[stub.call].name = name;
        } else {
            program_->code[stub.query].first = symbols.variableNames.add(name);
            symbols.variables.push_back({expr::Type::Bool, true});
            program_->initialValues.push_back(0);
        }
        reporter_->setSubject(stub.subject);
        reporter_->leaveOut(stub.problem,
                            fmt::format("the {} {}() stands in for it", stub.call != none ? "call" : "query", name));
    }
    for (const xml::ElementPtr& child : element.children) {
        nameStubsIn(*child, count);
    }
}

} // namespace tickfsm::compiler
