#pragma once

#include "app/document/document.hpp"

class QMainWindow;

namespace tickfsm::app {

/// Finds any state of the chart, or any command in the window's menus.
void openPalette(QMainWindow& window, Document& document);

} // namespace tickfsm::app
