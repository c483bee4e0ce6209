// The core speaks UTF-8, and Qt UTF-16.
#pragma once

#include "core/base/text.hpp"

#include <QString>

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

inline std::filesystem::path toPath(const QString& path) {
    return path.toStdU16String();
}

} // namespace tickfsm::app
