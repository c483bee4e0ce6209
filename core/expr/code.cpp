#include "core/expr/code.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tickfsm::expr {

constexpr std::array<std::string_view, 5> typeNames{"int", "float", "double", "bool", "string"};

std::string_view typeName(Type type) {
    return typeNames.at(static_cast<std::size_t>(type));
}

std::optional<Type> parseType(std::string_view name) {
    const auto found = std::ranges::find(typeNames, name);
    return found != typeNames.end() ? std::optional{static_cast<Type>(found - typeNames.begin())} : std::nullopt;
}

std::uint32_t NameTable::add(std::string_view name) {
    if (const std::uint32_t known = find(name); known != none) {
        return known;
    }
    ids_.emplace(name, nextId(names_));
    names_.emplace_back(name);
    return nextId(names_) - 1;
}

std::uint32_t NameTable::find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found != ids_.end() ? found->second : none;
}

std::uint32_t Symbols::field(std::string_view name) {
    const std::uint32_t id = fieldNames.add(name);
    fields.resize(fieldNames.names().size(), Type::Double);
    return id;
}

std::string Symbols::print(Value value, Type type, bool quoted) const {
    if (type == Type::String) {
        const std::string& text = strings.names()[static_cast<StringId>(value)];
        return quoted ? '\'' + replaceAll(replaceAll(text, "\\", "\\\\"), "'", "\\'") + '\'' : text;
    }
    if (type == Type::Bool) {
        return value != 0 ? "true" : "false";
    }
    if (std::isnan(value)) {
        return "NaN";
    }
    return type == Type::Float ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
}

} // namespace tickfsm::expr
