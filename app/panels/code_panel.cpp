#include "app/panels/code_panel.hpp"

#include "app/document/qt_text.hpp"
#include "app/widgets/theme.hpp"
#include "core/codegen/header.hpp"

#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>

#include <ranges>

namespace tickfsm::app {
namespace {

/// Nobody reads further, and a longer text would stall the window at each edit.
constexpr std::size_t mostLines = 2500;

class Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression parts(
            R"((//.*)|("(?:\\.|[^"\\])*")|#\w+|\b(?:auto|bool|break|case|class|const|constexpr|default|else|enum|explicit|false|for|if|namespace|)"
            R"(private|public|return|static|struct|switch|template|true|using|void|while)\b)");
        for (const QRegularExpressionMatch& part : parts.globalMatch(text)) {
            const QColor code = part.hasCaptured(2) ? theme().accept : theme().accent;
            setFormat(static_cast<int>(part.capturedStart()), static_cast<int>(part.capturedLength()),
                      part.hasCaptured(1) ? theme().muted : code);
        }
    }
};

std::string headerText(const ProgramPtr& program, const Diagnostics& problems, const std::string& file) {
    if (!program) {
        return "// The chart cannot be exported:\n// " + replaceAll(describe(file, problems), "\n", "\n// ");
    }
    const std::string header = codegen::generateHeader(*program, {.chartFile = file});
    std::string_view rest = header;
    for (std::size_t line = 0; line < mostLines && !rest.empty(); ++line) {
        takeLine(rest);
    }
    return header.substr(0, header.size() - rest.size()) + (rest.empty() ? "" : "\n// … Export writes the rest.");
}

} // namespace

CodePanel::CodePanel(Session& session) : session_(&session) {
    setAccessibleName(tr("C++ header"));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLineWrapMode(NoWrap);
    setFont(codeFont(12));
    new Highlighter(document());
    connect(&session.document, &Document::compiled, this, &CodePanel::regenerate);
    connect(&session.file, &ChartFile::pathChanged, this, &CodePanel::regenerate);
}

bool CodePanel::event(QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::ShortcutOverride &&
        (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll))) {
        event->accept(); // They are for this text, and not for the canvas.
        return true;
    }
    if (auto* highlighter =
            event->type() == QEvent::PaletteChange ? document()->findChild<QSyntaxHighlighter*>() : nullptr) {
        highlighter->rehighlight();
    }
    return QPlainTextEdit::event(event);
}

void CodePanel::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    regenerate();
}

void CodePanel::regenerate() {
    const Document& chart = session_->document;
    if (isVisible() && !chart.isCompiling()) {
        generating_.start(chart.isSmall(), [this, program = chart.program(), problems = chart.problems(),
                                            file = session_->file.fileName().toStdString()](const Job::Progress&) {
            return [this, text = fromUtf8(headerText(program, problems, file))] { showText(text); };
        });
    }
}

/// Only what differs is replaced, which keeps the place that the user has scrolled to.
void CodePanel::showText(const QString& text) {
    const QString old = toPlainText();
    const qsizetype shorter = std::min(old.size(), text.size());
    const qsizetype start = std::ranges::mismatch(old, text).in1 - old.begin();
    const qsizetype end = std::min<qsizetype>(
        std::ranges::mismatch(std::views::reverse(old), std::views::reverse(text)).in1 - old.rbegin(), shorter - start);
    const int line = verticalScrollBar()->value();
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(start));
    cursor.setPosition(static_cast<int>(old.size() - end), QTextCursor::KeepAnchor);
    cursor.insertText(text.mid(start, text.size() - start - end));
    document()->clearUndoRedoStacks();
    if (old.isEmpty()) {
        moveCursor(QTextCursor::Start);
    }
    verticalScrollBar()->setValue(line);
}

} // namespace tickfsm::app
