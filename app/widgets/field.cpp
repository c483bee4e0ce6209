#include "app/widgets/field.hpp"

#include "app/document/qt_text.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QWindow>

#include <algorithm>

namespace tickfsm::app {

Field::Field(const QString& name, Apply apply, QWidget* parent) : QLineEdit(parent), apply_(std::move(apply)) {
    setAccessibleName(name);
    setMaxLength(std::numeric_limits<int>::max());
    connect(this, &QLineEdit::textChanged, this, [this] { delete mistake_; });
}

void Field::setValue(const QString& value) {
    if (value != value_ || !isModified()) {
        value_ = value;
        revert();
    }
}

bool Field::commit() {
    if (!isModified()) {
        return true;
    }
    setModified(false); // Applying it shows the new value here.
    const Result<void> applied = text() == value_ ? Result<void>{} : apply_(text().toStdString());
    if (applied) {
        revert();
    } else {
        setModified(true);
        showMistake(oneLine(applied.error().message));
    }
    return applied.has_value();
}

void Field::commitOrRevert() {
    if (!commit()) {
        revert();
    }
}

bool Field::commitFocused() {
    auto* field = qobject_cast<Field*>(QApplication::focusWidget());
    return field == nullptr || field->commit();
}

/// Until something is typed, Undo, Redo and Space are the window's.
bool Field::event(QEvent* event) {
    if (const auto* key = dynamic_cast<QKeyEvent*>(event); event->type() == QEvent::ShortcutOverride && !isModified()) {
        const bool replacesAllWithSpace = key->key() == Qt::Key_Space && selectedText() == text();
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) || replacesAllWithSpace) {
            emit finished();
            return false;
        }
    }
    return QLineEdit::event(event);
}

/// The first click elsewhere shows a mistake, and only the second gives the text up.
bool Field::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress || watched != window()->windowHandle() || !mistake_.isNull()) {
        return false;
    }
    const QPoint point = mapFromGlobal(dynamic_cast<QMouseEvent&>(*event).globalPosition().toPoint());
    return !rect().contains(point) && !commit();
}

bool Field::focusNextPrevChild(bool next) {
    return !commit() || QLineEdit::focusNextPrevChild(next);
}

void Field::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    qApp->installEventFilter(this);
}

void Field::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        revert();
        emit finished();
    } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QLineEdit::keyPressEvent(event);
    } else if (commit()) {
        emit finished();
    }
}

void Field::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    qApp->removeEventFilter(this);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason) {
        commitOrRevert();
        emit left();
    }
}

void Field::hideEvent(QHideEvent* event) {
    delete mistake_;
    QLineEdit::hideEvent(event);
}

void Field::showMistake(const QString& message) {
    delete mistake_;
    mistake_ = new QLabel(message.left(1).toUpper() + message.mid(1), window());
    mistake_->setObjectName("mistake");
    mistake_->setTextFormat(Qt::PlainText);
    mistake_->setWordWrap(true);
    mistake_->setFixedWidth(std::max(width(), 260));
    mistake_->adjustSize();
    const QPoint under = mapTo(window(), QPoint(0, height() + 4));
    const bool fitsUnder = under.y() + mistake_->height() <= window()->height();
    mistake_->move(std::min(under.x(), window()->width() - mistake_->width()),
                   fitsUnder ? under.y() : under.y() - height() - mistake_->height() - 8);
    mistake_->show();
}

void Field::revert() {
    if (text() != value_) {
        setText(value_);
        setCursorPosition(0);
    }
    setModified(false);
}

} // namespace tickfsm::app
