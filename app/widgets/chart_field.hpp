#pragma once

#include "app/document/document.hpp"
#include "app/widgets/completions.hpp"
#include "app/widgets/field.hpp"

class QListWidget;

namespace tickfsm::app {

/// A field for one property of the chart. Names complete, and what the compiler would say is shown as the user types.
class ChartField : public Field {
public:
    ChartField(Document& document, const QString& name, QWidget* parent = nullptr);
    ~ChartField() override;

    void bind(Property property);
    /// Whether the text, until the chart next changes, is part of the undo step before.
    void setAmends(bool amends) { amends_ = amends; }
    /// Whether its text in the chart has an error.
    void setFaulty(bool isFaulty);

protected:
    void changeEvent(QEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    [[nodiscard]] bool covers(QPoint point) const override;

private:
    Result<void> apply(const std::string& text);
    void chooseFont();
    void showValue();
    void tryOut();
    void offerCompletions();
    void complete(int row);
    void stopHelping();

    Document* document_;
    Property property_;
    bool amends_ = false;
    /// Made at the first key, and dropped when the chart changes.
    std::optional<Completions> completions_;
    QPointer<QListWidget> list_;
    qsizetype typed_ = 0;
    Job trial_;
};

} // namespace tickfsm::app
