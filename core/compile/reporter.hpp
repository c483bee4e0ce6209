#pragma once

#include "core/base/diagnostic.hpp"
#include "core/expr/syntax.hpp"
#include "core/model/chart.hpp"

#include <string>
#include <vector>

namespace tickfsm::compiler {

/// A problem with an element, or at a byte of one of its attributes.
struct Problem {
    const xml::Element* element = nullptr;
    /// As written. Empty for the element as a whole.
    std::string attribute{};
    expr::Error error{};
};

template <class T>
using Checked = tl::expected<T, Problem>;

tl::unexpected<Problem> mistakeIn(const xml::Element& element, std::string_view attribute, std::string message);
tl::unexpected<Problem> unsupportedIn(const xml::Element& element, std::string_view attribute, std::string message);

/// Collects problems by element, and finds all their lines and columns in one pass at the end.
class Reporter {
public:
    explicit Reporter(bool stubs = false) : stubs_(stubs) {}

    /// Later problems are marked on this state or transition.
    void setSubject(Key subject) { subject_ = subject; }
    [[nodiscard]] Key subject() const { return subject_; }

    /// Something without which the chart can still be stepped. With stubs it is only a warning.
    void leaveOut(const Problem& problem, std::string_view consequence = "it is left out");
    void leaveOut(const tl::unexpected<Problem>& problem) { leaveOut(problem.value()); }
    /// Something that leaves the states or the targets unsound.
    void mistake(const xml::Element& element, std::string_view attribute, std::string message);

    [[nodiscard]] bool hasErrors() const { return hasErrors_; }
    /// Whether one more would only be counted.
    [[nodiscard]] bool isFull() const { return found_.full(); }
    [[nodiscard]] Diagnostics located(const model::Chart& chart) const;

private:
    void add(const Problem& problem);

    bool stubs_;
    bool hasErrors_ = false;
    Diagnostics found_;
    std::vector<xml::Place> places_;
    Key subject_ = Key::None;
};

} // namespace tickfsm::compiler
