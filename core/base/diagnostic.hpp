#pragma once

#include "core/base/ids.hpp"

#include <tl/expected.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tickfsm {

/// Counted from 1, in characters. Line 0 is the file as a whole.
struct Position {
    int line = 0;
    int column = 0;

    /// Moves past UTF-8 text.
    void advance(std::string_view text);
};

struct Diagnostic {
    enum class Kind : std::uint8_t {
        Mistake,
        Unsupported, ///< Sound input that this version cannot run.
        Warning,
    };

    std::string message;
    Position position{};
    Kind kind = Kind::Mistake;
    /// The state or transition on which to mark it.
    Key subject = Key::None;
    /// In a chart, the element that has the problem, and its attribute as written if the problem is in one.
    Key element = Key::None;
    std::string attribute{};
};

/// The problems of one file. A flood of them is cut short with a count.
class Diagnostics {
public:
    /// False if the problem was only counted.
    bool add(Diagnostic diagnostic);
    void setPosition(std::size_t index, Position position) { listed_[index].position = position; }
    void sortByPosition();

    [[nodiscard]] const std::vector<Diagnostic>& listed() const { return listed_; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    /// Whether one more would only be counted, so that no effort need go into its message.
    [[nodiscard]] bool full() const;
    [[nodiscard]] bool anyUnsupported() const { return anyUnsupported_; }

private:
    std::vector<Diagnostic> listed_;
    std::size_t count_ = 0;
    bool anyUnsupported_ = false;
};

template <class T>
using Result = tl::expected<T, Diagnostic>;

tl::unexpected<Diagnostic> failure(std::string message, Position position = {});

/// `file:line:column: error: message`, on one line.
std::string describe(std::string_view file, const Diagnostic& diagnostic);
/// One line for each.
std::string describe(std::string_view file, const Diagnostics& diagnostics);

} // namespace tickfsm
