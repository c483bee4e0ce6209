#include "app/widgets/field.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QWindow>

#include <algorithm>

namespace tickfsm::app {

Field::Field(const QString& name, Apply apply, QWidget* parent) : QLineEdit(parent), apply_(std::move(apply)) {
    setAccessibleName(name);
    setMaxLength(std::numeric_limits<int>::max());
    connect(this, &QLineEdit::textChanged, this, [this] {
        isRefused_ = false;
        delete remark_;
    });
}

Field::~Field() {
    delete remark_;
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
        isRefused_ = true;
        showRemark(oneLine(applied.error().message), true);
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
    if (event->type() != QEvent::MouseButtonPress || watched != window()->windowHandle() || isRefused_) {
        return false;
    }
    const QPoint point = mapFromGlobal(dynamic_cast<QMouseEvent&>(*event).globalPosition().toPoint());
    return !covers(point) && !commit();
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
    } else if (!isEnter(event->key())) {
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
    if (remark_ != nullptr) {
        remark_->hide(); // Qt may be going through the window's children, and would come to a deleted one.
    }
    QLineEdit::hideEvent(event);
}

void Field::showRemark(const QString& remark, bool isMistake) {
    delete remark_;
    if (remark.isEmpty() || !isVisible()) {
        return;
    }
    remark_ = new QLabel(capitalised(remark.left(400)), window());
    remark_->setObjectName(isMistake ? "mistake" : "remark");
    remark_->setAttribute(Qt::WA_TransparentForMouseEvents);
    remark_->setTextFormat(Qt::PlainText);
    remark_->setWordWrap(true);
    remark_->setFixedWidth(std::clamp(width(), 280, 520));
    remark_->adjustSize();
    const QPoint corner = mapTo(window(), QPoint(0, -4 - remark_->height()));
    remark_->move(std::min(corner.x(), window()->width() - remark_->width()), std::max(corner.y(), 0));
    remark_->show();
}

void Field::revert() {
    if (text() != value_) {
        setText(value_);
        setCursorPosition(0);
    }
    setModified(false);
    delete remark_;
}

} // namespace tickfsm::app
