#include "tests/support/charts.hpp"

#include "core/base/text.hpp"
#include "core/sim/wording.hpp"

#include <fmt/core.h>

#include <set>
#include <stdexcept>

namespace tickfsm::test {
namespace {

auto orThrow(auto result) {
    if (!result) {
        throw std::runtime_error(describe("test input", result.error()));
    }
    return std::move(*result);
}

} // namespace

std::string scxml(std::string_view body, std::string_view rootAttributes) {
    return fmt::format("<scxml xmlns=\"{}\" xmlns:fsm=\"{}\"{}{}>\n{}\n</scxml>\n", model::scxmlSpace, model::fsmSpace,
                       rootAttributes.empty() ? "" : " ", rootAttributes, body);
}

model::Chart chartOf(std::string_view file) {
    return orThrow(model::Chart::parse(file));
}

compiler::Program programOf(std::string_view file) {
    return orThrow(compiler::compile(std::make_shared<const model::Structure>(chartOf(file))));
}

std::string problemsOf(std::string_view file) {
    const Result<model::Chart> chart = model::Chart::parse(file);
    if (!chart) {
        return describe("c", chart.error());
    }
    const auto program = compiler::compile(std::make_shared<const model::Structure>(*chart));
    return program ? "" : describe("c", program.error());
}

std::string traceOf(const compiler::Program& program, std::string_view scenario) {
    std::string trace;
    const auto append = [&](const sim::Record& record, std::string_view event) {
        for (std::size_t index = 0; index < sim::rowCount(record) && record.fault != sim::Fault::Loop; ++index) {
            const sim::Row row = sim::rowOf(program, record, index, event);
            trace += join(splitWords(fmt::format("{} {} {} {}", row.states, row.result, row.why, row.effects())), " ") +
                     '\n';
        }
    };
    const Result<void> played = sim::play(program, orThrow(sim::parseScenario(scenario, program)), append);
    return played ? trace : trace + describe("s", played.error());
}

std::string meaningOf(const xml::Element& element) {
    std::set<std::string> attributes;
    for (const xml::Attribute& attribute : element.attributes) {
        attributes.insert(attribute.name->space + attribute.name->local + '=' + attribute.value);
    }
    std::string meaning = element.name->space + element.name->local + '[' + join(attributes, ",") + "](";
    for (const xml::ElementPtr& child : element.children) {
        meaning += meaningOf(*child);
    }
    return meaning + ')';
}

} // namespace tickfsm::test
