#include "app/widgets/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QStyleHints>

#include <algorithm>
#include <cmath>

namespace tickfsm::app {
namespace {

constexpr Theme light{.window = {0xF4, 0xF6, 0xFA},
                      .surface = {0xFF, 0xFF, 0xFF},
                      .canvas = {0xFB, 0xFC, 0xFE},
                      .border = {0xDD, 0xE2, 0xEB},
                      .text = {0x1C, 0x24, 0x33},
                      .muted = {0x64, 0x70, 0x85},
                      .line = {0x85, 0x90, 0xA6},
                      .accent = {0x2F, 0x6B, 0xED},
                      .onAccent = {0xFF, 0xFF, 0xFF},
                      .accept = {0x12, 0x93, 0x52},
                      .reject = {0xDB, 0x39, 0x3F},
                      .redirect = {0xC2, 0x78, 0x00}};

constexpr Theme dark{.window = {0x1A, 0x1F, 0x29},
                     .surface = {0x23, 0x2A, 0x37},
                     .canvas = {0x13, 0x17, 0x1F},
                     .border = {0x33, 0x3C, 0x4D},
                     .text = {0xE6, 0xEA, 0xF2},
                     .muted = {0x98, 0xA3, 0xB8},
                     .line = {0x73, 0x80, 0x99},
                     .accent = {0x6A, 0x9B, 0xFF},
                     .onAccent = {0x0E, 0x14, 0x22},
                     .accept = {0x3F, 0xCF, 0x8A},
                     .reject = {0xFF, 0x70, 0x74},
                     .redirect = {0xF5, 0xB5, 0x3D}};

const Theme*& current() {
    static const Theme* chosen = &light;
    return chosen;
}

/// What the user chose, and what the desktop prefers.
struct Wishes {
    ThemeChoice choice = ThemeChoice::System;
    bool isSystemDark = false;
};

Wishes& wishes() {
    static Wishes latest;
    return latest;
}

/// To be called before our own palette replaces the platform's, which is all there is to go by before Qt 6.5.
void followSystem() {
    const bool isPaletteDark = QGuiApplication::palette().window().color().lightness() < 128;
    wishes().isSystemDark = isPaletteDark;
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    const auto note = [isPaletteDark](Qt::ColorScheme scheme) {
        wishes().isSystemDark = scheme == Qt::ColorScheme::Unknown ? isPaletteDark : scheme == Qt::ColorScheme::Dark;
    };
    note(QGuiApplication::styleHints()->colorScheme());
    QObject::connect(
        QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp,
        [note](Qt::ColorScheme scheme) {
            note(scheme);
            applyTheme(wishes().choice);
        },
        Qt::QueuedConnection); // Qt changes its own palette after the signal.
#endif
}

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.surface, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, mix(colours.muted, colours.window, 0.4));
    }
    palette.setColor(QPalette::Base, colours.surface);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::ToolTipBase, colours.surface);
    palette.setColor(QPalette::PlaceholderText, colours.line);
    palette.setColor(QPalette::Highlight, mix(colours.surface, colours.accent, 0.3));
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

QString styleSheetOf(const Theme& colours) {
    QFile file(":/style/window.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"$window", colours.window},
        {"$surface", colours.surface},
        {"$border", colours.border},
        {"$text", colours.text},
        {"$muted", colours.muted},
        {"$line", colours.line},
        {"$disabled", mix(colours.muted, colours.window, 0.45)},
        {"$hover", mix(colours.surface, colours.line, 0.14)},
        {"$softAccent", colours.soft(colours.accent)},
        {"$strongAccent", mix(colours.accent, colours.text, 0.15)},
        {"$accent", colours.accent},
        {"$onAccent", colours.onAccent},
        {"$softReject", colours.soft(colours.reject)},
        {"$reject", colours.reject},
        {"$softRedirect", colours.soft(colours.redirect)},
        {"$canvas", colours.canvas},
    };
    for (const auto& [name, colour] : names) {
        sheet.replace(QLatin1String(name), colour.name());
    }
    return sheet;
}

QFont fontOf(const char* preferred, QFontDatabase::SystemFont fallback, int pixels) {
    QFont font(QStringList{preferred, QFontDatabase::systemFont(fallback).family()});
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting); // So that text keeps its proportions as the canvas zooms.
    return font;
}

} // namespace

QColor Theme::soft(const QColor& colour) const {
    return mix(surface, colour, surface.lightness() > 128 ? 0.11 : 0.18);
}

const Theme& theme() {
    return *current();
}

void applyTheme(ThemeChoice choice) {
    if (qApp->styleSheet().isEmpty()) {
        followSystem();
        QApplication::setStyle("Fusion");
        QApplication::setFont(textFont(13));
    }
    wishes().choice = choice;
    const bool isDark = choice == ThemeChoice::System ? wishes().isSystemDark : choice == ThemeChoice::Dark;
    current() = isDark ? &dark : &light;
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

QColor mix(const QColor& from, const QColor& to, double amount) {
    const auto part = static_cast<float>(std::clamp(amount, 0.0, 1.0));
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part), std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
}

QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(std::clamp(opacity, 0.0, 1.0)));
    return colour;
}

QFont textFont(int pixels, QFont::Weight weight) {
    QFont font = fontOf("Inter", QFontDatabase::GeneralFont, pixels);
    font.setWeight(weight);
    return font;
}

QFont codeFont(int pixels) {
    QFont font = fontOf("JetBrains Mono", QFontDatabase::FixedFont, pixels);
    font.setStyleStrategy(QFont::PreferNoShaping); // No ligatures: >= stays two characters.
    return font;
}

} // namespace tickfsm::app
