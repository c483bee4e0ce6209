#include "app/widgets/finder.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/theme.hpp"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <algorithm>

namespace tickfsm::app {
namespace {

constexpr std::size_t mostShown = 60;
constexpr int mostRowsInView = 11;
constexpr int noMatch = 5;

/// Lower is better: the whole name, its start, its last words, a part of it, and each word somewhere in it.
int rankOf(const QString& name, const QString& typed) {
    if (name.startsWith(typed, Qt::CaseInsensitive)) {
        return name.size() == typed.size() ? 0 : 1;
    }
    if (name.contains(typed, Qt::CaseInsensitive)) {
        return name.endsWith(' ' + typed, Qt::CaseInsensitive) ? 2 : 3;
    }
    return hasEveryWord(name, typed) ? 4 : noMatch;
}

} // namespace

void Finder::open(QWidget& window, const QString& prompt, std::vector<Choice> choices) {
    auto* finder = new Finder(window, prompt, std::move(choices));
    finder->show();
    finder->field_->setFocus();
}

Finder::Finder(QWidget& window, const QString& prompt, std::vector<Choice> choices)
    : QFrame(&window), choices_(std::move(choices)), field_(new QLineEdit), list_(new QTreeWidget),
      focusBefore_(window.focusWidget()) {
    setProperty("role", "finder");
    setFixedWidth(520);
    move((window.width() - width()) / 2, 96);
    field_->setAccessibleName(tr("Find anything"));
    field_->setPlaceholderText(prompt);
    field_->installEventFilter(this);
    list_->setAccessibleName(tr("Found"));
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->setColumnWidth(1, 170);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(field_);
    layout->addWidget(list_);
    connect(field_, &QLineEdit::textChanged, this, &Finder::refill);
    connect(list_, &QTreeWidget::clicked, this, &Finder::chooseCurrent);
    refill();
}

bool Finder::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusOut &&
        dynamic_cast<QFocusEvent&>(*event).reason() != Qt::ActiveWindowFocusReason &&
        dynamic_cast<QFocusEvent&>(*event).reason() != Qt::PopupFocusReason) {
        focusBefore_.clear();
        dismiss();
    }
    const int key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent&>(*event).key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        QApplication::sendEvent(list_, event);
    } else if (isEnter(key)) {
        chooseCurrent();
    } else if (key == Qt::Key_Escape) {
        dismiss();
    } else {
        return QFrame::eventFilter(watched, event);
    }
    return true;
}

void Finder::refill() {
    const QString typed = field_->text().simplified();
    std::array<std::vector<const Choice*>, noMatch + 1> byRank;
    for (const Choice& choice : choices_) {
        byRank.at(static_cast<std::size_t>(rankOf(choice.name, typed))).push_back(&choice);
    }
    shown_.clear();
    list_->clear();
    for (std::size_t rank = 0; rank < noMatch; ++rank) {
        for (std::size_t index = 0; index < byRank.at(rank).size() && shown_.size() < mostShown; ++index) {
            const Choice* choice = shown_.emplace_back(byRank.at(rank)[index]);
            auto* row = new QTreeWidgetItem(list_, {choice->name, choice->detail});
            row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            row->setForeground(1, theme().muted);
        }
    }
    if (shown_.empty()) {
        (new QTreeWidgetItem(list_, {tr("Nothing has that name")}))->setFlags(Qt::NoItemFlags);
    }
    list_->setCurrentItem(list_->topLevelItem(0));
    list_->ensurePolished();
    list_->setFixedHeight((list_->sizeHintForRow(0) * std::min(list_->topLevelItemCount(), mostRowsInView)) + 2);
    layout()->activate();
    adjustSize();
}

void Finder::chooseCurrent() {
    if (!shown_.empty()) {
        const std::function<void()> choose =
            shown_.at(static_cast<std::size_t>(std::max(list_->currentIndex().row(), 0)))->choose;
        dismiss();
        choose();
    }
}

void Finder::dismiss() {
    field_->removeEventFilter(this);
    if (focusBefore_ != nullptr) {
        focusBefore_->setFocus();
    }
    hide();
    deleteLater();
}

} // namespace tickfsm::app
