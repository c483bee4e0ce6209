#include "tests/app/driver.hpp"

#include "app/document/qt_text.hpp"
#include "core/sim/wording.hpp"
#include "tests/support/charts.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QScrollArea>
#include <QSettings>
#include <QTableView>
#include <QWheelEvent>

#include <stdexcept>

namespace tickfsm::test {
namespace {

[[noreturn]] void missing(const QString& what) {
    throw std::runtime_error("the window has no " + what.toStdString());
}

QString withoutMnemonic(QString text) {
    return text.remove('&');
}

QAction* actionNamed(const QWidget& menu, const QString& text) {
    for (QAction* action : menu.actions()) {
        if (withoutMnemonic(action->text()).remove("…").endsWith(QString(text).remove("…")) && action->isEnabled()) {
            return action;
        }
    }
    missing("menu item " + text);
}

QPoint inWindow(const QWidget& widget, QPoint point) {
    return widget.mapTo(widget.window(), point);
}

QWindow* keyboardWindow(const QWidget& window) {
    const QWidget* modal = QApplication::activeModalWidget();
    return (modal != nullptr ? modal : &window)->windowHandle();
}

} // namespace

std::string twoStates() {
    return scxml("  <state id='A'><transition event='updateFSM' target='B'/></state>\n  <state id='B'/>");
}

void ManualClock::advance(int milliseconds) {
    for (; milliseconds > 0; milliseconds -= 10) {
        now_ += std::min(milliseconds, 10);
        if (std::exchange(wantsFrame_, false)) {
            emit frame();
        }
    }
}

Driver::Driver() {
    QCoreApplication::setOrganizationName("TickFSM");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("settings"));
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path("settings"));
    qputenv("XDG_DATA_HOME", qEnvironmentVariable("KEPT_DATA", path("data")).toUtf8());
    QDir::setCurrent(path(""));
    app::applySavedTheme();
    window_ = std::make_unique<app::MainWindow>(clock);
    window_->resize(1366, 736);
    window_->openAtStart();
    window_->show();
    settle();
    QObject::connect(&dialogWatcher_, &QTimer::timeout, [this] { replyToDialog(); });
    dialogWatcher_.start(1);
}

Driver::Driver(std::string_view chart) : Driver() {
    folder.write("chart.scxml", chart);
    window_->tabs().open(path("chart.scxml"));
    settle();
}

QString Driver::path(std::string_view name) const {
    return QString::fromStdU16String((folder / name).u16string());
}

QString Driver::chart() const {
    return app::fromUtf8(session().document.chart().bytes().value());
}

QString Driver::activeState() const {
    return app::fromUtf8(sim::describeStates(*session().run.program(), session().run.snapshot().leaves));
}

QRect Driver::state(std::string_view name) const {
    for (const app::Node& node : diagram().nodes) {
        if (node.caption.name == name) {
            return camera().toView(node.rect).toRect();
        }
    }
    missing("state " + app::fromUtf8(name));
}

const app::Diagram& Driver::diagram() const {
    return window_->canvas().scene().diagram();
}

QPoint Driver::name(std::string_view state) const {
    return {this->state(state).center().x(), this->state(state).top() + qRound(20 * camera().zoom())};
}

QPoint Driver::rim(std::string_view name) const {
    return {state(name).right(), state(name).center().y()};
}

const app::Edge& Driver::edge(std::string_view from, std::string_view to) const {
    const std::vector<app::Node>& nodes = diagram().nodes;
    for (const app::Edge& each : diagram().edges) {
        if (nodes[each.from].caption.name == from && nodes[each.to].caption.name == to) {
            return each;
        }
    }
    missing("edge from " + app::fromUtf8(from) + " to " + app::fromUtf8(to));
}

QPoint Driver::along(const app::Edge& edge, double t) const {
    return camera().toView(edge.curve.at(t)).toPoint();
}

QPoint Driver::gate(std::string_view from, std::string_view to) const {
    return along(edge(from, to), edge(from, to).gateAt);
}

QRect Driver::cell(int row, int column) const {
    const auto& table = dynamic_cast<QTableView&>(widget("Delegate table"));
    return table.visualRect(table.model()->index(row, column));
}

QWidget& Driver::widget(const QString& name) const {
    for (QWidget* each : window_->findChildren<QWidget*>()) {
        const auto* button = qobject_cast<QAbstractButton*>(each);
        if (each->isVisible() &&
            (each->accessibleName() == name || (button != nullptr && withoutMnemonic(button->text()) == name))) {
            return *each;
        }
    }
    missing(name);
}

void Driver::click(QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) const {
    clickIn(window_->canvas(), point, button, modifiers);
}

void Driver::click(const QString& widgetName) const {
    settle();
    QWidget& target = widget(widgetName);
    for (QScrollArea* area : window_->findChildren<QScrollArea*>()) {
        if (area->isAncestorOf(&target)) {
            area->ensureWidgetVisible(&target);
        }
    }
    clickIn(target, {std::min(target.width() / 2, 12), target.height() / 2});
}

void Driver::clickCell(int row, int column, const QString& table) const {
    auto& view = dynamic_cast<QTableView&>(widget(table));
    view.scrollTo(view.model()->index(row, column));
    const QPoint centre = view.visualRect(view.model()->index(row, column)).center();
    for (QScrollArea* area : window_->findChildren<QScrollArea*>()) {
        if (area->isAncestorOf(&view)) {
            const QPoint inContent = view.viewport()->mapTo(area->widget(), centre);
            area->ensureVisible(inContent.x(), inContent.y(), 0, 20);
        }
    }
    clickIn(*view.viewport(), centre);
}

void Driver::fillCell(const QString& table, int row, int column, const QString& text) const {
    clickCell(row, column, table);
    press(Qt::Key_F2);
    enter(text);
}

void Driver::clickRow(const QString& list, int row) const {
    const auto& view = dynamic_cast<QListWidget&>(widget(list));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualItemRect(view.item(row)).center());
}

void Driver::rename(std::string_view state, const QString& to) const {
    doubleClick(name(state));
    enter(to);
}

void Driver::doubleClick(QPoint point) const {
    QTest::mouseDClick(window_->windowHandle(), Qt::LeftButton, {}, inWindow(window_->canvas(), point));
    settle();
}

void Driver::drag(QPoint from, QPoint to, Qt::MouseButton button, const std::function<void()>& beforeDrop) const {
    QWindow* handle = window_->windowHandle();
    const auto at = [this](QPoint point) { return inWindow(window_->canvas(), point); };
    QTest::mouseMove(handle, at(from));
    QTest::mousePress(handle, button, {}, at(from));
    for (int step = 1; step <= 4; ++step) {
        QTest::mouseMove(handle, at(from + (to - from) * step / 4));
        QCoreApplication::processEvents();
    }
    beforeDrop();
    QTest::mouseRelease(handle, button, {}, at(to));
    settle();
}

void Driver::scroll(QPoint point, int notches) const {
    QWheelEvent event(point, window_->canvas().mapToGlobal(point), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(&window_->canvas(), &event);
}

void Driver::choose(const QStringList& items) const {
    for (const QString& item : items) {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        if (menu == nullptr) {
            clickIn(*window_->menuBar(),
                    window_->menuBar()->actionGeometry(actionNamed(*window_->menuBar(), item)).center());
        } else {
            QAction* action = actionNamed(*menu, item);
            menu->setActiveAction(action); // This opens a submenu at once, where the mouse would have to wait.
            if (action->menu() == nullptr) {
                QTest::keyClick(menu, Qt::Key_Return);
            }
        }
    }
    settle();
}

void Driver::press(const QKeySequence& keys) const {
    if (QApplication::activeWindow() == nullptr) {
        settle();
    }
    QTest::keySequence(keyboardWindow(*window_), keys);
    settle();
}

void Driver::type(const QString& text) const {
    for (const QChar character : text) {
        QTest::keyClick(keyboardWindow(*window_), character.toLatin1());
    }
}

void Driver::enter(const QString& text) const {
    press(QKeySequence::SelectAll);
    text.isEmpty() ? press(Qt::Key_Delete) : type(text);
    press(Qt::Key_Return);
}

void Driver::fill(const QString& field, const QString& text) const {
    click(field);
    enter(text);
}

void Driver::willAnswer(QMessageBox::StandardButton button) {
    replies_.emplace_back([this, button](QWidget& dialog) {
        const auto& box = dynamic_cast<QMessageBox&>(dialog);
        lastMessage_ = box.text();
        QTest::mouseClick(box.button(button), Qt::LeftButton);
    });
}

void Driver::willChooseFile(const QString& path) {
    replies_.emplace_back([path](QWidget& dialog) {
        auto* name = dynamic_cast<QFileDialog&>(dialog).findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

QStringList Driver::rows(const QString& view) const {
    const QAbstractItemModel& model = *dynamic_cast<QAbstractItemView&>(widget(view)).model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        while (model.hasIndex(row, static_cast<int>(cells.size()))) {
            cells << model.index(row, static_cast<int>(cells.size())).data().toString();
        }
        rows << cells.join(' ').simplified();
    }
    return rows;
}

QString Driver::textIn(const QString& field) const {
    return dynamic_cast<QLineEdit&>(widget(field)).text();
}

QString Driver::label(const QString& name) const {
    return dynamic_cast<QLabel&>(widget(name)).text();
}

bool Driver::says(const QString& text) const {
    return std::ranges::any_of(window_->findChildren<QLabel*>(),
                               [&](const QLabel* each) { return each->isVisible() && each->text().contains(text); });
}

int Driver::pixels(const QColor& colour, QPoint point, int radius) const {
    return pixels(window_->canvas(), colour, QRect(point, point).adjusted(-radius, -radius, radius, radius));
}

int Driver::pixels(QWidget& widget, const QColor& colour, QRect area) {
    const QImage image = widget.grab(area & widget.rect()).toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb pixel = image.pixel(x, y);
            const int distance = std::abs(qRed(pixel) - colour.red()) + std::abs(qGreen(pixel) - colour.green()) +
                                 std::abs(qBlue(pixel) - colour.blue());
            count += distance <= 12 ? 1 : 0;
        }
    }
    return count;
}

void Driver::clickIn(const QWidget& widget, QPoint point, Qt::MouseButton button,
                     Qt::KeyboardModifiers modifiers) const {
    QWindow* handle = widget.window()->windowHandle();
    const QPoint position = inWindow(widget, point);
    QTest::mouseMove(handle, position);
    QTest::mouseClick(handle, button, modifiers, position);
    settle();
}

/// Does what a window manager would: once no menu is open, the keyboard goes back to the window or its dialog.
void Driver::settle() const {
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (QWindow* handle = keyboardWindow(*window_);
        QApplication::activePopupWidget() == nullptr && window_->isVisible()) {
        handle->requestActivate();
    }
    QCoreApplication::processEvents();
    QCoreApplication::processEvents();
}

void Driver::replyToDialog() {
    QWidget* dialog = QApplication::activeModalWidget();
    if (qobject_cast<QMessageBox*>(dialog) == nullptr && qobject_cast<QFileDialog*>(dialog) == nullptr) {
        return;
    }
    if (replies_.empty()) {
        QTest::qFail("a dialog came up that the test did not expect", __FILE__, __LINE__);
        dialog->close();
        return;
    }
    const std::function<void(QWidget&)> reply = std::move(replies_.front());
    replies_.pop_front();
    reply(*dialog);
}

} // namespace tickfsm::test
