#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

namespace tickfsm::app {

/// How long the stays in the selected state were, or else in the one that is entered most.
class StayPlot : public QWidget {
public:
    explicit StayPlot(const Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Session* session_;
};

} // namespace tickfsm::app
