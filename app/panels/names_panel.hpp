#pragma once

#include "app/debugger/session.hpp"
#include "app/document/property.hpp"

#include <QWidget>

namespace tickfsm::app {

/// The chart's variables, queries, events and calls. A name that is changed here changes wherever it is used.
class NamesPanel : public QWidget {
public:
    explicit NamesPanel(Session& session);

private:
    [[nodiscard]] Property cellOf(std::size_t row, int column) const;
    [[nodiscard]] QVariant lookOf(std::size_t row, int column, int role) const;
    /// What a variable's type is taken to be, where it has none written.
    [[nodiscard]] QString inferredType(const model::Declaration& declaration) const;
    void remove(std::size_t row);

    Document* document_;
    std::vector<model::Declaration> rows_;
};

/// "+ Variable", "+ Query" and "+ Event", which give way to a field for the new name.
QWidget* newNameButtons(Document& document);

} // namespace tickfsm::app
