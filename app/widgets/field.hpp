#pragma once

#include "core/base/diagnostic.hpp"

#include <QLineEdit>
#include <QPointer>

#include <functional>

class QLabel;

namespace tickfsm::app {

/// A line of text that edits the chart on Enter or when it is left. A mistake is shown beside it, and Escape gives up.
class Field : public QLineEdit {
    Q_OBJECT

public:
    using Apply = std::function<Result<void>(const std::string& text)>;

    Field(const QString& name, Apply apply, QWidget* parent = nullptr);

    ~Field() override;

    /// What the chart says. Text that is being typed stays, unless this has changed.
    void setValue(const QString& value);
    /// False if the text has a mistake.
    bool commit();
    void commitOrRevert();
    void revert();

    /// So that a command from the keyboard, such as Save, includes what has been typed so far.
    static bool commitFocused();

    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    /// By the keyboard.
    void finished();
    /// The focus has gone elsewhere.
    void left();

protected:
    bool focusNextPrevChild(bool next) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    /// Above the field, until the text changes or is left. An empty one takes it away.
    void showRemark(const QString& remark, bool isMistake);
    /// Whether a click there is part of the typing.
    [[nodiscard]] virtual bool covers(QPoint point) const { return rect().contains(point); }

private:
    Apply apply_;
    QString value_;
    QPointer<QLabel> remark_;
    bool isRefused_ = false;
};

} // namespace tickfsm::app
