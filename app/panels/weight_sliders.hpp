#pragma once

#include "app/widgets/chart_field.hpp"

#include <QWidget>

class QLabel;
class QSlider;

namespace tickfsm::app {

/// A slider and a field for each weight: those of the selected state, or else the chart's first.
class WeightSliders : public QWidget {
public:
    explicit WeightSliders(Document& document);

    [[nodiscard]] bool isEmpty() const { return rows_.empty(); }

private:
    struct Row {
        Key transition;
        QLabel* name;
        QSlider* slider;
        ChartField* value;
    };

    [[nodiscard]] std::vector<Key> wanted() const;
    void refresh();
    void addRow(Key transition);
    void setWeight(Key transition, const QSlider& slider);

    Document* document_;
    std::vector<Row> rows_;
    /// Whether the drag in progress has made its undo step.
    bool isAmending_ = false;
};

} // namespace tickfsm::app
