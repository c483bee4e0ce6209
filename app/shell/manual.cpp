#include "app/shell/manual.hpp"

#include "app/panels/panel.hpp"
#include "app/widgets/actions.hpp"
#include "app/widgets/controls.hpp"
#include "app/widgets/theme.hpp"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QLineEdit>
#include <QListWidget>
#include <QMouseEvent>
#include <QScreen>
#include <QScrollBar>

namespace tickfsm::app {

Manual::Manual(QWidget* parent)
    : QWidget(parent, Qt::Window), visits_{{pages_.front()}}, contents_(new QListWidget),
      back_(signButton("←", tr("Previous page"), [this] { step(-1); })),
      forward_(signButton("→", tr("Next page"), [this] { step(1); })), sought_(new QLineEdit),
      notFound_(new QLabel(tr("Not on this page"))), view_(new QTextBrowser) {
    arrange();
    addShortcuts();
    for (const QUrl& page : std::as_const(pages_)) {
        contents_->addItem(titleOf(page));
    }
    onRowChosen(*contents_, [this](std::size_t row) {
        if (const QUrl& page = pages_.at(static_cast<qsizetype>(row)); page != url()) {
            go(page);
        }
    });
    connect(
        view_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { go(url().resolved(link)); },
        Qt::QueuedConnection); // The page is still handling the click.
    connect(sought_, &QLineEdit::textChanged, this, [this] {
        QTextCursor start = view_->textCursor();
        start.setPosition(start.selectionStart());
        findText(start);
    });
    view_->setOpenLinks(false);
    view_->viewport()->installEventFilter(this);
    view_->setFocus();
    showVisit();
}

void Manual::go(const QUrl& url) {
    if (url.scheme() == "http" || url.scheme() == "https") {
        QDesktopServices::openUrl(url);
    } else if (isInManual(url) && url.path().contains("/examples/") && url.path().endsWith(".scxml")) {
        emit wantsExample(url.fileName());
    } else if (url.scheme() == "qrc") {
        notePlace();
        visits_.resize(url == this->url() ? at_ : ++at_);
        visits_.append({url});
        showVisit();
        if (const QTextBlock heading = page_->heading(url.fragment()); heading.isValid()) {
            scrollTo(heading.position());
        }
    }
}

void Manual::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && page_ != nullptr && pageTheme_ != &theme()) {
        notePlace();
        showVisit();
    }
    QWidget::changeEvent(event);
}

bool Manual::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        fitPictures();
    } else if (event->type() == QEvent::MouseButtonPress) {
        const Qt::MouseButton button = dynamic_cast<QMouseEvent&>(*event).button();
        if (button == Qt::BackButton || button == Qt::ForwardButton) {
            step(button == Qt::BackButton ? -1 : 1);
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

void Manual::arrange() {
    contents_->setObjectName("contents");
    contents_->setAccessibleName(tr("Contents"));
    contents_->setFixedWidth(250);
    contents_->setWordWrap(true);
    contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    sought_->setAccessibleName(tr("Find in page"));
    sought_->setPlaceholderText(tr("Find in page"));
    sought_->setFixedWidth(220);
    notFound_->setProperty("role", "failure");
    view_->setAccessibleName(tr("Page"));
    view_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or fitting a picture could make it come and go.

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(10, 6, 10, 6);
    bar->setSpacing(6);
    bar->addWidget(back_);
    bar->addWidget(forward_);
    bar->addStretch();
    bar->addWidget(notFound_);
    bar->addWidget(sought_);
    auto* reading = new QVBoxLayout;
    reading->addLayout(bar);
    reading->addWidget(view_);
    auto* whole = new QHBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->addWidget(contents_);
    whole->addLayout(reading);
    resize(QSize(1180, 820).boundedTo(screen()->availableSize() - QSize(0, 32)));
}

void Manual::addShortcuts() {
    const auto findNext = [this] { findText(view_->textCursor()); };
    connect(sought_, &QLineEdit::returnPressed, this, findNext);
    addActions({
        makeAction(this, tr("Previous page"), {Qt::ALT | Qt::Key_Left}, [this] { step(-1); }),
        makeAction(this, tr("Next page"), {Qt::ALT | Qt::Key_Right}, [this] { step(1); }),
        makeAction(this, tr("Find in page"), {QKeySequence::Find},
                   [this] {
                       sought_->setFocus();
                       sought_->selectAll();
                   }),
        makeAction(this, tr("Find next"), {Qt::Key_F3}, findNext),
        makeAction(this, tr("Find previous"), {Qt::SHIFT | Qt::Key_F3, Qt::SHIFT | Qt::Key_Return},
                   [this] { findText(view_->textCursor(), QTextDocument::FindBackward); }),
        makeAction(this, tr("Leave"), {Qt::Key_Escape},
                   [this] { sought_->hasFocus() ? view_->setFocus() : void(close()); }),
        makeAction(this, tr("Close"), {Qt::CTRL | Qt::Key_W}, [this] { close(); }),
    });
}

void Manual::step(int by) {
    if (at_ + by >= 0 && at_ + by < visits_.size()) {
        notePlace();
        at_ += by;
        showVisit();
    }
}

void Manual::showVisit() {
    const ManualPage* old = std::exchange(page_, new ManualPage(url(), this));
    pageTheme_ = &theme();
    fitPictures();
    view_->setDocument(page_);
    delete old;
    scrollTo(visits_.at(at_).top);

    setWindowTitle(tr("%1 – TickFSM manual").arg(titleOf(url())));
    back_->setEnabled(at_ > 0);
    forward_->setEnabled(at_ + 1 < visits_.size());
    notFound_->hide();
    const QSignalBlocker quiet(contents_);
    contents_->setCurrentRow(static_cast<int>(pages_.indexOf(url().adjusted(QUrl::RemoveFragment))));
}

void Manual::fitPictures() {
    page_->fitPictures(view_->viewport()->width(), devicePixelRatioF());
}

void Manual::notePlace() {
    visits_[at_].top = view_->verticalScrollBar()->value() == 0 ? 0 : view_->cursorForPosition({0, 12}).position();
}

void Manual::scrollTo(int position) {
    QTextCursor cursor(page_);
    cursor.setPosition(position);
    view_->setTextCursor(cursor);
    QScrollBar& bar = *view_->verticalScrollBar();
    // Asking for the size lays out the rest of the page, which Qt would put off.
    bar.setMaximum(std::max(0, qRound(page_->size().height()) - view_->viewport()->height()));
    bar.setValue(position == 0 ? 0 : bar.value() + view_->cursorRect().top() - 8);
}

/// It goes round at either end.
void Manual::findText(const QTextCursor& from, QTextDocument::FindFlags flags) {
    QTextCursor found = page_->find(sought_->text(), from, flags);
    if (found.isNull()) {
        found = page_->find(sought_->text(),
                            flags.testFlag(QTextDocument::FindBackward) ? page_->characterCount() - 1 : 0, flags);
    }
    notFound_->setVisible(found.isNull() && !sought_->text().isEmpty());
    view_->setTextCursor(found.isNull() ? from : found);
}

} // namespace tickfsm::app
