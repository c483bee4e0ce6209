#pragma once

#include "app/canvas/canvas.hpp"
#include "app/shell/main_window.hpp"
#include "app/widgets/theme.hpp"
#include "tests/support/workspace.hpp"

#include <QDir>
#include <QMessageBox>
#include <QTest>

#include <deque>
#include <functional>

namespace tickfsm::test {

class ManualClock final : public app::Clock {
public:
    [[nodiscard]] double now() const override { return now_; }
    void requestFrame() override { wantsFrame_ = true; }

    [[nodiscard]] bool wantsFrame() const { return wantsFrame_; }
    /// In frames of 10 ms.
    void advance(int milliseconds);

private:
    double now_ = 0;
    bool wantsFrame_ = false;
};

/// Handles events until it holds. It is for what another thread or process brings about, so its limit is generous.
inline bool eventually(const std::function<bool()>& holds) {
    return QTest::qWaitFor(holds, 120'000);
}

/// A chart in which a tick leads from A to B.
std::string twoStates();

/// The real window, used as a person would: with the mouse and the keyboard. It throws if what it looks for is missing.
/// Points are in the canvas, unless they come with a widget.
class Driver {
public:
    /// As at a first start.
    Driver();
    /// With this chart saved as `chart.scxml` and open.
    explicit Driver(std::string_view chart);
    ~Driver() { QDir::setCurrent(QDir::tempPath()); }
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;

    Workspace folder;
    ManualClock clock;

    [[nodiscard]] app::MainWindow& window() const { return *window_; }
    [[nodiscard]] app::Session& session() const { return window_->session(); }
    [[nodiscard]] const app::Camera& camera() const { return window_->canvas().scene().camera(); }
    [[nodiscard]] const app::Diagram& diagram() const;
    [[nodiscard]] const model::Structure& structure() const { return session().document.structure(); }
    [[nodiscard]] QString path(std::string_view name) const;
    /// The chart as it would be saved.
    [[nodiscard]] QString chart() const;
    [[nodiscard]] QString activeState() const;

    // Where things are.
    [[nodiscard]] QRect state(std::string_view name) const;
    [[nodiscard]] QPoint name(std::string_view state) const;
    [[nodiscard]] QPoint rim(std::string_view name) const;
    [[nodiscard]] const app::Edge& edge(std::string_view from, std::string_view to) const;
    [[nodiscard]] QPoint along(const app::Edge& edge, double t) const;
    [[nodiscard]] QPoint gate(std::string_view from, std::string_view to) const;
    /// In the delegate table's viewport.
    [[nodiscard]] QRect cell(int row, int column) const;
    /// The visible widget with this accessible name or button text.
    [[nodiscard]] QWidget& widget(const QString& name) const;

    // The mouse.
    void click(QPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {}) const;
    void click(const QString& widgetName) const;
    void clickCell(int row, int column, const QString& table = "Delegate table") const;
    void clickRow(const QString& list, int row) const;
    void doubleClick(QPoint point) const;
    void drag(
        QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
        const std::function<void()>& beforeDrop = [] {}) const;
    void scroll(QPoint point, int notches) const;
    /// Through the open menu and its submenus, or else from the menu bar.
    void choose(const QStringList& items) const;
    void goTo(const QString& panel) const { choose({"View", "Go to", panel}); }

    // The keyboard.
    void press(const QKeySequence& keys) const;
    void type(const QString& text) const;
    /// Replaces the text that has the focus, and presses Enter.
    void enter(const QString& text) const;
    void fill(const QString& field, const QString& text) const;
    void fillCell(const QString& table, int row, int column, const QString& text) const;
    void rename(std::string_view state, const QString& to) const;

    // What to do with the next dialogs that block, in order.
    void willAnswer(QMessageBox::StandardButton button);
    void willChooseFile(const QString& path);
    [[nodiscard]] bool sawEveryDialog() const { return replies_.empty(); }
    [[nodiscard]] const QString& lastMessage() const { return lastMessage_; }

    // What is shown.
    /// Of a table or a list, each as its cells between spaces.
    [[nodiscard]] QStringList rows(const QString& view) const;
    [[nodiscard]] QStringList decisions() const { return rows("Decisions"); }
    [[nodiscard]] QString textIn(const QString& field) const;
    [[nodiscard]] QString label(const QString& name) const;
    /// Whether any visible label has this in its text.
    [[nodiscard]] bool says(const QString& text) const;
    /// How many pixels have this colour: of the canvas in a square around `point`, or of an area of a widget.
    [[nodiscard]] int pixels(const QColor& colour, QPoint point, int radius) const;
    [[nodiscard]] static int pixels(QWidget& widget, const QColor& colour, QRect area);

private:
    void clickIn(const QWidget& widget, QPoint point, Qt::MouseButton button = Qt::LeftButton,
                 Qt::KeyboardModifiers modifiers = {}) const;
    void settle() const;
    void replyToDialog();

    std::unique_ptr<app::MainWindow> window_;
    std::deque<std::function<void(QWidget&)>> replies_;
    QTimer dialogWatcher_;
    QString lastMessage_;
};

} // namespace tickfsm::test
