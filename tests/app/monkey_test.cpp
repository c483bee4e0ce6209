// 10,000 random gestures, in 40 sittings on charts of every kind. TICKFSM_MONKEY_SEED starts at another sitting.
#include "core/base/text.hpp"
#include "tests/app/driver.hpp"
#include "tests/support/charts.hpp"
#include "tests/support/random_statechart.hpp"

#include <fmt/core.h>

#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableView>

namespace tickfsm::test {
namespace {

constexpr std::uint32_t sittings = 40;
constexpr int gesturesPerSitting = 250;

class Monkey {
public:
    Monkey(Driver& user, Dice& dice) : user_(&user), dice_(&dice) {}

    void gesture() {
        const QPoint point = somewhere();
        switch (dice_->below(14)) {
        case 0: user_->click(point, Qt::LeftButton, dice_->oneIn(2) ? Qt::ShiftModifier : Qt::NoModifier); break;
        case 1: user_->click(point); break;
        case 2:
        case 3: user_->click(point, Qt::RightButton); break;
        case 4:
        case 5: user_->drag(point, somewhere()); break;
        case 6: user_->drag(point, somewhere(), Qt::LeftButton, [this] { pressKey(); }); break;
        case 7: user_->doubleClick(point); break;
        case 8: user_->scroll(point, dice_->oneIn(2) ? 1 : -1); break;
        case 9:
        case 10: usePanel(); break;
        default: pressKey();
        }
        chooseFromMenus();
        if (qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr) {
            user_->press(QKeySequence::SelectAll);
            user_->type(dice_->pick(std::array{"x", "S1", "go / f(y)", "<b>&", "e [n <", "n = 1", "after 1s",
                                               "/ raise e", "int", "n > 2"}));
            user_->press(dice_->oneIn(8) ? Qt::Key_Escape : Qt::Key_Return);
            user_->press(Qt::CTRL | Qt::Key_1);
        }
        user_->clock.advance(10 * static_cast<int>(dice_->below(12)));
    }

private:
    QPoint somewhere() {
        const app::Diagram& diagram = user_->diagram();
        QPointF point(dice_->below(700), 0);
        point.setY(dice_->below(400));
        if (!diagram.edges.empty() && dice_->oneIn(3)) {
            const app::Edge& edge = diagram.edges[dice_->below(diagram.edges.size())];
            point = user_->camera().toView(dice_->pick(std::array{
                edge.curve.at(0), edge.curve.at(0.3), edge.curve.at(0.98), edge.gatePoint, edge.label.center()}));
        } else if (!diagram.nodes.empty() && !dice_->oneIn(4)) {
            const app::Node& node = diagram.nodes[dice_->below(diagram.nodes.size())];
            const QPointF name = node.nameRect().center();
            point = user_->camera().toView(dice_->pick(std::array{name, name, QPointF(node.rect.right(), name.y()),
                                                                  QPointF(node.rect.right() - 22, name.y()),
                                                                  node.rect.bottomRight(), node.lineRect(0).center()}));
        }
        return app::nearestIn(user_->window().canvas().rect().adjusted(2, 2, -2, -2), point).toPoint();
    }

    void pressKey() {
        static const QList<QKeySequence> keys =
            QKeySequence::listFromString("Space; Space; Shift+Space; P; M; A; R; G; I; N; Shift+N; H; T; E; F; F; F2; "
                                         "Del; Esc; ]; [; }; Left; Down; Ctrl+Right; Ctrl+Up; Alt+Up; "
                                         "Alt+Down; Ctrl+Z; Ctrl+Z; Ctrl+Z; Ctrl+Y; Ctrl+C; Ctrl+X; Ctrl+V; Ctrl+D; "
                                         "Ctrl+G; Ctrl+T; Ctrl+R; Ctrl+6; Ctrl+7; Ctrl+8; Ctrl+9; "
                                         "B; F6; F7; F8; Ctrl+Space; Ctrl+Shift+T; Ctrl+Shift+W");
        user_->press(keys[dice_->below(static_cast<std::size_t>(keys.size()))]);
    }

    /// Clicks a cell, a field or a button of a panel.
    void usePanel() {
        std::vector<QWidget*> controls;
        for (const QDockWidget* dock : user_->window().findChildren<QDockWidget*>()) {
            std::ranges::copy_if(dock->findChildren<QWidget*>(), std::back_inserter(controls), [](const QWidget* each) {
                return each->isVisible() &&
                       (each->inherits("QTableView") || each->inherits("QLineEdit") || each->inherits("QPushButton"));
            });
        }
        QWidget* control = dice_->pick(controls);
        const auto* table = qobject_cast<QTableView*>(control);
        if (table == nullptr) {
            QTest::mouseClick(control, Qt::LeftButton);
        } else if (const QAbstractItemModel* model = table->model(); model->rowCount() > 0) {
            const auto row = static_cast<int>(dice_->below(static_cast<std::size_t>(model->rowCount())));
            user_->clickCell(row, static_cast<int>(dice_->below(static_cast<std::size_t>(model->columnCount()))),
                             table->accessibleName());
            chooseFromMenus();
            user_->press(dice_->pick(std::array{Qt::Key_F2, Qt::Key_F2, Qt::Key_Delete, Qt::Key_Down}));
        }
    }

    void chooseFromMenus() {
        while (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            QList<QAction*> actions = menu->actions();
            actions.removeIf([](const QAction* action) {
                // These open a dialog, or go by the processor's speed.
                static const QRegularExpression unfit("Another|condition…|Run until");
                return action->isSeparator() || !action->isEnabled() || action->text().contains(unfit);
            });
            if (actions.empty()) {
                menu->close();
                continue;
            }
            QAction* action = actions[dice_->below(static_cast<std::size_t>(actions.size()))];
            menu->setActiveAction(action);
            if (action->menu() == nullptr) {
                QTest::keyClick(menu, Qt::Key_Return);
            }
        }
    }

    Driver* user_;
    Dice* dice_;
};

/// What a diagram that follows edits must have in common with one that is made anew.
std::string describe(const app::Diagram& diagram) {
    std::string text;
    for (const app::Node& node : diagram.nodes) {
        text += fmt::format("{} at {:.0f} {:.0f} in {} {} {} {} {}\n", node.caption.name,
                            std::round(node.origin.x() + 0.003), std::round(node.origin.y() + 0.003), node.parent,
                            node.hiddenIn, node.isInitial, node.hasProblem, node.colour.rgba());
    }
    for (const app::Edge& edge : diagram.edges) {
        text += fmt::format("{} to {} by {}: {} {} {} {} {}\n", edge.from, edge.to, edge.detour, edge.caption.trigger,
                            join(edge.caption.lines, "|"), static_cast<int>(edge.gate), edge.hasProblem,
                            edge.route.bends.size());
    }
    return text;
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    static void nothingCrashesOrIsLost() {
        const auto first = static_cast<std::uint32_t>(qEnvironmentVariableIntValue("TICKFSM_MONKEY_SEED"));
        int edits = 0;
        for (std::uint32_t seed = first; seed < first + sittings; ++seed) {
            Dice dice(seed);
            const std::string small = seed % 2 == 0 ? randomChart(dice) : randomStatechart(dice);
            const std::string file = seed % 10 == 9 ? largeChart(seed % 20 == 9 ? 60 : 260) : small;
            Driver user(file);
            Monkey monkey(user, dice);
            for (int gesture = 1; gesture <= gesturesPerSitting; ++gesture) {
                // Work on other threads ends between gestures, so that a seed always takes the same course.
                user.window().canvas().scene().layoutJob().wait();
                user.session().document.finishCompiling();
                user.session().transport.setPlaying(seed % 4 < 2 || user.session().transport.isPlaying());
                const model::Chart before = user.session().document.chart();
                monkey.gesture();
                edits += user.session().document.chart() != before ? 1 : 0;
                if (gesture % 25 == 0) {
                    QVERIFY2(user.session().file.saveAs(user.path("chart.scxml")), qPrintable(QString::number(seed)));
                    QCOMPARE(meaningOf(chartOf(user.folder.read("chart.scxml")).root()),
                             meaningOf(user.session().document.chart().root()));
                }
                if (gesture % 5 == 0 && std::ranges::all_of(user.diagram().nodes, &app::Node::isInFile)) {
                    user.session().document.finishCompiling();
                    const app::Diagram anew =
                        app::buildDiagram(std::make_shared<model::Structure>(user.structure().chart()),
                                          app::compilerMarksOf(user.session().document), {});
                    QVERIFY2(describe(user.diagram()) == describe(anew), qPrintable(QString::number(seed)));
                }
            }
            user.session().document.undoStack().setIndex(0);
            QCOMPARE(user.chart().toStdString(), file);
        }
        qInfo("%d gestures changed the chart", edits);
        QVERIFY(edits > 1500);
    }
};

} // namespace tickfsm::test

QTEST_MAIN(tickfsm::test::MonkeyTest)
#include "monkey_test.moc"
