#pragma once

#include "app/document/document.hpp"

namespace tickfsm::app {

/// The label of the field that has this error, in the Inspector's form for the problem's element. Empty if none has.
QString faultyField(const Document& document, const Diagnostic& problem);

} // namespace tickfsm::app
