#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

class QFormLayout;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace tickfsm::app {

/// A button for each event, and a control for each variable and query. Events that an active state waits for stand out.
class InputsPanel : public QWidget {
public:
    explicit InputsPanel(Session& session);

private:
    /// What the controls were made for. They are made again only when this changes.
    struct Offer {
        std::vector<std::string> events{};
        std::vector<std::string> fields{};
        std::vector<std::pair<std::string, expr::Type>> variables{};

        bool operator==(const Offer&) const = default;
    };

    void refill();
    void addEvents(QGridLayout& grid);
    void addVariable(QFormLayout& form, std::uint32_t variable);
    void send(const std::string& event);
    void refresh() const;

    Session* session_;
    QLabel* note_;
    Offer offer_;
    ProgramPtr offeredFor_;
    QWidget* controls_ = nullptr;
    QLineEdit* fields_ = nullptr;
    std::vector<std::function<void(const compiler::Program&)>> refreshers_;
};

} // namespace tickfsm::app
