#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

class QLineEdit;

namespace tickfsm::app {

/// The states as they are nested, with the active ones lit. They can be searched, selected and renamed here.
class OutlinePanel : public QWidget {
public:
    explicit OutlinePanel(Session& session);

private:
    std::size_t refill();
    [[nodiscard]] QVariant lookOf(StateId state, int role) const;

    const Session* session_;
    QLineEdit* find_ = nullptr;
    std::vector<StateId> states_;
};

} // namespace tickfsm::app
