// A chart as shapes and text, ready to paint and to point at.
#pragma once

#include "app/canvas/curve.hpp"
#include "app/widgets/marks.hpp"
#include "core/layout/captions.hpp"
#include "core/model/geometry.hpp"

#include <QFont>

#include <memory>
#include <optional>
#include <vector>

namespace tickfsm::app {

using layout::BoxId;

/// Sizes at a zoom of 100%, shared by measuring and painting.
namespace metrics {
using layout::headerHeight;
using layout::lineHeight;
using layout::padding;
inline constexpr double cornerRadius = 12;
inline constexpr double gateRadius = 10.5;
inline constexpr double edgeGap = 5;
inline constexpr double markerLength = 44;
inline constexpr double gridStep = 10;

const QFont& font(layout::Font font);
} // namespace metrics

struct Node {
    enum class Kind : std::uint8_t { Plain, Final, Parallel, History, Note, AnyState };

    /// In the scene.
    QRectF rect{};
    /// The root's, for the node that stands for every state.
    Key key = Key::None;
    Kind kind = Kind::Plain;
    BoxId parent = none;
    /// The collapsed ancestor that is shown in its place.
    BoxId hiddenIn = none;
    bool holdsStates = false;
    bool isCollapsed = false;
    bool isInitial = false;
    bool hasProblem = false;
    /// Whether it has a geometry, and whether that is the file's.
    bool hasPlace = false;
    bool isInFile = false;
    /// A preview has changed its geometry.
    bool isMoved = false;
    /// It is being dragged out of its parent, which therefore does not grow after it.
    bool isLifted = false;
    /// Its edges have yet to be routed.
    bool isFresh = true;
    /// Invalid unless the file gives one.
    QColor colour{};
    std::vector<BoxId> children{};
    layout::BoxCaption caption{};

    /// Of its origin, from its parent's.
    QPointF offset{};
    /// From its own origin: its box as the file has it, and as grown around its text and its children.
    QRectF box{};
    QRectF extent{};
    /// In the scene.
    QPointF origin{};
    /// Its rect before the preview, and before the last edit. A new node's `earlier` is null.
    QRectF atRest{};
    QRectF earlier{};

    [[nodiscard]] bool isState() const { return kind < Kind::Note; }
    [[nodiscard]] bool isShown() const { return hiddenIn == none; }
    /// Whether children are shown in it.
    [[nodiscard]] bool isParent() const { return !children.empty() && !isCollapsed; }
    [[nodiscard]] bool canHoldStates() const { return kind == Kind::Plain || kind == Kind::Parallel; }
    /// Whether the user can give it transitions.
    [[nodiscard]] bool connects() const { return kind != Kind::Final && kind != Kind::Note; }
    /// The part with its text. For a state without children, that is all of it.
    [[nodiscard]] QRectF header() const {
        return isParent() ? QRectF(rect.topLeft(), QSizeF(rect.width(), caption.size.height)) : rect;
    }
    /// The dot and the arrow that point at an initial state.
    [[nodiscard]] Curve initialArrow() const;
    [[nodiscard]] QRectF nameRect() const;
    [[nodiscard]] QRectF lineRect(std::size_t line) const;
    /// The sign that collapses and expands it. Null unless it holds states.
    [[nodiscard]] QRectF foldRect() const;
};

struct Edge {
    /// Around all that is painted for it.
    QRectF bounds{};
    Key key = Key::None;
    /// The nodes that are shown for its ends.
    BoxId from = 0;
    BoxId to = 0;
    /// The node to which the table redirects it.
    BoxId detour = none;
    Mark gate = Mark::Stay;
    bool isShadowed = false;
    bool hasProblem = false;
    /// Whether its route is the file's.
    bool isInFile = false;
    /// A preview has changed its route.
    bool isMoved = false;
    bool isFresh = true;
    Qt::Alignment labelAlignment = Qt::AlignHCenter;
    /// The rule whose actions are in its caption.
    const xml::Element* rule = nullptr;

    Curve curve{};
    QRectF label{};
    /// What a route's label is placed from.
    QPointF middle{};
    /// Along the curve.
    double gateAt = 0.5;
    QPointF gatePoint{};
    /// How far a way from the gate to another state bulges, as a share of its length.
    double detourBend = 0.12;
    model::Route route{};
    layout::EdgeCaption caption{};
};

struct Diagram {
    /// The version of the chart that it shows.
    std::shared_ptr<const model::Structure> structure;
    std::optional<layout::Boxes> boxes;
    /// One for each of the boxes.
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    /// For each transition, its place in `edges`, or `none`.
    std::vector<std::uint32_t> edgeOf;

    /// The node in which a state, a note or a transition without an edge is shown. Null if there is none.
    [[nodiscard]] const Node* node(Key key) const;
    [[nodiscard]] const Edge* edge(Key key) const;
    [[nodiscard]] BoxId idOf(const Node& node) const { return static_cast<BoxId>(&node - nodes.data()); }
    [[nodiscard]] BoxId shownFor(BoxId box) const { return nodes[box].isShown() ? box : nodes[box].hiddenIn; }
    /// Where something is shown. Null if it is not.
    [[nodiscard]] QRectF placeOf(Key key) const;
    /// That of the scene, for `none`.
    [[nodiscard]] QPointF originOf(BoxId box) const { return box != none ? nodes[box].origin : QPointF(); }

    [[nodiscard]] bool isInside(BoxId box, BoxId ancestor) const;
    [[nodiscard]] QRectF bounds() const;
};

/// The way from an edge's gate to another state.
Curve detourCurve(const Edge& edge, const Node& target);

} // namespace tickfsm::app
