// A run to a scenario file and back. Each tells the user why it failed.
#pragma once

#include "app/debugger/session.hpp"

class QWidget;

namespace tickfsm::app {

void saveScenario(Session& session, QWidget* window);
void saveScenarioText(Session& session, std::string_view text, QWidget* window);
void chooseScenario(Session& session, QWidget* window);
void openScenario(Session& session, const QString& path, QWidget* window);

} // namespace tickfsm::app
