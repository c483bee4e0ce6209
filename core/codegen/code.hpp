#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tickfsm::codegen {

/// C++ text that indents itself by its braces.
class Code {
public:
    /// `text` may have several lines. Their own indentation is ignored, as are empty lines at either end.
    void add(std::string_view text);

    template <class... Arguments>
    void add(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        requires(sizeof...(Arguments) > 0)
    {
        add(fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    void addIf(bool wanted, std::string_view text);
    /// A parameter that the body does not use loses its name, or compilers would warn.
    void addFunction(std::string_view head, const std::vector<std::string_view>& parameters, const Code& body);
    /// The only way in for users' text other than as an identifier or a literal.
    void comment(std::string_view text);
    void blankLine() { text_ += '\n'; }

    [[nodiscard]] bool empty() const { return text_.empty(); }
    [[nodiscard]] const std::string& text() const { return text_; }
    /// Whether the code has this name on its own: not as a member, in a string or in a comment.
    [[nodiscard]] bool mentions(std::string_view name) const;

private:
    void addLine(std::string_view line);

    std::string text_;
    int depth_ = 0;
};

/// The cases of a `switch`. Labels whose statements are the same share them.
class Cases {
public:
    /// Empty statements are left to the default.
    void add(std::string_view label, std::string_view statements);
    [[nodiscard]] bool empty() const { return groups_.empty(); }
    /// A case that does not return gets a `break`. With no cases, this is only `otherwise`.
    [[nodiscard]] Code switchOn(std::string_view subject, std::string_view otherwise = {}) const;
    /// A `void` function that is only a switch on its parameter. A long one goes on in further functions, since g++
    /// takes time with the square of its length.
    void addAsFunction(Code& out, std::string_view name, std::string_view parameter,
                       std::string_view otherwise = {}) const;

private:
    struct Group {
        std::string labels;
        std::string statements;
    };

    static Code switchOver(std::span<const Group> groups, std::string_view subject, std::string_view otherwise);

    std::vector<Group> groups_;
};

/// The size and the name of the smallest unsigned type that holds `largest`.
std::size_t unsignedBytesFor(std::size_t largest);
std::string unsignedTypeFor(std::size_t largest);

} // namespace tickfsm::codegen
