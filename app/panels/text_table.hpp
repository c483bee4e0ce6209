#pragma once

#include "app/widgets/chart_field.hpp"

#include <QTableView>

namespace tickfsm::app {

/// Rows of properties, each edited in its cell by a double click, Enter or F2. Only the rows in view are ever read.
class TextTable : public QTableView {
public:
    struct Rows {
        /// With none there is one column, and no header.
        QStringList headers{};
        /// Finds the rows again, and says how many there are.
        std::function<std::size_t()> refill{};
        std::function<Property(std::size_t row, int column)> cell{};
        /// For any role. Where it gives no text, the property's is shown.
        std::function<QVariant(std::size_t row, int column, int role)> look{};
        /// If there is this, the table and the canvas share their selection.
        std::function<Key(std::size_t row)> key{};
        /// For the Delete key, where that is not the canvas's.
        std::function<void(std::size_t row)> remove{};
    };

    TextTable(Document& document, const QString& name, Rows rows);

    /// At once if it is in view, and otherwise when it comes to be.
    void refill();
    /// A field whose text `refill` may go by. Enter or Down goes on to the rows.
    QLineEdit* makeFindField(const QString& name);
    void editCell(const QModelIndex& cell);

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    class Model;

    void followSelection();
    void shareSelection();
    void stopEditing();

    Document* document_;
    Rows rows_;
    Model* model_;
    ChartField* editor_;
    bool isSyncing_ = false;
};

} // namespace tickfsm::app
