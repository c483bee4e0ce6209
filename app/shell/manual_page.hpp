#pragma once

#include <QHash>
#include <QImage>
#include <QTextBlock>
#include <QTextDocument>
#include <QUrl>

#include <vector>

namespace tickfsm::app {

/// Of a file in docs/, as it is built into the program.
QUrl manualUrl(const QString& name);
bool isInManual(const QUrl& url);
QString titleOf(const QUrl& page);
/// The index, the pages in the order in which that names them, and then any others.
QList<QUrl> manualContents();

/// A page of the manual, set in the current theme. A file that is not Markdown is shown as code, and a folder as a
/// list.
class ManualPage : public QTextDocument {
public:
    explicit ManualPage(const QUrl& url, QObject* parent = nullptr);

    /// Resolved against the page, as are its pictures.
    [[nodiscard]] QList<QUrl> links() const;
    [[nodiscard]] QList<QUrl> pictures() const;
    /// Anchors are named as GitHub names them. The block is invalid if there is no such heading.
    [[nodiscard]] QTextBlock heading(const QString& anchor) const;

    /// Shrinks those that are wider than a view of this width leaves room for.
    void fitPictures(int viewWidth, double pixelRatio);

private:
    struct Span {
        QTextCursor text;
        QTextCharFormat format;
    };

    [[nodiscard]] std::vector<Span> spans() const;
    void styleBlocks();
    void styleSpans();
    void styleTables();
    void frameCode();

    QUrl url_;
    /// As they are in their files, by the names that the page has for them.
    QHash<QString, QImage> decoded_;
};

} // namespace tickfsm::app
