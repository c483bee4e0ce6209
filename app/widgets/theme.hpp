#pragma once

#include <QColor>
#include <QFont>

#include <cstdint>

namespace tickfsm::app {

enum class ThemeChoice : std::uint8_t { System, Light, Dark };

struct Theme {
    QColor window;
    QColor surface;
    QColor canvas;
    QColor border;
    QColor text;
    QColor muted;
    QColor line;
    QColor accent;
    QColor onAccent;
    QColor accept;
    QColor reject;
    QColor redirect;

    /// A wash of `colour` over the surface.
    [[nodiscard]] QColor soft(const QColor& colour) const;
};

const Theme& theme();
/// Restyles the whole application. Widgets get a `PaletteChange` event.
void applyTheme(ThemeChoice choice);

QColor mix(const QColor& from, const QColor& to, double amount);
QColor faded(QColor colour, double opacity);

QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels);

} // namespace tickfsm::app
