#pragma once

#include "app/debugger/session.hpp"

#include <QFrame>

class QLabel;
class QPushButton;

namespace tickfsm::app {

/// The one line above the canvas that takes a newcomer to an accept and then to a reject, in any chart that has both.
class Guide : public QFrame {
public:
    explicit Guide(Session& session);

    void start();

private:
    void count(const Moment& moment);
    void refresh();
    void finish();
    /// A state from which the table rejects the tick's proposal, or `none`.
    [[nodiscard]] StateId stuckState() const;

    Session* session_;
    QLabel* text_;
    QPushButton* offer_;
    int accepts_ = 0;
    int rejects_ = 0;
};

/// Whether the user has seen the guide through, or closed it.
bool guideIsFinished();

} // namespace tickfsm::app
