#include "app/panels/weight_sliders.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "core/base/numbers.hpp"

#include <QSlider>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

constexpr std::size_t mostSliders = 24;
constexpr int nameWidth = 114;
constexpr xml::NameView weightName = model::fsmName("weight");
constexpr std::array weights{0.0, 0.1, 0.2, 0.3,  0.5,  0.7,  1.0,  1.5,  2.0,  3.0,
                             4.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0, 70.0, 100.0};

std::optional<double> weightOf(const model::Transition& transition) {
    return parseNumber<double>(trimmed(transition.element->value(weightName)));
}

} // namespace

WeightSliders::WeightSliders(Document& document) : document_(&document) {
    auto* layout = new QVBoxLayout(this);
    layout->setAlignment(Qt::AlignTop);
    layout->setSpacing(2);
    connect(document_, &Document::changed, this, &WeightSliders::refresh);
    connect(document_, &Document::selectionChanged, this, &WeightSliders::refresh);
    refresh();
}

std::vector<Key> WeightSliders::wanted() const {
    const std::vector<model::Transition>& transitions = document_->structure().transitions();
    const TransitionId selected = document_->selectedTransition();
    const StateId state = selected != none ? transitions[selected].source : document_->selectedState();
    const auto collect = [&](bool ofStateAlone) {
        std::vector<Key> keys;
        for (auto each = transitions.begin(); each != transitions.end() && keys.size() < mostSliders; ++each) {
            if ((!ofStateAlone || each->source == state) && each->element->find(weightName) != nullptr) {
                keys.push_back(each->element->key);
            }
        }
        return keys;
    };
    const std::vector<Key> own = state != none ? collect(true) : std::vector<Key>{};
    return own.empty() ? collect(false) : own;
}

void WeightSliders::refresh() {
    if (const std::vector<Key> keys = wanted(); !std::ranges::equal(keys, rows_, {}, {}, &Row::transition)) {
        for (const Row& row : std::exchange(rows_, {})) {
            row.name->parentWidget()->hide();
            row.name->parentWidget()->deleteLater(); // Its field may be in the middle of making this edit.
        }
        std::ranges::for_each(keys, [this](Key key) { addRow(key); });
    }
    const model::Structure& structure = document_->structure();
    for (const auto& [key, name, slider, value] : rows_) {
        const model::Transition& transition = structure.transitions()[structure.transitionOf(key)];
        const QString source =
            transition.source != none ? oneLine(structure.nameOf(transition.source)) : tr("any state");
        const QString text = transition.target != none ? source + " → " + oneLine(structure.nameOf(transition.target))
                                                       : tr("%1 stays").arg(source);
        name->setText(name->fontMetrics().elidedText(text, Qt::ElideMiddle, nameWidth));
        name->setToolTip(toolTipText(text));
        slider->setAccessibleName(tr("Weight of %1").arg(text));
        value->setAccessibleName(tr("Typed weight of %1").arg(text));
        value->bind(property::attribute(tr("weight"), Property::Text::Expression, key, weightName));
        const std::optional<double> weight = weightOf(transition);
        const QSignalBlocker quiet(slider);
        slider->setVisible(weight.has_value());
        value->setMaximumWidth(weight ? 44 : QWIDGETSIZE_MAX); // An expression takes the slider's room.
        slider->setValue(static_cast<int>(std::ranges::lower_bound(weights, weight.value_or(0)) - weights.begin()));
    }
}

void WeightSliders::addRow(Key transition) {
    const auto [key, name, slider, value] = rows_.emplace_back(
        Row{transition, plainLabel({}, "legend"), new QSlider(Qt::Horizontal), new ChartField(*document_, {})});
    name->ensurePolished();
    name->setFixedWidth(nameWidth);
    slider->setRange(0, static_cast<int>(weights.size()) - 1);
    slider->setPageStep(1);
    slider->setFocusPolicy(Qt::StrongFocus);
    slider->setMinimumWidth(66);
    value->setProperty("role", "small");
    value->setMinimumWidth(44);
    connect(value, &Field::finished, value, &QWidget::clearFocus);
    layout()->addWidget(sideBySide({name, slider, value}));
    connect(slider, &QSlider::sliderPressed, this, [this] { isAmending_ = false; });
    connect(slider, &QSlider::valueChanged, this,
            [this, transition, moved = slider] { setWeight(transition, *moved); });
}

void WeightSliders::setWeight(Key transition, const QSlider& slider) {
    const std::string weight = QString::number(weights.at(static_cast<std::size_t>(slider.value()))).toStdString();
    const Document::Edit edit = [&](const model::Structure& now) {
        return model::setAttribute(now.chart(), transition, weightName, weight);
    };
    const model::Chart before = document_->chart();
    const bool amends = isAmending_ && slider.isSliderDown();
    if (!(amends ? document_->amend(edit) : document_->edit(tr("Change weight"), edit))) {
        refresh(); // The slider goes back.
    }
    isAmending_ = isAmending_ || document_->chart() != before;
}

} // namespace tickfsm::app
