// A chart as shapes and text, ready to paint and to point at.
#pragma once

#include "app/canvas/curve.hpp"
#include "app/widgets/marks.hpp"
#include "core/base/ids.hpp"

#include <QFont>
#include <QStringList>

#include <optional>
#include <unordered_map>
#include <vector>

namespace tickfsm::app {

/// Sizes at a zoom of 100%, shared by measuring and painting.
namespace metrics {
inline constexpr double cornerRadius = 12;
inline constexpr double headerHeight = 40;
inline constexpr double lineHeight = 17;
inline constexpr double padding = 12;
inline constexpr double gateRadius = 10.5;
inline constexpr double edgeGap = 5;
inline constexpr double markerLength = 44;
inline constexpr double gridStep = 10;

const QFont& nameFont();
const QFont& eventFont();
const QFont& callFont();
} // namespace metrics

struct Node {
    /// A state's actions, and its transitions that lead nowhere.
    struct Line {
        QString text;
        Key transition = Key::None;
    };

    /// The root's, for the node that stands for every state.
    Key key = Key::None;
    bool isState = true;
    bool isFinal = false;
    bool hasProblem = false;
    /// Whether the file says where it is.
    bool isPlaced = false;
    QString name{};
    std::vector<Line> lines{};
    QRectF rect{};

    [[nodiscard]] QRectF nameRect() const;
    [[nodiscard]] QRectF lineRect(std::size_t line) const;
};

struct Edge {
    Key key = Key::None;
    std::size_t from = 0;
    std::size_t to = 0;
    Mark gate = Mark::Stay;
    /// The node to which the table redirects it.
    std::optional<std::size_t> detour{};
    bool isTick = false;
    bool isShadowed = false;
    bool hasProblem = false;
    QString event{};
    QStringList lines{};

    Curve curve{};
    /// Along the curve.
    double gateAt = 0.5;
    /// How far a way from the gate to another state bulges, as a share of its length.
    double detourBend = 0.12;
    QRectF label{};
    Qt::Alignment labelAlignment = Qt::AlignHCenter;
    /// Around all that is painted for it.
    QRectF bounds{};

    [[nodiscard]] QPointF gatePoint() const { return curve.at(gateAt); }
};

struct Diagram {
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::optional<std::size_t> initial;
    /// Has whatever is shown inside a node too.
    std::unordered_map<Key, std::size_t> nodeIndex;
    std::unordered_map<Key, std::size_t> edgeIndex;

    // Null if there is none.
    [[nodiscard]] const Node* node(Key key) const;
    [[nodiscard]] const Edge* edge(Key key) const;
    /// Where a state or a transition is shown. Null if it is not.
    [[nodiscard]] QRectF placeOf(Key key) const;

    /// The dot and the arrow that point at the initial state.
    [[nodiscard]] std::optional<Curve> initialArrow() const;
    [[nodiscard]] QRectF bounds() const;
};

/// The way from an edge's gate to another state.
Curve detourCurve(const Edge& edge, const Node& target);

} // namespace tickfsm::app
