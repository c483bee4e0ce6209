#include "app/panels/outline_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/text_table.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/theme.hpp"

#include <QStyledItemDelegate>
#include <QVBoxLayout>

namespace tickfsm::app {
namespace {

constexpr int depthRole = Qt::UserRole;

class Indenter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem indented = option;
        indented.rect.setLeft(option.rect.left() + (14 * std::min(index.data(depthRole).toInt(), 7)));
        QStyledItemDelegate::paint(painter, indented, index);
    }
};

} // namespace

OutlinePanel::OutlinePanel(Session& session) : session_(&session) {
    Document& document = session.document;
    const auto keyAt = [this, &document](std::size_t row) { return document.structure().keyOf(states_[row]); };
    auto* list =
        new TextTable(document, tr("States"),
                      {.refill = [this] { return refill(); },
                       .cell = [&document, keyAt](std::size_t row,
                                                  int) { return property::mainText(document.structure(), keyAt(row)); },
                       .look = [this](std::size_t row, int, int role) { return lookOf(states_[row], role); },
                       .key = keyAt});
    list->setItemDelegate(new Indenter(list));
    find_ = list->makeFindField(tr("Find a state"));
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(find_);
    layout->addWidget(list);
    connect(&session.playback, &Playback::changed, this, [&session, list, shown = Playback::States()]() mutable {
        if (shown != session.playback.shownStates()) {
            shown = session.playback.shownStates();
            list->viewport()->update();
        }
    });
}

std::size_t OutlinePanel::refill() {
    const model::Structure& structure = session_->document.structure();
    const QString typed = find_->text();
    states_.clear();
    for (StateId state = 0; state < structure.states().size(); ++state) {
        if (typed.isEmpty() || hasEveryWord(fromUtf8(structure.nameOf(state)), typed)) {
            states_.push_back(state);
        }
    }
    return states_.size();
}

QVariant OutlinePanel::lookOf(StateId state, int role) const {
    const model::Structure& structure = session_->document.structure();
    const bool isActive = session_->playback.shownStates().contains(structure.keyOf(state));
    int depth = 0;
    for (StateId above = structure.states()[state].parent; above != none; above = structure.states()[above].parent) {
        ++depth;
    }
    switch (role) {
    case depthRole: return find_->text().isEmpty() ? depth : 0;
    case Qt::DecorationRole: return stateIcon(isActive);
    case Qt::ForegroundRole: return isActive ? theme().accent : theme().text;
    case Qt::FontRole: return textFont(13, isActive ? QFont::DemiBold : QFont::Normal);
    case Qt::AccessibleDescriptionRole: return isActive ? tr("active") : QString();
    default: return {};
    }
}

} // namespace tickfsm::app
