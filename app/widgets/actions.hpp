#pragma once

#include <QAction>

namespace tickfsm::app {

/// An action whose tool tip has its first shortcut.
inline QAction* makeAction(QObject* owner, const QString& text, const QList<QKeySequence>& keys, const auto& trigger,
                           const QString& tip = {}) {
    auto* action = new QAction(text, owner);
    action->setShortcuts(keys);
    const QString key = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip((tip.isEmpty() ? action->iconText() : tip) + (key.isEmpty() ? key : " (" + key + ')'));
    QObject::connect(action, &QAction::triggered, owner, trigger);
    return action;
}

} // namespace tickfsm::app
