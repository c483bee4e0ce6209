#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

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
    /// If the body does not use the parameter `delegate`, that loses its name, or compilers would warn.
    void addFunction(std::string_view head, const Code& body);
    /// The only way in for users' text other than as an identifier or a literal.
    void comment(std::string_view text);
    void blankLine() { text_ += '\n'; }
    /// With an empty name, these do nothing.
    void openNamespace(std::string_view name);
    void closeNamespace(std::string_view name);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void addLine(std::string_view line);

    std::string text_;
    int depth_ = 0;
};

} // namespace tickfsm::codegen
