#pragma once

#include "app/debugger/session.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace tickfsm::app {

class Form;

/// The delegate table, its default, and the rule of the selected cell.
class DelegatePanel : public QWidget {
public:
    explicit DelegatePanel(Session& session);

    /// The choice of the default, for the panel's title bar.
    [[nodiscard]] QWidget* defaultChoice() const;

private:
    Form* makeRuleForm();
    [[nodiscard]] model::StatePair pair() const;
    [[nodiscard]] const model::Rule* decidingRule() const;
    [[nodiscard]] QString describeRules() const;
    void refresh();

    Document* document_;
    QPushButton* default_;
    QLabel* title_;
    Form* rule_;
    QLabel* note_;
};

} // namespace tickfsm::app
