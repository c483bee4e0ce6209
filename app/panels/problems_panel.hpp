#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace tickfsm::app {

/// The chart's warnings and what verifying it has found, with what can be done about the selected one.
class ProblemsPanel : public QWidget {
public:
    explicit ProblemsPanel(Session& session);

private:
    /// Null unless the selected row is a finding.
    [[nodiscard]] const analysis::Finding* chosen() const;
    void refill();
    void addRemark(const QString& text);
    void offerActions();

    Session* session_;
    Checking* checking_;
    QListWidget* list_;
    QPushButton* fix_;
    QPushButton* open_;
    QPushButton* save_;
    QPushButton* allow_;
    QPushButton* letHostWrite_;
    QLabel* hint_;
};

} // namespace tickfsm::app
