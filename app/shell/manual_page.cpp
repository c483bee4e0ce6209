#include "app/shell/manual_page.hpp"

#include "app/widgets/theme.hpp"

#include <QDir>
#include <QRegularExpression>
#include <QTextTable>

#include <algorithm>

namespace tickfsm::app {
namespace {

constexpr int margin = 24;

QString fileOf(const QUrl& url) {
    return ':' + url.path();
}

QString markdownOf(const QUrl& url) {
    const QFileInfo info(QDir::cleanPath(fileOf(url)));
    const QString title = "# " + info.fileName() + "\n\n";
    if (info.isDir()) {
        QString list;
        for (const QFileInfo& each : QDir(info.filePath()).entryInfoList()) {
            list += QString("- [%1](qrc%2)\n").arg(each.fileName(), each.filePath());
        }
        return title + list;
    }
    if (info.suffix() == "png" || info.suffix() == "svg") {
        return title + QString("![Picture](%1)").arg(info.fileName());
    }
    QFile file(info.filePath());
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) {
        return title + QObject::tr("This file is not part of the manual.");
    }
    const QString text = QString::fromUtf8(file.readAll());
    return info.suffix() == "md" ? text : title + "````\n" + text + "\n````";
}

bool isCode(const QTextBlock& block) {
    return block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

QTextBlockFormat formatOf(const QTextBlock& block) {
    QTextBlockFormat format = block.blockFormat();
    const auto setMargins = [&format](int top, int bottom) {
        format.setTopMargin(top);
        format.setBottomMargin(bottom);
    };
    if (isCode(block)) {
        setMargins(0, 0);
        format.setNonBreakableLines(false); // One long line would make the whole page scroll sideways.
        return format;
    }
    format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
    if (format.headingLevel() > 0) {
        setMargins(block.position() == 0 ? 0 : 24, 8);
    } else if (QTextCursor(block).currentTable() == nullptr) {
        block.textList() != nullptr ? setMargins(3, 3) : setMargins(9, 9);
    }
    return format;
}

} // namespace

QUrl manualUrl(const QString& name) {
    return {"qrc:/manual/docs/" + name};
}

bool isInManual(const QUrl& url) {
    return url.scheme() == "qrc" && QFileInfo::exists(QDir::cleanPath(fileOf(url)));
}

QString titleOf(const QUrl& page) {
    QTextDocument firstLine;
    firstLine.setMarkdown(markdownOf(page).section('\n', 0, 0));
    return firstLine.toPlainText();
}

QList<QUrl> manualContents() {
    QList<QUrl> pages;
    for (const QString& name : QDir(fileOf(manualUrl(""))).entryList({"*.md"})) {
        pages << manualUrl(name);
    }
    QList<QUrl> order{manualUrl("README.md")};
    for (const QUrl& link : ManualPage(order.front()).links()) {
        order << link.adjusted(QUrl::RemoveFragment);
    }
    order << pages;
    std::ranges::sort(pages, {}, [&order](const QUrl& page) { return order.indexOf(page); });
    return pages;
}

ManualPage::ManualPage(const QUrl& url, QObject* parent) : QTextDocument(parent), url_(url) {
    setUndoRedoEnabled(false);
    setDefaultFont(textFont(14));
    setMarkdown(markdownOf(url));
    setDocumentMargin(margin);
    setIndentWidth(24);
    styleBlocks();
    styleSpans();
    styleTables();
    frameCode();
}

QList<QUrl> ManualPage::links() const {
    QList<QUrl> links;
    for (const Span& span : spans()) {
        if (span.format.hasProperty(QTextFormat::AnchorHref)) {
            links << url_.resolved(span.format.anchorHref());
        }
    }
    return links;
}

QList<QUrl> ManualPage::pictures() const {
    QList<QUrl> pictures;
    for (const Span& span : spans()) {
        if (span.format.isImageFormat()) {
            pictures << url_.resolved(span.format.toImageFormat().name());
        }
    }
    return pictures;
}

QTextBlock ManualPage::heading(const QString& anchor) const {
    const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    QHash<QString, int> uses;
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0) {
            const QString name = block.text().toLower().remove(punctuation).replace(' ', '-');
            const int earlier = uses[name]++;
            if (anchor == (earlier == 0 ? name : name + '-' + QString::number(earlier))) {
                return block;
            }
        }
    }
    return {};
}

void ManualPage::fitPictures(int viewWidth, double pixelRatio) {
    for (Span& span : spans()) {
        QTextImageFormat format = span.format.toImageFormat();
        if (!format.isValid()) {
            continue;
        }
        QImage& picture = decoded_[format.name()];
        if (picture.isNull() && !picture.load(fileOf(url_.resolved(format.name())))) {
            continue;
        }
        const int width = std::min(picture.width(), std::max(1, viewWidth - (2 * margin)));
        // Qt would scale it as it paints, and too coarsely for the text in a screenshot.
        QImage fitted = picture.scaledToWidth(qRound(width * pixelRatio), Qt::SmoothTransformation);
        fitted.setDevicePixelRatio(pixelRatio);
        addResource(ImageResource, format.name(), fitted);
        format.setWidth(width);
        span.text.setCharFormat(format);
    }
}

std::vector<ManualPage::Span> ManualPage::spans() const {
    std::vector<Span> spans;
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        for (auto each = block.begin(); !each.atEnd(); ++each) {
            const QTextFragment fragment = each.fragment();
            QTextCursor text(block);
            text.setPosition(fragment.position());
            text.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
            spans.push_back({text, fragment.charFormat()});
        }
    }
    return spans;
}

void ManualPage::styleBlocks() {
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        QTextCursor(block).setBlockFormat(formatOf(block));
    }
}

void ManualPage::styleSpans() {
    for (auto& [text, format] : spans()) {
        const int level = text.blockFormat().headingLevel();
        const int pixels = level > 0 ? std::max(15, 30 - (5 * level)) : 14;
        const bool isMonospaced = format.fontFixedPitch() || isCode(text.block());
        QFont font = isMonospaced ? codeFont(pixels - 1) : textFont(pixels);
        font.setWeight(level > 0 || format.fontWeight() > QFont::Normal ? QFont::DemiBold : QFont::Normal);
        font.setItalic(format.fontItalic());
        format.clearProperty(QTextFormat::FontSizeAdjustment);
        format.clearProperty(QTextFormat::FontPointSize);
        format.setFont(font);
        if (format.hasProperty(QTextFormat::AnchorHref)) {
            format.setAnchor(true);
            format.setForeground(theme().accent);
        }
        text.setCharFormat(format);
    }
}

void ManualPage::frameCode() {
    QTextFrameFormat box;
    box.setBackground(theme().window);
    box.setPadding(10);
    // A frame has an empty paragraph on either side, which serves as its margin.
    QTextBlockFormat gap;
    gap.setLineHeight(3, QTextBlockFormat::FixedHeight);
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        if (isCode(block)) {
            const QTextBlockFormat line = block.blockFormat();
            QTextCursor code(block);
            while (code.block().next().blockFormat() == line) {
                code.movePosition(QTextCursor::NextBlock, QTextCursor::KeepAnchor);
            }
            code.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            const QTextFrame* frame = code.insertFrame(box);
            frame->firstCursorPosition().setBlockFormat(line);
            block = findBlock(frame->lastPosition() + 1);
            QTextCursor(block).setBlockFormat(gap);
            QTextCursor(findBlock(frame->firstPosition() - 1)).setBlockFormat(gap);
        }
    }
}

void ManualPage::styleTables() {
    for (QTextFrame* frame : rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(theme().border);
            format.setCellSpacing(0);
            format.setCellPadding(6);
            format.setTopMargin(8);
            format.setBottomMargin(12);
            table->setFormat(format);
        }
    }
}

} // namespace tickfsm::app
