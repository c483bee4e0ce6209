#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace tickfsm::codegen {

/// What a header uses, and the text that is particular to it. With these it fills in the files of `patterns`:
///
///     @if a && !b || c, @else, @end   keep or drop lines
///     code @if a                      keeps or drops one
///     @use a b                        says that these are used too
///     @include name                   is another pattern, indented as this line is
///     ${name}                         is a value; alone on its line, one of any number of lines
///     ${a?text}                       is the text if the condition holds; \} stands for a brace in it
class Sheet {
public:
    void use(std::string_view feature, bool isUsed = true);
    [[nodiscard]] bool uses(std::string_view feature) const { return features_.contains(feature); }
    void set(std::string_view name, std::string value);
    void set(std::string_view name, std::size_t number) { set(name, std::to_string(number)); }

    /// A `@use` counts from the next time on.
    std::string fill(std::string_view pattern);

private:
    [[nodiscard]] bool holds(std::string_view condition) const;
    void include(std::string_view pattern, std::string_view indent, std::string& out);
    void addLine(std::string_view line, std::string_view indent, std::string& out);
    [[nodiscard]] std::string substitute(std::string_view line) const;

    std::set<std::string, std::less<>> features_;
    std::map<std::string, std::string, std::less<>> values_;
};

} // namespace tickfsm::codegen
