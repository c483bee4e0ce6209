#pragma once

#include "app/debugger/programs.hpp"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace tickfsm::app {

/// Lists the user's running programs and their machines.
class AttachDialog : public QDialog {
    Q_OBJECT

public:
    AttachDialog(Programs& programs, QWidget* window);

    void accept() override;

signals:
    void chosen(const std::string& path, const tickfsm::live::Listed& machine);

private:
    void refill();
    void addProgram(const std::string& path, const live::Connection& connection);

    Programs* programs_;
    QLineEdit* find_;
    QTreeWidget* list_;
    QLabel* advice_;
    QPushButton* attach_ = nullptr;
};

} // namespace tickfsm::app
