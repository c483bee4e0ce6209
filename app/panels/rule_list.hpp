#pragma once

#include "app/document/document.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace tickfsm::app {

class Form;
class TextTable;

/// The rules that cover the selected cell, or else all, in the order in which they are tried. One is open for editing.
class RuleList : public QWidget {
public:
    explicit RuleList(Document& document);

    /// Without a cell, only rules that have these words are listed.
    void setFilter(const QString& typed);

private:
    Form* makeForm();
    std::size_t findRules();
    [[nodiscard]] QVariant lookOf(std::size_t row, int column, int role) const;
    /// Null if none is open.
    [[nodiscard]] const model::Rule* openRule() const;
    void open(Key rule);
    void add();
    void move(int step);
    void remove();
    void refresh();

    Document* document_;
    QString filter_;
    std::vector<RuleId> rows_;
    Key open_ = Key::None;
    bool isChosen_ = false;
    QLabel* title_;
    std::vector<QPushButton*> ruleButtons_;
    TextTable* list_;
    Form* form_;
    QLabel* note_;
};

} // namespace tickfsm::app
