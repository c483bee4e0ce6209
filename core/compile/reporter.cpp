#include "core/compile/reporter.hpp"

namespace tickfsm::compiler {

void Reporter::report(const xml::Element& element, std::string_view attribute, Diagnostic diagnostic) {
    diagnostic.subject = subject_;
    if (found_.add(std::move(diagnostic))) {
        places_.push_back({element.key, std::string(attribute)});
    }
}

void Reporter::mistake(const xml::Element& element, std::string_view attribute, std::string message) {
    report(element, attribute, {.message = std::move(message)});
}

void Reporter::unsupported(const xml::Element& element, std::string_view attribute, std::string message) {
    report(element, attribute, {.message = std::move(message), .kind = Diagnostic::Kind::Unsupported});
}

Diagnostics Reporter::located(const model::Chart& chart) const {
    Diagnostics located = found_;
    const std::vector<Position> positions = xml::locate(chart.document(), places_);
    for (std::size_t index = 0; index < positions.size(); ++index) {
        located.setPosition(index, positions[index]);
    }
    located.sortByPosition();
    return located;
}

} // namespace tickfsm::compiler
