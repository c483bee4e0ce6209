// Message boxes whose text is never taken for rich text.
#pragma once

#include <QMessageBox>

namespace tickfsm::app {

inline int ask(QWidget* parent, const QString& question, const QString& detail, QMessageBox::StandardButtons buttons,
               QMessageBox::StandardButton safest) {
    QMessageBox box(QMessageBox::Warning, "TickFSM", detail.isEmpty() ? question : question + "\n\n" + detail, buttons,
                    parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(safest);
    return box.exec();
}

inline void complain(QWidget* parent, const QString& what, const QString& why) {
    ask(parent, what, why, QMessageBox::Ok, QMessageBox::Ok);
}

} // namespace tickfsm::app
