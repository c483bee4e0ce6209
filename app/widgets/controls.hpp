// Plain widgets, set up the way the window wants them. resources/style/window.qss knows them by their `role`.
#pragma once

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>

#include <functional>

class QMenu;

namespace tickfsm::app {

/// Its text is never taken for rich text, and never makes a panel wider.
QLabel* plainLabel(const QString& text, const char* role = "");

QLabel* wrappingLabel(const QString& text, const char* role = "");
/// One that takes whatever room a banner's buttons leave.
QLabel* bannerLabel();

/// On the main keyboard or the keypad.
constexpr bool isEnter(int key) {
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

/// Enter presses it, since Space is the tick.
QPushButton* plainButton(const QString& text, const char* role = "");

/// A small flat button whose `sign` stands for its name.
QPushButton* signButton(const QString& sign, const QString& name, const std::function<void()>& press);

/// `fill` is called each time that the menu opens.
QPushButton* menuButton(const QString& name, const std::function<void(QMenu&)>& fill);
void fillOnOpening(QMenu& menu, const std::function<void(QMenu&)>& fill);
/// The same, for a menu with so few items that the palette lists them.
void fillShortOnOpening(QMenu& menu, const std::function<void(QMenu&)>& fill);

/// A menu that deletes itself when it closes.
QMenu* transientMenu(QWidget* parent);

/// A check box drawn as a switch.
class Switch : public QCheckBox {
public:
    explicit Switch(const QString& text = {}) : QCheckBox(text) { setFocusPolicy(Qt::TabFocus); }

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    [[nodiscard]] bool hitButton(const QPoint& position) const override { return rect().contains(position); }
};

} // namespace tickfsm::app
