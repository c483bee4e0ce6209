#include "core/compile/reporter.hpp"

namespace tickfsm::compiler {

tl::unexpected<Problem> mistakeIn(const xml::Element& element, std::string_view attribute, std::string message) {
    return tl::make_unexpected(Problem{&element, std::string(attribute), {std::move(message)}});
}

tl::unexpected<Problem> unsupportedIn(const xml::Element& element, std::string_view attribute, std::string message) {
    return tl::make_unexpected(
        Problem{&element, std::string(attribute), {std::move(message), 0, Diagnostic::Kind::Unsupported}});
}

void Reporter::leaveOut(const Problem& problem, std::string_view consequence) {
    Problem reported = problem;
    if (stubs_) {
        reported.error.kind = Diagnostic::Kind::Warning;
        reported.error.message.append(" (").append(consequence) += ')';
    }
    add(reported);
}

void Reporter::mistake(const xml::Element& element, std::string_view attribute, std::string message) {
    add(mistakeIn(element, attribute, std::move(message)).value());
}

void Reporter::add(const Problem& problem) {
    hasErrors_ = hasErrors_ || problem.error.kind != Diagnostic::Kind::Warning;
    if (found_.add({.message = problem.error.message,
                    .kind = problem.error.kind,
                    .subject = subject_,
                    .element = problem.element->key,
                    .attribute = problem.attribute})) {
        places_.push_back({problem.element->key, problem.attribute, problem.error.offset});
    }
}

Diagnostics Reporter::located(const model::Chart& chart) const {
    Diagnostics located = found_;
    const std::vector<Position> positions =
        places_.empty() ? std::vector<Position>{} : xml::locate(chart.document(), places_);
    for (std::size_t index = 0; index < positions.size(); ++index) {
        located.setPosition(index, positions[index]);
    }
    located.sortByPosition();
    return located;
}

} // namespace tickfsm::compiler
