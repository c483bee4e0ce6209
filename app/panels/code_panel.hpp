#pragma once

#include "app/debugger/session.hpp"

#include <QPlainTextEdit>

namespace tickfsm::app {

/// The header that Export would write, kept current while it is in view.
class CodePanel : public QPlainTextEdit {
public:
    explicit CodePanel(Session& session);

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void regenerate();
    void showText(const QString& text);

    const Session* session_;
    Job generating_;
};

} // namespace tickfsm::app
