// Text for Qt, which speaks UTF-16 where the core speaks UTF-8.
#pragma once

#include "core/base/text.hpp"

#include <QList>
#include <QString>
#include <QStringTokenizer>

#include <algorithm>
#include <filesystem>
#include <string_view>

namespace tickfsm::app {

inline QString fromUtf8(std::string_view text) {
    return QString::fromStdString(std::string(text));
}

/// The chart's own text, for a place that shows one line.
inline QString oneLine(std::string_view text) {
    return QString::fromStdString(printable(text));
}

/// For a button or a menu item, where `&` would mark a mnemonic.
inline QString buttonText(QString text) {
    return text.replace('&', "&&");
}

/// Tool tips guess whether their text is rich, so make it so.
inline QString toolTipText(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

inline QString capitalised(QString text) {
    return text.replace(0, 1, text.left(1).toUpper());
}

/// Whether each word that is typed is somewhere in the text, in either case.
inline bool hasEveryWord(const QString& text, const QString& typed) {
    return std::ranges::all_of(typed.tokenize(u' ', Qt::SkipEmptyParts).toContainer(),
                               [&text](QStringView word) { return text.contains(word, Qt::CaseInsensitive); });
}

inline std::filesystem::path toPath(const QString& path) {
    return path.toStdU16String();
}

} // namespace tickfsm::app
