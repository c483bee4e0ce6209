#pragma once

#include "app/debugger/session.hpp"

#include <QTableView>

namespace tickfsm::app {

/// One of the tables of a simulation, with a bar behind each name. It shares its selection with the canvas.
class FiguresTable : public QTableView {
public:
    explicit FiguresTable(Session& session);

    /// Into `analysis::Tables`.
    void showTable(std::size_t index);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    void refill();
    /// The last ones make way where there is no room for all.
    void fitColumns();
    void followSelection();

    Session* session_;
    Model* model_;
    std::size_t index_ = 0;
};

} // namespace tickfsm::app
