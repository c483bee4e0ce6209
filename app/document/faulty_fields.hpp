#pragma once

#include "app/document/document.hpp"

namespace tickfsm::app {

/// A field of the Inspector whose text has an error.
struct FaultyField {
    Key element = Key::None;
    /// Its label.
    QString name{};
};

/// One for each listed problem, which is empty if that is in no field. With any error, this reads the whole chart.
std::vector<FaultyField> faultyFields(const Document& document);

} // namespace tickfsm::app
