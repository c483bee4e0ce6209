#include "core/codegen/declarations.hpp"

#include "core/base/text.hpp"
#include "core/codegen/code.hpp"
#include "core/codegen/cpp_text.hpp"
#include "core/codegen/expressions.hpp"

#include <algorithm>

namespace tickfsm::codegen {
namespace {

using compiler::Program;

struct Enum {
    std::string_view type;
    std::vector<std::string> enumerators;
    std::vector<std::string> chartNames;
    /// How many values after the last the machine has its own use for.
    std::size_t spare = 0;

    [[nodiscard]] std::size_t largest() const { return std::max<std::size_t>(enumerators.size() + spare, 1) - 1; }

    /// One enumerator to a line, so that adding one is a change of one line.
    void declare(Code& out) const {
        if (enumerators.empty()) {
            out.add("enum class {} : std::uint8_t {{}};", type);
            return;
        }
        out.add("enum class {} : {} {{", type, unsignedTypeFor(largest()));
        for (std::size_t index = 0; index < enumerators.size(); ++index) {
            if (enumerators[index] != chartNames[index] && !chartNames[index].empty()) {
                out.comment(chartNames[index]);
            }
            out.add("{},", enumerators[index]);
        }
        out.add("};");
    }

    void writeNames(Code& out) const {
        if (enumerators.empty()) {
            out.add("static constexpr const char* name({}) {{ return \"\"; }}", type);
            return;
        }
        out.add("static constexpr const char* name({} value) {{\nswitch (value) {{", type);
        for (std::size_t index = 0; index < enumerators.size(); ++index) {
            out.add("case {}::{}: return {};", type, enumerators[index], stringLiteral(chartNames[index]));
        }
        out.add("}\nreturn \"\";\n}");
    }
};

/// For each event: the fields that are declared for it or for a prefix of it, that its transitions read, or that the
/// chart sends with it.
class EventFields {
public:
    explicit EventFields(const Blueprint& blueprint)
        : program_(&blueprint.program), fields_(program_->stringOfEvent.size()) {
        const model::Chart& chart = program_->structure->chart();
        for (const xml::Element* declared : chart.children(chart.root(), model::Tag::Event)) {
            for (const EventId event : program_->events.matchedBy(trimmed(declared->value({"name"})))) {
                for (const xml::Element* field : chart.children(*declared, model::Tag::Field)) {
                    add(event, program_->symbols.fieldNames.find(trimmed(field->value({"name"}))));
                }
            }
        }
        for (const compiler::Send& send : program_->sends) {
            const expr::Node& name = program_->code[send.name];
            for (const auto [field, value] : name.op == expr::Op::Constant ? send.fields : decltype(send.fields){}) {
                add(program_->eventOfString[static_cast<expr::StringId>(name.constant)], field);
            }
        }
        for (StateId state = 0; state <= program_->states.size(); ++state) {
            for (const Candidate& candidate : blueprint.roles.candidatesOf(state, Trigger::Event)) {
                addReadBy(candidate);
            }
        }
    }

    [[nodiscard]] const std::vector<std::uint32_t>& of(EventId event) const { return fields_[event]; }

private:
    void add(EventId event, std::uint32_t field) {
        if (event != none && field != none && std::ranges::count(fields_[event], field) == 0) {
            fields_[event].push_back(field);
        }
    }

    void addReadBy(const Candidate& candidate) {
        const auto note = [&](const expr::Node& node) {
            std::ranges::for_each(candidate.events,
                                  [&](EventId event) { add(event, node.op == expr::Op::Field ? node.first : none); });
        };
        const compiler::Transition& transition = program_->transitions[candidate.transition];
        forEachNode(program_->code, transition.condition, note);
        forEachNode(program_->code, transition.weight, note);
        forEachNode(*program_, transition.actions, note);
    }

    const Program* program_;
    std::vector<std::vector<std::uint32_t>> fields_;
};

void writeStruct(Code& out, std::string_view name, std::string_view members) {
    out.add("struct {} {{{}{}}};", name, members.empty() ? "" : "\n", members);
}

void declareEvents(Blueprint& blueprint, Code& structs) {
    const Program& program = blueprint.program;
    const Names& names = blueprint.names;
    const auto member = [&](std::uint32_t field) {
        ExpressionWriter writer(blueprint);
        const expr::Type type = program.symbols.fields[field];
        return fmt::format("{} {} = {};\n", writer.typeName(type), names.fields[field], writer.constant(0, type));
    };
    const EventFields fields(blueprint);
    const std::vector<std::string> structNames = identifiersFor(names.events, {"std", "String", "Events"});
    Code events;
    Code constructors;
    for (EventId event = 1; event <= structNames.size(); ++event) {
        std::string members;
        std::string copying;
        for (const std::uint32_t field : fields.of(event)) {
            members += member(field);
            copying += fmt::format("fields.{0} = sent.{0};\n", names.fields[field]);
        }
        if (!members.empty()) {
            writeStruct(events, structNames[event - 1], members);
            constructors.add("Message(const Events::{}& sent) : Message({}) {{\n{}}}", structNames[event - 1],
                             names.event(event), copying);
        }
    }
    blueprint.sheet.set("messageConstructors", constructors.text());
    writeStruct(structs, "Events", events.text());
    if (!names.fields.empty()) {
        std::string members;
        for (std::uint32_t field = 0; field < names.fields.size(); ++field) {
            members += member(field);
        }
        structs.comment("Those of all events, for sending any with any.");
        writeStruct(structs, "Fields", members);
    }
    structs.blankLine();
}

void writeVisitor(Code& out, std::string_view name, const std::string& visits) {
    if (!visits.empty()) {
        out.add("template <class Values, class Visit>\nstatic void {}(Values& values, const Visit& visit) {{\n{}}}",
                name, visits);
        out.blankLine();
    }
}

std::string visitText(std::string_view chartName, std::string_view member) {
    return fmt::format("visit({}, values.{});\n", stringLiteral(chartName), member);
}

std::string stringFunctions(Blueprint& blueprint) {
    const Program& program = blueprint.program;
    const Names& names = blueprint.names;
    Cases events;
    Cases delays;
    Cases strings;
    for (expr::StringId string = 0; string < names.strings.size(); ++string) {
        const EventId event = program.eventOfString[string];
        const Duration delay = program.delayOfString[string];
        events.add(names.string(string), event != none ? fmt::format("return {};", names.event(event)) : "");
        delays.add(names.string(string), delay > Duration{} ? fmt::format("return {};", timeText(delay)) : "");
    }
    for (EventId event = 1; event < program.stringOfEvent.size(); ++event) {
        strings.add(names.event(event), fmt::format("return {};", names.string(program.stringOfEvent[event])));
    }
    Code out;
    if (blueprint.sheet.uses("eventOf")) {
        out.addFunction("static Event eventOf", {"String text"}, events.switchOn("text", "return otherEvent;"));
    }
    if (blueprint.sheet.uses("delayOf")) {
        out.addFunction("static Time delayOf", {"String text"}, delays.switchOn("text", "return 0;"));
    }
    if (blueprint.sheet.uses("eventNames")) {
        const std::string otherwise =
            fmt::format("return sent == tickEvent ? {} : {};", names.string(program.stringOfEvent[0]), names.string(0));
        out.addFunction("static String stringOf", {"Event sent"}, strings.switchOn("sent", otherwise));
    }
    return out.text();
}

} // namespace

std::vector<std::uint32_t> storedVariables(const Program& program) {
    std::vector<std::uint32_t> stored;
    for (std::uint32_t id = 0; id < program.symbols.variables.size(); ++id) {
        if (!program.symbols.variables[id].isQuery) {
            stored.push_back(id);
        }
    }
    return stored;
}

void declareData(Blueprint& blueprint) {
    const expr::Symbols& symbols = blueprint.program.symbols;
    const Names& names = blueprint.names;
    ExpressionWriter writer(blueprint);
    Code structs;
    declareEvents(blueprint, structs);
    std::string members;
    std::string visits;
    for (const std::uint32_t id : storedVariables(blueprint.program)) {
        const expr::Type type = symbols.variables[id].type;
        members += fmt::format("{} {} = {};\n", writer.typeName(type), names.variables[id],
                               writer.constant(blueprint.program.initialValues[id], type));
        visits += visitText(symbols.variableNames.names()[id], names.variables[id]);
    }
    writeStruct(structs, "Variables", members);
    blueprint.sheet.set("structs", structs.text());
    blueprint.sheet.use("variables", !members.empty());
    const auto isString = [](const expr::Symbols::Variable& variable) { return variable.type == expr::Type::String; };
    blueprint.sheet.use("strings", std::ranges::any_of(symbols.variables, isString));

    Code visitors;
    writeVisitor(visitors, "forEachVariable", std::exchange(visits, {}));
    for (std::size_t field = 0; field < names.fields.size(); ++field) {
        visits += visitText(symbols.fieldNames.names()[field], names.fields[field]);
    }
    writeVisitor(visitors, "forEachField", visits);
    blueprint.sheet.set("visitors", visitors.text());
}

void declareEnums(Blueprint& blueprint) {
    const Program& program = blueprint.program;
    const Names& names = blueprint.names;
    Sheet& sheet = blueprint.sheet;
    Enum states{"State", names.states, {}, sheet.uses("nested") || sheet.uses("crowd") ? 1U : 0U};
    std::ranges::transform(program.structure->states(), std::back_inserter(states.chartNames), &model::State::name);
    const Enum events{"Event", names.events, {program.events.names().begin() + 1, program.events.names().end()}, 2};
    const Enum strings{"String", sheet.uses("strings") ? names.strings : std::vector<std::string>{},
                       program.symbols.strings.names()};
    Code declarations;
    Code functions;
    for (const Enum* each : {&std::as_const(states), &events, &strings}) {
        each->declare(declarations);
        each->writeNames(functions);
    }
    sheet.set("enums", declarations.text());
    sheet.set("nameFunctions", functions.text());
    sheet.set("stateCount", states.enumerators.size());
    sheet.set("eventCount", events.enumerators.size());
    sheet.set("stringCount", strings.enumerators.size());
    sheet.set("stateBits", 8 * unsignedBytesFor(states.largest()));
    sheet.set("Pair", unsignedBytesFor(states.largest()) < 4 ? "std::uint32_t" : "std::uint64_t");
    sheet.use("eventOf", sheet.uses("eventNames"));
    sheet.set("stringFunctions", stringFunctions(blueprint));
}

} // namespace tickfsm::codegen
