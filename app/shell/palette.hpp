#pragma once

#include "app/document/document.hpp"

class QMainWindow;

namespace tickfsm::app {

class InputsPanel;

/// Finds any state of the chart, any event to send, or any command in the window's menus.
void openPalette(QMainWindow& window, Document& document, InputsPanel& inputs);

} // namespace tickfsm::app
