#pragma once

#include "app/shell/manual_page.hpp"

#include <QTextBrowser>

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace tickfsm::app {

struct Theme;

/// The window of Help > Manual. It reads only what is built into the program.
class Manual : public QWidget {
    Q_OBJECT

public:
    explicit Manual(QWidget* parent);

    /// Follows a link. One to the web goes to the desktop's browser.
    void go(const QUrl& url);
    [[nodiscard]] const QUrl& url() const { return visits_.at(at_).url; }

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void wantsExample(const QString& fileName);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Visit {
        QUrl url;
        /// Where the reader left it, as the position in the text that was at the top of the view.
        int top = 0;
    };

    void arrange();
    void addShortcuts();
    void step(int by);
    void showVisit();
    void fitPictures();
    void notePlace();
    void scrollTo(int position);
    void findText(const QTextCursor& from, QTextDocument::FindFlags flags = {});

    QList<QUrl> pages_ = manualContents();
    QList<Visit> visits_;
    qsizetype at_ = 0;
    ManualPage* page_ = nullptr;
    const Theme* pageTheme_ = nullptr;

    QListWidget* contents_;
    QPushButton* back_;
    QPushButton* forward_;
    QLineEdit* sought_;
    QLabel* notFound_;
    QTextBrowser* view_;
};

} // namespace tickfsm::app
