#include "app/widgets/controls.hpp"

#include "app/widgets/theme.hpp"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace tickfsm::app {

namespace {

constexpr QSize switchTrack{32, 18};
constexpr int switchGap = 8;

/// Not `QPushButton::setMenu`, with which Qt 6.4 drops the style sheet's padding.
class MenuButton : public QPushButton {
public:
    explicit MenuButton(const std::function<void(QMenu&)>& fill) {
        connect(this, &QPushButton::clicked, this, [this, fill] {
            QMenu* menu = transientMenu(this);
            fill(*menu);
            menu->popup(mapToGlobal(rect().bottomLeft()));
        });
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPushButton::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().line, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.translate(width() - 12, height() / 2.0);
        painter.drawPolyline(QPolygonF{{{-3, -1.5}, {0, 1.5}, {3, -1.5}}});
    }
};

QPushButton* setUp(QPushButton* button, const QString& text, const char* role) {
    button->setText(text);
    button->setAutoDefault(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setProperty("role", role);
    return button;
}

} // namespace

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setMinimumWidth(1);
    return label;
}

QLabel* wrappingLabel(const QString& text, const char* role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    return label;
}

QLabel* bannerLabel() {
    QLabel* label = wrappingLabel({});
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

QPushButton* plainButton(const QString& text, const char* role) {
    return setUp(new QPushButton, text, role);
}

QPushButton* signButton(const QString& sign, const QString& name, const std::function<void()>& press) {
    QPushButton* button = plainButton(sign, "flat");
    button->setAccessibleName(name);
    button->setToolTip(name);
    QObject::connect(button, &QPushButton::clicked, button, press);
    return button;
}

QPushButton* menuButton(const QString& name, const std::function<void(QMenu&)>& fill) {
    QPushButton* button = setUp(new MenuButton(fill), name, "choice");
    button->setAccessibleName(name);
    button->setMinimumWidth(1);
    return button;
}

void fillOnOpening(QMenu& menu, const std::function<void(QMenu&)>& fill) {
    menu.setProperty("fillsOnOpening", true);
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&menu, fill] {
        menu.clear();
        qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        fill(menu);
    });
}

void fillShortOnOpening(QMenu& menu, const std::function<void(QMenu&)>& fill) {
    menu.setProperty("isShort", true);
    fillOnOpening(menu, fill);
}

QMenu* transientMenu(QWidget* parent) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

QSize Switch::sizeHint() const {
    return {switchTrack.width() + (2 * switchGap) + fontMetrics().horizontalAdvance(text()), 30};
}

/// Space is the tick.
void Switch::keyPressEvent(QKeyEvent* event) {
    isEnter(event->key()) ? click() : QCheckBox::keyPressEvent(event);
}

void Switch::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF track(QPointF(0, (height() - switchTrack.height()) / 2.0), switchTrack);
    const double radius = track.height() / 2;
    painter.setOpacity(isEnabled() ? 1 : 0.5);
    painter.setPen(hasFocus() ? QPen(theme().text) : Qt::NoPen);
    painter.setBrush(isChecked() ? theme().accent : mix(theme().border, theme().line, 0.35));
    painter.drawRoundedRect(track, radius, radius);
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPointF(isChecked() ? track.right() - radius : radius, track.center().y()), radius - 2,
                        radius - 2);
    painter.setPen(theme().text);
    painter.drawText(rect().adjusted(switchTrack.width() + switchGap, 0, 0, 0), Qt::AlignVCenter, text());
}

} // namespace tickfsm::app
