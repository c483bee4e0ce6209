#pragma once

#include "app/debugger/session.hpp"

#include <QTableView>

namespace tickfsm::app {

class DelegateModel;

/// The table's verdict for every pair: the old state by row, the new by column. A click on a cell changes it.
class DelegateGrid : public QTableView {
public:
    /// With more states than this, it shows those around the selection or the latest proposal.
    static constexpr std::size_t mostShownWhole = 16;

    explicit DelegateGrid(Session& session);

    /// Shows the states that have any of these words in their names.
    void setFilter(const QString& typed);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refill();
    void focusOn(model::StatePair pair);
    void followSelection();
    void fitCells();
    void followPlayback();
    void selectCell(const QModelIndex& cell);
    void openVerdicts(const QModelIndex& cell);

    Session* session_;
    DelegateModel* model_;
    QWidget* legend_;
    QStringList filter_;
    Key focus_ = Key::None;
    Key partner_ = Key::None;
};

} // namespace tickfsm::app
