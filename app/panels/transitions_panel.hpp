#pragma once

#include "app/debugger/session.hpp"
#include "app/document/property.hpp"

#include <QWidget>

class QLineEdit;

namespace tickfsm::app {

/// Every transition as a row that can be searched and typed in, for charts that are too dense to read as a picture.
class TransitionsPanel : public QWidget {
public:
    explicit TransitionsPanel(Session& session);

private:
    std::size_t refill();
    [[nodiscard]] const model::Transition& at(std::size_t row) const {
        return document_->structure().transitions()[rows_[row]];
    }
    [[nodiscard]] Property cellOf(std::size_t row, int column) const;
    [[nodiscard]] QVariant lookOf(std::size_t row, int column, int role) const;

    const Document* document_;
    QLineEdit* find_ = nullptr;
    std::vector<TransitionId> rows_;
};

} // namespace tickfsm::app
