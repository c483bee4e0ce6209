#include "app/panels/outline_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/theme.hpp"

#include <QAbstractListModel>
#include <QLineEdit>
#include <QTableView>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

class OutlineModel : public QAbstractListModel {
public:
    OutlineModel(const Session& session, QObject* parent) : QAbstractListModel(parent), session_(&session) {}

    void refill(const QString& filter) {
        beginResetModel();
        rows_.clear();
        std::vector<int> depths;
        for (const model::State& state : session_->document.structure().states()) {
            depths.push_back(state.parent != none ? depths[state.parent] + 1 : 0);
            if (const QString name = oneLine(state.name); name.contains(filter, Qt::CaseInsensitive)) {
                rows_.push_back(
                    {state.element->key, QString(filter.isEmpty() ? std::min(3 * depths.back(), 24) : 0, ' ') + name});
            }
        }
        endResetModel();
    }

    [[nodiscard]] Key keyAt(const QModelIndex& index) const { return rows_[index.row()].key; }
    [[nodiscard]] QModelIndex indexOf(Key key) const {
        return index(static_cast<int>(std::ranges::find(rows_, key, &Row::key) - rows_.begin()));
    }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(rows_.size()); }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const bool isActive = session_->playback.shownStates().contains(keyAt(index));
        switch (role) {
        case Qt::DisplayRole: return rows_[index.row()].name;
        case Qt::DecorationRole: return stateIcon(isActive);
        case Qt::ForegroundRole: return isActive ? theme().accent : theme().text;
        case Qt::FontRole: return textFont(13, isActive ? QFont::DemiBold : QFont::Normal);
        case Qt::AccessibleDescriptionRole: return isActive ? tr("active") : QString();
        default: return {};
        }
    }

private:
    struct Row {
        Key key;
        QString name;
    };

    const Session* session_;
    QList<Row> rows_;
};

} // namespace

OutlinePanel::OutlinePanel(Session& session) {
    Document& document = session.document;
    auto* find = new QLineEdit;
    find->setPlaceholderText(tr("Find…"));
    find->setAccessibleName(tr("Find a state"));
    auto* model = new OutlineModel(session, this);
    QTableView* list = plainList(tr("States"), model);
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(find);
    layout->addWidget(list);

    const auto followSelection = [&document, model, list] {
        const StateId state = document.selectedState();
        const QModelIndex index = state != none ? model->indexOf(document.structure().keyOf(state)) : QModelIndex();
        index.isValid() ? list->setCurrentIndex(index) : list->clearSelection();
    };
    const auto refill = [=] {
        model->refill(find->text());
        followSelection();
    };
    connect(&document, &Document::changed, this, refill);
    connect(&document, &Document::selectionChanged, this, followSelection);
    connect(find, &QLineEdit::textChanged, this, refill);
    connect(find, &QLineEdit::returnPressed, this, [model, list] {
        list->setCurrentIndex(model->index(0));
        list->setFocus();
    });
    connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [&document, model](const QItemSelection& rows) {
                if (!rows.empty()) {
                    document.select(model->keyAt(rows.front().topLeft()));
                }
            });
    connect(&session.playback, &Playback::changed, this, [&session, list, shown = Playback::States()]() mutable {
        if (shown != session.playback.shownStates()) {
            shown = session.playback.shownStates();
            list->viewport()->update();
        }
    });
    refill();
}

} // namespace tickfsm::app
