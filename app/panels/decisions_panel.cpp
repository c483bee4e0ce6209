#include "app/panels/decisions_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/decisions_model.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QTableView>
#include <QTimer>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

void addFilterChoices(QMenu& menu, Digest::Filter& filter, const std::function<void()>& apply, const QObject* owner) {
    for (const auto& [name, verdict] : {std::pair{QObject::tr("All"), std::optional<Verdict>{}},
                                        {QObject::tr("Accepted"), Verdict::Accept},
                                        {QObject::tr("Rejected"), Verdict::Reject},
                                        {QObject::tr("Redirected"), Verdict::Redirect}}) {
        menu.addAction(name, owner, [&filter, &menu, apply, name = name, verdict = verdict] {
            qobject_cast<QPushButton*>(menu.parent())->setText(name);
            filter.verdict = verdict;
            apply();
        });
    }
    menu.addSeparator();
    QAction* folds = menu.addAction(QObject::tr("Fold repeats"), owner, [&filter, apply](bool isOn) {
        filter.folds = isOn;
        apply();
    });
    folds->setCheckable(true);
    folds->setChecked(filter.folds);
}

/// A search field, and a menu of what to list.
QWidget* filterControls(Digest::Filter& filter, const std::function<void()>& apply, const QObject* owner) {
    QLineEdit* find = findField(QObject::tr("Find a decision"));
    find->setMinimumWidth(70);
    find->setMaximumWidth(150);
    QObject::connect(find, &QLineEdit::textChanged, owner, [&filter, apply](const QString& typed) {
        filter.matches = [typed](const std::string& words) { return hasEveryWord(fromUtf8(words), typed); };
        if (typed.trimmed().isEmpty()) {
            filter.matches = {};
        }
        apply();
    });

    QPushButton* button = menuButton(QObject::tr("Decisions to list"), [&filter, apply, owner](QMenu& menu) {
        addFilterChoices(menu, filter, apply, owner);
    });
    button->setText(QObject::tr("All"));
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed); // Where room is short, the field gives way.
    return sideBySide({find, button});
}

class DecisionsList : public QTableView {
public:
    /// What a column wants only grows, so that the list does not jitter as it scrolls.
    void widenForLastRows() {
        wanted_.resize(model()->columnCount(), horizontalHeader()->defaultSectionSize());
        for (int column = 0; column < wanted_.size(); ++column) {
            for (int row = std::max(model()->rowCount() - 4, 0); row < model()->rowCount(); ++row) {
                wanted_[column] = std::max(wanted_[column], sizeHintForIndex(model()->index(row, column)).width() + 14);
            }
        }
        shareWidth();
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        QTableView::resizeEvent(event);
        shareWidth();
    }

private:
    /// A column is cut short only where the others need the room.
    void shareWidth() {
        constexpr int fairShare = 280;
        int spare = viewport()->width();
        for (const int wanted : wanted_) {
            spare -= std::min(wanted, fairShare);
        }
        // From the right, since the reason says more than the end of a long list of states.
        for (auto column = static_cast<int>(wanted_.size()) - 1; column >= 0; --column) {
            const int extra = std::max(std::min(wanted_[column] - fairShare, spare), 0);
            spare -= extra;
            // The last one stretches to take its extra.
            const bool isLast = column == wanted_.size() - 1;
            if (const int fair = std::min(wanted_[column], fairShare); !isLast || fair > columnWidth(column)) {
                setColumnWidth(column, isLast ? fair : fair + extra);
            }
        }
    }

    QList<int> wanted_;
};

} // namespace

DecisionsPanel::DecisionsPanel(Session& session) {
    auto* model = new DecisionsModel(session.run, this);
    auto* list = new DecisionsList;
    makePlain(*list, tr("Decisions"), model);
    list->setProperty("role", "card");
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    list->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->horizontalHeader()->setDefaultSectionSize(64);
    panelLayout(this)->addWidget(list);

    // The list keeps to its newest row, unless the user has scrolled away from that.
    const QScrollBar* bar = list->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, this, [list, bar, end = 0](int /*minimum*/, int maximum) mutable {
        if (bar->value() >= std::min(std::exchange(end, maximum), maximum)) {
            list->verticalScrollBar()->setValue(maximum);
        }
    });
    const auto follow = [model, list](bool isFilterNew) {
        model->follow(isFilterNew);
        list->widenForLastRows();
        list->viewport()->update();
    };
    setBesideTitle(*this, filterControls(model->filter, [follow] { follow(true); }, this));
    const auto showCurrent = [model, list] {
        list->doItemsLayout();
        list->scrollTo(model->index(model->currentRow(), 0));
    };
    connect(&session.run, &Run::changed, this, [&session, list, follow, showCurrent, wasInPast = false]() mutable {
        follow(false);
        if (!list->hasFocus() || session.transport.isPlaying()) {
            list->clearSelection();
        }
        if (std::exchange(wasInPast, session.run.isInPast()) || wasInPast) {
            showCurrent();
        }
    });
    connect(&session.document, &Document::selectionChanged, this, [list] {
        if (!list->hasFocus()) {
            list->clearSelection();
        }
    });
    connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [&session, model](const QItemSelection& rows) {
                if (rows.empty()) {
                    return;
                }
                const DecisionsModel::Shown row = model->shown(rows.front().top());
                session.run.goTo(row.step, row.microstep);
                if (session.document.structure().has(row.transition)) {
                    session.document.select(row.transition);
                }
            });
    follow(true);
    QTimer::singleShot(0, this, showCurrent);
}

} // namespace tickfsm::app
