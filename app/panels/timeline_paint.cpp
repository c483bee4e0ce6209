#include "app/document/qt_text.hpp"
#include "app/panels/timeline.hpp"
#include "app/widgets/marks.hpp"
#include "app/widgets/theme.hpp"

#include <QPainter>
#include <QScrollBar>

#include <map>

namespace tickfsm::app {
namespace {

constexpr int rulerHeight = 18;
constexpr int marksHeight = 20;
constexpr int headHeight = rulerHeight + marksHeight;
constexpr int plotHeight = 40;
constexpr int laneHeight = 16;

/// The watches that are just the name of a variable or a query.
std::vector<std::uint32_t> plottedIn(const Session& session) {
    std::vector<std::uint32_t> variables;
    for (const std::string& watch : session.breakpoints.watches()) {
        const std::string_view name = std::string_view(watch).substr(0, watch.size() - (watch.ends_with("()") ? 2 : 0));
        if (const std::uint32_t variable = session.run.program()->symbols.variableNames.find(name); variable != none) {
            variables.push_back(variable);
        }
    }
    return variables;
}

} // namespace

class Timeline::Painter {
public:
    explicit Painter(const Timeline& timeline)
        : timeline_(&timeline), run_(&timeline.session_->run), painter_(timeline.viewport()), track_(timeline.track()),
          first_(static_cast<std::size_t>(timeline.shown().first)),
          end_(std::min(static_cast<std::size_t>(std::ceil(timeline.shown().first + timeline.shown().length)),
                        run_->history().end())),
          left_(timeline.xOf(static_cast<double>(first_))),
          survey_(run_->history(), first_, end_,
                  std::min(end_ - first_, static_cast<std::size_t>(track_.width() / 2) + 1)),
          cell_((timeline.xOf(static_cast<double>(end_)) - left_) / static_cast<double>(survey_.columns.size())) {}

    /// Returns the height of the plots and lanes, of which those above `scrolled` are out of view.
    int paint(int scrolled) {
        painter_.setFont(textFont(11));
        painter_.setClipRect(0, headHeight, timeline_->viewport()->width(), timeline_->viewport()->height());
        int top = headHeight - scrolled;
        for (const std::uint32_t variable : plottedIn(*timeline_->session_)) {
            plot(variable, top);
            top += plotHeight;
        }
        top = lanes(top);
        painter_.setClipping(false);
        marks();
        ruler();
        cursor();
        return top + scrolled - headHeight;
    }

private:
    [[nodiscard]] QRectF cells(std::size_t first, std::size_t end, double top, double height) const {
        return QRectF(left_ + (static_cast<double>(first) * cell_), top, static_cast<double>(end - first) * cell_,
                      height) &
               track_;
    }

    void name(const QString& text, int top, int height, const QColor& colour) {
        const QRect place(8, top, static_cast<int>(track_.left()) - 14, height);
        painter_.setPen(colour);
        painter_.drawText(place, Qt::AlignVCenter,
                          painter_.fontMetrics().elidedText(text, Qt::ElideMiddle, place.width()));
    }

    void plot(std::uint32_t variable, int top) {
        const compiler::Program& program = *run_->program();
        const std::vector<History::Extent> extents = survey_.plot(program, variable);
        const double low = std::ranges::min(extents, {}, &History::Extent::low).low;
        const double high = std::ranges::max(extents, {}, &History::Extent::high).high;
        const expr::Type type = program.symbols.variables[variable].type;
        name(oneLine(sim::describeValue(program, variable, run_->snapshot().values[variable])), top, plotHeight / 2,
             theme().text);
        if (!std::isfinite(high - low)) {
            return;
        }
        if (expr::isNumber(type)) {
            name(QObject::tr("%1 to %2").arg(low).arg(high), top + (plotHeight / 2) - 4, plotHeight / 2, theme().muted);
        }
        const auto yOf = [&](double value) {
            return top + 3 + ((plotHeight - 10) * (high > low ? (high - value) / (high - low) : 0.5));
        };
        for (std::size_t column = 0; column < extents.size(); ++column) {
            const auto [least, most] = extents[column];
            if (least <= most) {
                painter_.fillRect(cells(column, column + 1, yOf(least), top + plotHeight - 4 - yOf(least)),
                                  theme().soft(theme().accent));
                painter_.fillRect(cells(column, column + 1, yOf(most), yOf(least) - yOf(most) + 2), theme().accent);
            }
        }
    }

    /// One for each state that was active in what is shown, in document order.
    int lanes(int top) {
        const model::Structure& structure = *run_->program()->structure;
        std::unordered_map<Key, std::vector<std::size_t>> columnsOfLeaf;
        for (std::size_t column = 0; column < survey_.columns.size(); ++column) {
            for (const Key leaf : survey_.columns[column].leaves) {
                if (auto& columns = columnsOfLeaf[leaf]; columns.empty() || columns.back() != column) {
                    columns.push_back(column);
                }
            }
        }
        std::map<StateId, std::vector<const std::vector<std::size_t>*>> lanes;
        for (const auto& [leaf, columns] : columnsOfLeaf) {
            for (StateId state = structure.stateOf(leaf); state != none; state = structure.states()[state].parent) {
                lanes[state].push_back(&columns);
            }
        }
        for (const auto& [state, leaves] : lanes) {
            if (top > 0 && top < track_.bottom()) {
                lane(state, leaves, top);
            }
            top += laneHeight;
        }
        return top;
    }

    void lane(StateId state, const std::vector<const std::vector<std::size_t>*>& leaves, int top) {
        const compiler::Program& program = *run_->program();
        QString indent;
        for (StateId above = program.states[state].parent; above != none && indent.size() < 8;
             above = program.states[above].parent) {
            indent += "  ";
        }
        const bool isActive =
            std::ranges::any_of(run_->snapshot().leaves, [&](StateId leaf) { return program.isWithin(leaf, state); });
        name(indent + oneLine(program.nameOf(state)), top, laneHeight, isActive ? theme().accent : theme().muted);
        std::vector<bool> isOn(survey_.columns.size() + 1);
        for (const std::vector<std::size_t>* columns : leaves) {
            for (const std::size_t column : *columns) {
                isOn[column] = true;
            }
        }
        painter_.fillRect(QRectF(track_.left(), top + (laneHeight / 2.0), track_.width(), 1), theme().border);
        const QColor colour =
            program.states[state].isLeaf() ? theme().accent : mix(theme().surface, theme().accent, 0.4);
        for (std::size_t column = 0, begin = 0; column < isOn.size(); ++column) {
            if (!isOn[column]) {
                painter_.fillRect(cells(begin, column, top + 3, laneHeight - 6), colour);
                begin = column + 1;
            }
        }
    }

    /// Where there is no room for their signs, verdicts are bars, each kind at its own height.
    void marks() {
        constexpr double leastForSigns = 13;
        name(QObject::tr("Verdicts, events"), rulerHeight, marksHeight, theme().muted);
        for (std::size_t column = 0; column < survey_.columns.size(); ++column) {
            const QRectF place = cells(column, column + 1, rulerHeight + 4, marksHeight - 5);
            double top = place.top();
            for (const Verdict verdict : {Verdict::Accept, Verdict::Redirect, Verdict::Reject}) {
                const bool isThere = (survey_.columns[column].verdicts >> static_cast<unsigned>(verdict) & 1U) != 0;
                if (isThere && place.width() >= leastForSigns) {
                    paintMark(painter_, markOf(verdict), place.center(), 6, 1);
                } else if (isThere) {
                    painter_.fillRect(QRectF(place.left(), top, std::max(place.width() - 1, 2.0), 4),
                                      colourOf(markOf(verdict)));
                }
                top += 5;
            }
            if (survey_.columns[column].hasGap) {
                painter_.fillRect(QRectF(place.left(), rulerHeight, 3, track_.height()), theme().reject);
                painter_.setPen(theme().reject);
                painter_.drawText(QPointF(place.left() + 6, headHeight - 5), QObject::tr("gap"));
            } else if (survey_.columns[column].hasEvent) {
                painter_.fillRect(QRectF(place.left(), rulerHeight, std::max(place.width() - 1, 2.0), 3), theme().text);
            }
        }
    }

    void ruler() {
        constexpr double spacing = 90;
        const History& history = run_->history();
        name(history.first() > 0 ? QObject::tr("Oldest dropped") : QObject::tr("Tick"), 0, rulerHeight,
             history.first() > 0 ? theme().redirect : theme().muted);
        const double least = std::max(timeline_->shown().length * spacing / track_.width(), 1.0);
        const double power = std::pow(10, std::ceil(std::log10(least)));
        const auto stride =
            static_cast<std::size_t>(power / (power >= 5 * least ? 5 : std::min(std::floor(power / least), 2.0)));
        painter_.setPen(theme().muted);
        const std::uint64_t last = history.ticksAt(end_ - 1);
        std::size_t step = std::max(first_, history.lastResumption(end_ - 1)); // Before that, the count jumps.
        std::uint64_t ticks = history.ticksAt(step);
        for (std::uint64_t round = (ticks + stride - 1) / stride * stride; round <= last; round += stride) {
            // Other inputs lie between the ticks. Where there are a great many, the number is not round.
            for (int attempt = 0; attempt < 4 && ticks < round; ++attempt) {
                step += round - ticks;
                ticks = history.ticksAt(step);
            }
            const double x = timeline_->xOf(static_cast<double>(step));
            const QString text = QString::number(ticks);
            if (x >= track_.left() &&
                x + 4 + painter_.fontMetrics().horizontalAdvance(text) < timeline_->viewport()->width()) {
                painter_.fillRect(QRectF(x, 4, 1, rulerHeight - 6), theme().line);
                painter_.drawText(QRectF(x + 4, 0, spacing, rulerHeight), Qt::AlignVCenter, text);
            }
        }
    }

    /// The future is veiled.
    void cursor() {
        const double x = timeline_->xOf(static_cast<double>(run_->step() + 1));
        painter_.fillRect(QRectF(QPointF(std::max(x, track_.left()), rulerHeight), track_.bottomRight()),
                          faded(theme().surface, 0.6));
        if (x >= track_.left() && x <= track_.right() + 1) {
            painter_.fillRect(QRectF(x - 1, 0, 2, track_.height()), theme().text);
        }
    }

    const Timeline* timeline_;
    const Run* run_;
    QPainter painter_;
    QRectF track_;
    std::size_t first_;
    std::size_t end_;
    double left_;
    Survey survey_;
    /// The width of a column.
    double cell_;
};

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter(viewport()).fillRect(viewport()->rect(), theme().surface);
    const bool hasSteps = static_cast<double>(session_->run.history().end()) > shown().first;
    const int height = hasSteps ? Painter(*this).paint(verticalScrollBar()->value()) : 0;
    verticalScrollBar()->setRange(0, std::max(height + headHeight - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setEnabled(verticalScrollBar()->maximum() > 0);
}

} // namespace tickfsm::app
