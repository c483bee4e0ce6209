#pragma once

#include <QFrame>
#include <QPointer>

#include <functional>
#include <vector>

class QLineEdit;
class QTreeWidget;

namespace tickfsm::app {

/// A box over the window that finds one of many things by part of its name. It deletes itself.
class Finder : public QFrame {
public:
    struct Choice {
        QString name;
        /// Shown beside it, such as a shortcut.
        QString detail;
        std::function<void()> choose;
    };

    static void open(QWidget& window, const QString& prompt, std::vector<Choice> choices);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Finder(QWidget& window, const QString& prompt, std::vector<Choice> choices);

    void refill();
    void chooseCurrent();
    void dismiss();

    std::vector<Choice> choices_;
    std::vector<const Choice*> shown_;
    QLineEdit* field_;
    QTreeWidget* list_;
    QPointer<QWidget> focusBefore_;
};

} // namespace tickfsm::app
