#pragma once

#include "core/base/diagnostic.hpp"
#include "core/model/chart.hpp"

#include <string>
#include <vector>

namespace tickfsm::compiler {

/// Collects problems by element, and finds all their lines and columns in one pass at the end.
class Reporter {
public:
    /// Later problems are marked on this state or transition.
    void setSubject(Key subject) { subject_ = subject; }

    /// `attribute` is its name as written, or empty for the element as a whole.
    void report(const xml::Element& element, std::string_view attribute, Diagnostic diagnostic);
    void mistake(const xml::Element& element, std::string_view attribute, std::string message);
    void unsupported(const xml::Element& element, std::string_view attribute, std::string message);

    [[nodiscard]] const Diagnostics& found() const { return found_; }
    [[nodiscard]] Diagnostics located(const model::Chart& chart) const;

private:
    Diagnostics found_;
    std::vector<xml::Place> places_;
    Key subject_ = Key::None;
};

} // namespace tickfsm::compiler
