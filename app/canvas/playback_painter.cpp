#include "app/canvas/playback_painter.hpp"

#include "app/canvas/bubble.hpp"
#include "app/widgets/theme.hpp"

#include <QEasingCurve>

#include <cmath>
#include <numbers>

namespace tickfsm::app {
namespace {

using Beat = Playback::Beat;

constexpr double tokenRadius = 6.5;
constexpr double litWidth = 2.8;

double eased(QEasingCurve::Type type, double progress) {
    return QEasingCurve(type).valueForProgress(progress);
}

/// From 0 to 1 as `progress` goes from `begin` to `end`.
double during(double progress, double begin, double end) {
    return std::clamp((progress - begin) / (end - begin), 0.0, 1.0);
}

/// One frame of one proposal.
class ProposalPainter {
public:
    ProposalPainter(DiagramPainter& painter, const Playback& playback, const Playback::Proposal& proposal,
                    const Edge& edge)
        : painter_(&painter), proposal_(&proposal), edge_(&edge), beat_(playback.beat()),
          progress_(playback.progress()), waits_(proposal.isQuestion), mark_(markOf(proposal_->verdict)),
          scale_(painter.legibleScale()), approach_(edge.curve.part(0, edge.gateAt)) {}

    void paint() {
        switch (beat_) {
        case Beat::Propose: propose(); break;
        case Beat::Decide: decide(); break;
        case Beat::Move: move(); break;
        case Beat::Rest: rest(); break;
        }
    }

private:
    /// The token sets out, and the gate swells to meet it.
    void propose() {
        lightUp(approach_, eased(QEasingCurve::InOutSine, progress_), theme().accent);
        paintMark(painter_->painter(), edge_->gate, gate(), gateRadius(1 + (0.15 * during(progress_, 0.6, 1))));
        token(approach_, 0, atGate(), QEasingCurve::InOutSine, theme().accent, during(progress_, 0, 0.15));
    }

    /// The gate fills with the verdict, and the token takes its colour and goes in if it may.
    void decide() {
        const double decided = during(progress_, 0, 0.35);
        const QColor colour = mix(theme().accent, colourOf(mark_), decided);
        lightUp(approach_, 1, colour);
        const double entered = mark_ == Mark::Reject ? 0 : eased(QEasingCurve::InQuad, during(progress_, 0.6, 1));
        painter_->dot(approach_.at(std::lerp(atGate(), 1.0, entered)), tokenRadius * scale_, colour, rim());
        if (waits_) {
            painter_->dot(gate(), gateRadius(2), faded(theme().accent, 0.18));
            paintMark(painter_->painter(), Mark::Depends, gate(), gateRadius(1.35), 1);
            return;
        }
        const double spread = eased(QEasingCurve::OutCubic, progress_);
        painter_->dot(gate(), gateRadius(1.4 + (1.9 * spread)), Qt::NoBrush,
                      QPen(faded(colourOf(mark_), 0.6 * (1 - progress_)), 2));
        // A refusal shakes its head.
        const double shake =
            mark_ == Mark::Reject ? 3.5 * std::sin(4 * std::numbers::pi * progress_) * (1 - progress_) : 0;
        decidedGate(QPointF(shake, 0), 1.15 + (0.2 * eased(QEasingCurve::OutBack, during(progress_, 0, 0.6))), decided);
    }

    /// The token goes on, turns off, or is thrown back.
    void move() {
        const QColor colour = colourOf(mark_);
        const double size = 1 - during(progress_, 0.85, 1);
        lightUp(approach_, 1, colour);
        if (mark_ == Mark::Reject) {
            token(approach_, atGate(), 0, QEasingCurve::OutQuad, colour, size);
        } else {
            lightUp(departure(), eased(QEasingCurve::InOutSine, progress_), colour);
            token(departure(), 0, 1, QEasingCurve::InOutSine, colour, size);
        }
        decidedGate({}, 1.35, 1);
    }

    /// The way that was taken stays marked.
    void rest() {
        lightUp(approach_, 1, colourOf(mark_));
        if (mark_ != Mark::Reject) {
            painter_->arrow(departure(), roundPen(colourOf(mark_), litWidth * scale_));
        }
        decidedGate({}, 1.35, 1);
    }

    [[nodiscard]] Curve departure() const {
        const Node* elsewhere = painter_->diagram().node(proposal_->target);
        return elsewhere != nullptr ? detourCurve(*edge_, *elsewhere) : edge_->curve.part(edge_->gateAt, 1);
    }

    void lightUp(const Curve& curve, double upTo, const QColor& colour) {
        painter_->painter().strokePath(curve.part(0, upTo).path(), roundPen(colour, litWidth * scale_));
    }

    /// With a tail of where it has just been.
    void token(const Curve& curve, double from, double to, QEasingCurve::Type easing, const QColor& colour,
               double size) {
        const auto placeAt = [&](double progress) { return curve.at(std::lerp(from, to, eased(easing, progress))); };
        const double radius = tokenRadius * scale_ * size;
        for (int ghost = 3; ghost > 0; --ghost) {
            painter_->dot(placeAt(progress_ - (0.075 * ghost)), radius * (1 - (0.16 * ghost)),
                          faded(colour, 0.55 - (0.13 * ghost)));
        }
        painter_->dot(placeAt(progress_), radius * 1.9, faded(colour, 0.18));
        painter_->dot(placeAt(progress_), radius, colour, rim());
    }

    void decidedGate(QPointF offset, double size, double fill) {
        painter_->dot(gate() + offset, gateRadius(size * 1.45), faded(colourOf(mark_), 0.18 * fill));
        paintMark(painter_->painter(), mark_, gate() + offset, gateRadius(size), fill);
    }

    /// Where on the approach the token touches the gate.
    [[nodiscard]] double atGate() const {
        return std::max(1 - ((gateRadius(1.35) + (tokenRadius * scale_) + 1) / std::max(approach_.roughLength(), 1.0)),
                        0.0);
    }
    [[nodiscard]] QPointF gate() const { return edge_->gatePoint; }
    [[nodiscard]] double gateRadius(double size) const { return metrics::gateRadius * size * scale_; }
    [[nodiscard]] QPen rim() const { return {theme().canvas, 1.5 * scale_}; }

    DiagramPainter* painter_;
    const Playback::Proposal* proposal_;
    const Edge* edge_;
    Beat beat_;
    double progress_;
    bool waits_;
    Mark mark_;
    double scale_;
    Curve approach_;
};

void paintTrail(DiagramPainter& painter, const Edge& edge, Verdict verdict, double strength) {
    const Mark mark = markOf(verdict);
    const Curve taken = verdict == Verdict::Accept ? edge.curve : edge.curve.part(0, edge.gateAt);
    const double scale = painter.legibleScale();
    painter.painter().strokePath(taken.path(), roundPen(faded(colourOf(mark), 0.2 * strength), 9 * scale));
    painter.painter().strokePath(taken.path(), roundPen(faded(colourOf(mark), strength), litWidth * scale));
    paintMark(painter.painter(), mark, edge.gatePoint, metrics::gateRadius, strength);
}

/// States that are left fade as the token sets off, and those that are entered light up as it arrives.
void paintStates(DiagramPainter& painter, const Playback& playback) {
    const double progress = playback.beat() == Beat::Move ? playback.progress() : 1;
    const Playback::States& shown = playback.shownStates();
    const Playback::States& former = playback.formerStates();
    const auto lightUp = [&painter](Key state, double activity) {
        if (const Node* node = painter.diagram().node(state); node != nullptr && activity > 0) {
            painter.lightUp(*node, activity);
        }
    };
    for (const Key state : former) {
        lightUp(state, shown.contains(state) ? 1 : 1 - during(progress, 0, 0.5));
    }
    for (const Key state : shown) {
        lightUp(state, former.contains(state) ? 0 : during(progress, 0.55, 1));
    }
}

} // namespace

void paintPlayback(DiagramPainter& painter, const Playback& playback) {
    const Diagram& diagram = painter.diagram();
    for (const auto& [transition, trail] : playback.trails()) {
        if (const Edge* edge = diagram.edge(transition)) {
            paintTrail(painter, *edge, trail.verdict, playback.strengthOf(trail));
        }
    }
    for (const Playback::Proposal* proposal : proposalsWithBubbles(playback, diagram)) { // Their labels give way.
        const double covered = playback.beat() == Beat::Propose ? during(playback.progress(), 0.7, 1) : 1;
        painter.outline(grown(diagram.edge(proposal->transition)->label, 1), 4, Qt::NoPen,
                        faded(theme().canvas, covered));
    }
    paintStates(painter, playback);
    for (const Playback::Proposal& proposal : playback.proposals()) {
        if (const Edge* edge = diagram.edge(proposal.transition)) {
            ProposalPainter(painter, playback, proposal, *edge).paint();
        } else if (playback.beat() != Beat::Rest &&
                   diagram.node(proposal.transition) != nullptr) { // A transition with no edge is a line in its state.
            painter.outline(grown(diagram.placeOf(proposal.transition), 2), 5, Qt::NoPen, faded(theme().accent, 0.2));
        }
    }
}

} // namespace tickfsm::app
