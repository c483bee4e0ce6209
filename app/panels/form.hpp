#pragma once

#include "app/widgets/chart_field.hpp"

#include <QWidget>

#include <functional>
#include <vector>

class QFormLayout;
class QMenu;
class QPushButton;

namespace tickfsm::app {

/// Labelled rows, each of which shows one thing about the chart and edits it.
class Form : public QWidget {
public:
    explicit Form(Document& document);

    void addField(const QString& label, const QString& example, std::function<Property()> property);
    /// A button that shows `read`, and opens a menu.
    QPushButton* addChoice(const QString& label, std::function<QString()> read,
                           const std::function<void(QMenu&)>& fill);
    void addRow(const QString& label, QWidget* widget, std::function<void()> refresh);
    /// For the row that was added last.
    void showOnlyIf(std::function<bool()> applies);

    /// Only while the rows have something to read.
    void refresh() const;
    /// Shows the fields with these labels in red, and no others.
    void markFaulty(const QStringList& labels) const;

private:
    struct Row {
        QWidget* widget;
        std::function<void()> refresh;
        std::function<bool()> applies{};
    };

    Document* document_;
    QFormLayout* layout_;
    std::vector<Row> rows_;
};

} // namespace tickfsm::app
