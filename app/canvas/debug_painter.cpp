#include "app/canvas/debug_painter.hpp"

#include "app/canvas/badge.hpp"
#include "app/document/qt_text.hpp"
#include "app/widgets/theme.hpp"

#include <set>

namespace tickfsm::app {
namespace {

/// More would hide the chart, and slow each frame.
constexpr std::size_t mostBadges = 200;

Badge timerBadge(const QString& text) {
    return {text, codeFont(11), theme().accent, theme().soft(theme().accent), QPen(theme().accent, 1)};
}

/// On the edge itself, since labels keep clear of that.
void paintCountdown(DiagramPainter& painter, const Countdown& countdown) {
    const Badge badge = timerBadge(countdown.text);
    const Edge* edge = painter.diagram().edge(countdown.transition);
    const QRectF line = painter.diagram().placeOf(countdown.transition);
    badge.paint(painter.painter(), edge != nullptr
                                       ? edge->curve.at(0.45 * edge->gateAt)
                                       : QPointF(line.right() + (badge.size().width() / 2), line.center().y()));
}

void paintBreakpoint(DiagramPainter& painter, const Trap& trap) {
    const Breakpoint& breakpoint = trap.breakpoint();
    const QRectF place = painter.diagram().placeOf(breakpoint.subject);
    const Edge* edge = painter.diagram().edge(breakpoint.subject);
    if (place.isNull() && edge == nullptr) {
        return;
    }
    const QPointF corner = breakpoint.kind == Breakpoint::Kind::Leave ? place.bottomLeft() + QPointF(4, -4)
                                                                      : place.topLeft() + QPointF(4, 4);
    const QPointF centre = edge != nullptr ? edge->curve.at((edge->gateAt + 1) / 2) : corner;
    const double scale = painter.legibleScale();
    const bool works = breakpoint.isOn && trap.problem().empty();
    painter.dot(centre, 8.5 * scale, theme().canvas);
    painter.dot(centre, 6 * scale, works ? theme().reject : theme().canvas, QPen(theme().reject, 1.5 * scale));
    if (works && !breakpoint.condition.empty()) {
        painter.outline({centre - QPointF(3.5, 1) * scale, QSizeF(7, 2) * scale}, 0, Qt::NoPen, theme().canvas);
    }
}

void paintCoverage(DiagramPainter& painter, const TestRun& tests, const QRectF& visible) {
    const bool areFew = tests.missed().size() <= mostBadges;
    for (const Key key : tests.missed()) {
        const QRectF place = painter.diagram().placeOf(key);
        const Edge* edge = painter.diagram().edge(key);
        if (!(edge != nullptr ? edge->bounds : place).intersects(visible)) {
            continue;
        }
        if (!areFew) {
            painter.painter().fillRect(place & visible, faded(theme().redirect, 0.25));
        } else if (edge != nullptr) {
            painter.painter().strokePath(edge->curve.path(),
                                         roundPen(faded(theme().redirect, 0.35), 9 * painter.legibleScale()));
        } else {
            painter.outline(grown(place, 2), metrics::cornerRadius + 2,
                            QPen(faded(theme().redirect, 0.45), 7 * painter.legibleScale()));
        }
    }
}

} // namespace

std::vector<Countdown> countdownsOf(const Run& run) {
    std::vector<Countdown> countdowns;
    const sim::Snapshot& now = run.snapshot();
    std::set<StateId> visited;
    const auto addFor = [&](const compiler::State& state) {
        for (std::uint32_t timer = state.timers.begin; timer < state.timers.end; ++timer) {
            const auto [due, ready, wasTaken] = now.timers[timer];
            if (const Duration left = std::max(due, ready) - now.now; left > Duration{}) {
                countdowns.push_back(
                    {run.program()->structure->transitions()[run.program()->timers[timer].transition].element->key,
                     (due >= ready ? QObject::tr("in %1") : QObject::tr("cools %1"))
                         .arg(fromUtf8(formatSeconds(left)))});
            }
        }
    };
    for (StateId state : now.leaves) {
        while (countdowns.size() < mostBadges && !run.program()->timers.empty() && visited.insert(state).second) {
            addFor(run.program()->state(state));
            state = run.program()->state(state).parent;
        }
    }
    return countdowns;
}

QStringList delayedSendsOf(const Run& run) {
    constexpr std::size_t mostListed = 6;
    const sim::Snapshot& now = run.snapshot();
    QStringList sends;
    for (std::size_t index = 0; index < std::min(now.delayed.size(), mostListed); ++index) {
        sends.push_back(QObject::tr("%1 in %2")
                            .arg(oneLine(run.program()->symbols.strings.names()[now.delayed[index].name]),
                                 fromUtf8(formatSeconds(now.delayed[index].due - now.now))));
    }
    if (now.delayed.size() > mostListed) {
        sends.push_back(QObject::tr("and %1 more").arg(now.delayed.size() - mostListed));
    }
    return sends;
}

void paintDebugMarks(DiagramPainter& painter, const Session& session, const QRectF& visible) {
    paintCoverage(painter, session.tests, visible);
    for (const Trap& trap : session.breakpoints.traps()) {
        paintBreakpoint(painter, trap);
    }
    const auto proposals = session.playback.proposals();
    for (const Countdown& countdown :
         painter.legibleScale() < 2 ? countdownsOf(session.run) : std::vector<Countdown>{}) {
        const bool isMoving = session.playback.beat() != Playback::Beat::Rest &&
                              std::ranges::count(proposals, countdown.transition, &Playback::Proposal::transition) > 0;
        if (!isMoving && !painter.diagram().placeOf(countdown.transition).isNull()) {
            paintCountdown(painter, countdown);
        }
    }
}

void paintDelayedSends(QPainter& painter, const Run& run, const QRect& view) {
    painter.setRenderHint(QPainter::Antialiasing);
    const QStringList sends = delayedSendsOf(run);
    double top = view.bottom() - 56 - (22.0 * static_cast<double>(sends.size()));
    for (const QString& send : sends) {
        const Badge badge = timerBadge(send);
        badge.paint(painter,
                    QPointF(view.right() - 12 - (badge.size().width() / 2), top + (badge.size().height() / 2)));
        top += 22;
    }
}

} // namespace tickfsm::app
