#include "app/panels/decisions_panel.hpp"

#include "app/debugger/digest.hpp"
#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/theme.hpp"
#include "core/sim/wording.hpp"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QTableView>
#include <QTimer>
#include <QVBoxLayout>
#include <fmt/core.h>

namespace tickfsm::app {
namespace {

enum Column : std::uint8_t { InputColumn, StatesColumn, ResultColumn, DetailColumn, ColumnCount };

class DecisionsModel : public QAbstractTableModel {
public:
    DecisionsModel(const Run& run, QObject* parent)
        : QAbstractTableModel(parent), run_(&run), history_(&run.history()) {}

    Digest::Filter filter;

    /// Catches up with the history, and with where in it the machine is.
    void follow(bool isFilterNew) {
        const bool isCovered = run_->step() >= digest_.first && run_->step() < digest_.end;
        if (!isFilterNew && isCovered && revision_ == history_->revision()) {
            return;
        }
        revision_ = history_->revision();
        rows_.clear();
        Digest next(*history_, run_->step(), filter);
        const auto isSameRow = [](const Digest::Entry& one, const Digest::Entry& other) {
            return one.first == other.first && one.row == other.row;
        };
        const bool isOnlyLonger =
            std::ranges::mismatch(digest_.entries, next.entries, isSameRow).in1 == digest_.entries.end();
        if (!isOnlyLonger) {
            beginResetModel();
            digest_ = std::move(next);
            endResetModel();
        } else if (next.entries.size() > digest_.entries.size()) {
            beginInsertRows({}, rowCount({}), static_cast<int>(next.entries.size()) - 1);
            digest_ = std::move(next);
            endInsertRows();
        } else {
            digest_ = std::move(next);
        }
    }

    /// A row as it is shown, and where a click on it leads.
    struct Shown {
        sim::Row words;
        std::size_t step = 0;
        std::uint32_t microstep = none;
        Key transition = Key::None;
    };

    /// A fold has the values of its last step.
    [[nodiscard]] const Shown& shown(int row) const {
        const auto [found, isNew] = rows_.try_emplace(row);
        if (isNew) {
            const Digest::Entry& entry = digest_.entries[static_cast<std::size_t>(row)];
            const Moment moment = history_->replay(entry.last()).moment;
            const sim::Record& record = moment.record;
            Shown& made = found->second = {moment.row(entry.row), entry.last()};
            if (made.words.outcome != none) {
                made.transition = moment.transitionOf(record.outcomes[made.words.outcome]);
                const auto after =
                    std::ranges::upper_bound(record.microsteps, made.words.outcome, {}, &sim::Microstep::firstOutcome);
                made.microstep = static_cast<std::uint32_t>(after - record.microsteps.begin()) - 1;
            }
            if (row == 0 || digest_.entries[static_cast<std::size_t>(row - 1)].first != entry.first) {
                made.words.input = describeInputs(moment, entry.count);
            }
        }
        return found->second;
    }

    /// The last one that is not in the future, or -1.
    [[nodiscard]] int currentRow() const {
        int row = static_cast<int>(std::ranges::upper_bound(digest_.entries, run_->step(), {}, &Digest::Entry::first) -
                                   digest_.entries.begin()) -
                  1;
        const auto isLater = [&] {
            const bool isInStep = digest_.entries[static_cast<std::size_t>(row)].last() >= run_->step();
            return isInStep && shown(row).microstep != none && shown(row).microstep > run_->microstep();
        };
        while (row >= 0 && run_->microstep() != none && isLater()) {
            --row;
        }
        return row;
    }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(digest_.entries.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const int column = index.column();
        const bool isCode = column == InputColumn || column == DetailColumn;
        if (role == Qt::FontRole) {
            return isCode ? codeFont(12) : textFont(13, column == ResultColumn ? QFont::Medium : QFont::Normal);
        }
        if (revision_ != history_->revision()) {
            return {};
        }
        const auto row = [&]() -> const sim::Row& { return shown(index.row()).words; };
        const auto mark = [&] { return markOf(row().verdict); };
        switch (role) {
        case Qt::DisplayRole: return textOf(row(), column);
        case Qt::ToolTipRole: return toolTipText(textOf(row(), column));
        case Qt::DecorationRole: return column == ResultColumn ? iconOf(mark()) : QVariant();
        case Qt::BackgroundRole: return index.row() == currentRow() ? theme().soft(colourOf(mark())) : QVariant();
        case Qt::ForegroundRole: {
            const QColor plain = isCode ? theme().muted : theme().text;
            return faded(column == ResultColumn ? colourOf(mark()) : plain, index.row() > currentRow() ? 0.62 : 1);
        }
        default: return {};
        }
    }

private:
    static std::string describeInputs(const Moment& last, std::size_t count) {
        if (count == 1) {
            return last.row(0).input;
        }
        return last.record.input.kind == sim::Input::Kind::Tick
                   ? fmt::format("tick {}–{}", last.record.ticks + 1 - count, last.record.ticks)
                   : fmt::format("{} ×{}", last.row(0).input, count);
    }

    static QString textOf(const sim::Row& row, int column) {
        switch (column) {
        case InputColumn: return oneLine(row.input);
        case StatesColumn: return oneLine(row.states);
        case ResultColumn: return oneLine(row.result);
        default: break;
        }
        const std::string effects = row.effects();
        return oneLine(row.why + (row.why.empty() || effects.empty() ? "" : "  ·  ") + effects);
    }

    const Run* run_;
    const History* history_;
    std::size_t revision_ = 0;
    Digest digest_;
    mutable std::unordered_map<int, Shown> rows_;
};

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

/// Columns only grow, so that the list does not jitter as it scrolls.
void widenForLastRows(QTableView& list) {
    const QAbstractItemModel& model = *list.model();
    for (const int column : {InputColumn, StatesColumn, ResultColumn, DetailColumn}) {
        for (int row = std::max(model.rowCount() - 4, 0); row < model.rowCount(); ++row) {
            const int needed = std::min(list.sizeHintForIndex(model.index(row, column)).width() + 14, 280);
            if (needed > list.columnWidth(column)) {
                list.setColumnWidth(column, needed);
            }
        }
    }
}

} // namespace

DecisionsPanel::DecisionsPanel(Session& session) {
    auto* model = new DecisionsModel(session.run, this);
    auto* list = new QTableView;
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
        widenForLastRows(*list);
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
