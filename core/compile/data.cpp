#include "core/compile/data.hpp"

#include "core/base/text.hpp"
#include "core/expr/evaluate.hpp"

#include <fmt/core.h>

#include <set>

namespace tickfsm::compiler {
namespace {

using expr::Type;
using model::Tag;

/// Nothing if the attribute is not there.
Checked<std::optional<Type>> declaredType(const xml::Element& element, const xml::NameView& attribute) {
    const xml::Attribute* written = element.find(attribute);
    const std::optional<Type> type = expr::parseType(trimmed(element.value(attribute)));
    if (written != nullptr && !type) {
        return mistakeIn(element, written->name->written(),
                         noSuch("type", written->value, {"bool", "int", "float", "double", "string"},
                                "write bool, int, float, double or string"));
    }
    return type;
}

/// A variable that takes its type from a number is a double.
Type widened(Type type) {
    return expr::isNumber(type) ? Type::Double : type;
}

class DataCompiler {
public:
    DataCompiler(Program& program, Expressions& expressions, Reporter& reporter)
        : program_(&program), symbols_(&program.symbols), chart_(&program.structure->chart()),
          expressions_(&expressions), reporter_(&reporter) {}

    void compile() {
        const auto elements = chart_->all({Tag::Data, Tag::Query, Tag::Field, Tag::Assign, Tag::Send});
        for (const xml::Element* element : elements) {
            const Tag tag = chart_->tagOf(*element);
            if (tag != Tag::Assign && tag != Tag::Send) {
                const Checked<void> declared =
                    tag == Tag::Field ? declareField(*element) : declareVariable(*element, tag == Tag::Query);
                declared.map_error([this](const Problem& problem) { reporter_->leaveOut(problem); });
            }
        }
        for (const xml::Element* element : elements) {
            noteSources(*element);
        }
        infer();
    }

private:
    /// Where a type comes from.
    struct Source {
        bool isField;
        std::uint32_t id;
        expr::Syntax value;
    };

    /// In document order, so an initial value sees only earlier variables.
    Checked<void> declareVariable(const xml::Element& element, bool isQuery) {
        const std::string_view nameAttribute = isQuery ? "name" : "id";
        const std::string_view name = trimmed(element.value({nameAttribute}));
        if (name.empty() || symbols_->variableNames.find(name) != none) {
            return mistakeIn(element, nameAttribute,
                             name.empty() ? fmt::format("it needs a name: add {}=\"...\"", nameAttribute)
                                          : fmt::format("'{}' is declared twice: all variables are global", name));
        }
        const Checked<std::optional<Type>> declared =
            declaredType(element, isQuery ? xml::NameView{"type"} : model::fsmName("type"));
        std::optional<Type> type = declared.value_or(std::nullopt);
        const Checked<expr::Value> initial = initialValue(element, {isQuery ? "default" : "expr"}, type);

        // It is declared all the same, so that its uses are not errors too.
        const std::uint32_t id = symbols_->variableNames.add(name);
        symbols_->variables.push_back({type.value_or(isQuery ? Type::Bool : Type::Double), isQuery, element.key});
        program_->initialValues.push_back(initial.value_or(0));
        if (!type && !isQuery) {
            untypedVariables_.insert(id);
        }
        return declared.and_then([&](auto&&) { return initial.map([](expr::Value) {}); });
    }

    /// Sets `type` if that is not known yet.
    Checked<expr::Value> initialValue(const xml::Element& element, const xml::NameView& attribute,
                                      std::optional<Type>& type) {
        if (element.hasText || !element.children.empty() || element.find({"src"}) != nullptr) {
            return unsupportedIn(element, "src",
                                 "a value from content or from src does not run: give it in expr=\"...\"");
        }
        if (trimmed(element.value(attribute)).empty()) {
            return 0;
        }
        const expr::Context context{expr::Context::Place::InitialValue};
        const Checked<ExprId> value = type ? expressions_->valueAs(*type, element, attribute, context)
                                           : expressions_->value(element, attribute, context);
        return value.map([&](ExprId id) {
            type = type.value_or(widened(program_->code[id].type));
            const auto read = [this](const expr::Node& variable) { return program_->initialValues[variable.first]; };
            return expr::evaluate(program_->code, id, read);
        });
    }

    Checked<void> declareField(const xml::Element& element) {
        const std::string_view name = trimmed(element.value({"name"}));
        if (name.empty()) {
            return mistakeIn(element, "name", "the field needs a name: add name=\"...\"");
        }
        return declaredType(element, {"type"}).and_then([&](std::optional<Type> type) -> Checked<void> {
            const std::uint32_t id = symbols_->field(name);
            if (type && !typedFields_.insert(id).second && symbols_->fields[id] != *type) {
                return mistakeIn(element, "type",
                                 fmt::format("the field '{}' is of type {} elsewhere: a name has one type in a chart",
                                             name, expr::typeName(symbols_->fields[id])));
            }
            symbols_->fields[id] = type.value_or(symbols_->fields[id]);
            return {};
        });
    }

    void noteSources(const xml::Element& element) {
        const auto note = [this](bool isField, std::uint32_t id, std::string_view text) {
            const bool isFirst = isField ? typedFields_.insert(id).second : untypedVariables_.erase(id) > 0;
            if (auto value = isFirst ? expr::parse(text) : tl::make_unexpected(expr::Error{})) {
                sources_.push_back({isField, id, std::move(*value)});
            }
        };
        if (const Tag tag = chart_->tagOf(element); tag == Tag::Assign) {
            note(false, symbols_->variableNames.find(trimmed(element.value({"location"}))), element.value({"expr"}));
        } else if (tag == Tag::Send) {
            for (const std::string_view name : splitWords(element.value({"namelist"}))) {
                note(true, symbols_->field(name), name);
            }
            for (const xml::Element* param : chart_->children(element, Tag::Param)) {
                note(true, symbols_->field(trimmed(param->value({"name"}))),
                     param->value({param->find({"expr"}) != nullptr ? "expr" : "location"}));
            }
        }
    }

    /// All start as doubles. One source may use another, so they are typed again until none changes.
    void infer() {
        constexpr int mostRounds = 16;
        expr::Code scratch;
        expr::Typer typer(*symbols_, scratch, [](std::string_view) { return StateId{0}; });
        typer.setSuggesting(false);
        bool changed = true;
        for (int round = 0; round < mostRounds && std::exchange(changed, false); ++round) {
            for (const auto& [isField, id, value] : sources_) {
                if (const auto typed = typer.value(value, {expr::Context::Place::Action})) {
                    const Type type = isField ? typer.typeOf(*typed) : widened(typer.typeOf(*typed));
                    changed =
                        std::exchange(isField ? symbols_->fields[id] : symbols_->variables[id].type, type) != type ||
                        changed;
                }
                scratch.clear();
            }
        }
    }

    Program* program_;
    expr::Symbols* symbols_;
    const model::Chart* chart_;
    Expressions* expressions_;
    Reporter* reporter_;
    std::set<std::uint32_t> untypedVariables_;
    std::set<std::uint32_t> typedFields_;
    std::vector<Source> sources_;
};

} // namespace

void compileData(Program& program, Expressions& expressions, Reporter& reporter) {
    DataCompiler(program, expressions, reporter).compile();
}

} // namespace tickfsm::compiler
