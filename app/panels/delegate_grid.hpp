#pragma once

#include "app/debugger/session.hpp"

#include <QTableView>

namespace tickfsm::app {

/// The table's verdict for every pair: the old state by row, the new by column. A click on a cell changes it.
class DelegateGrid : public QTableView {
public:
    explicit DelegateGrid(Session& session);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitCells();
    void followPlayback();
    void selectCell(const QModelIndex& cell);
    void openVerdicts(const QModelIndex& cell);

    Session* session_;
    QWidget* legend_;
};

} // namespace tickfsm::app
