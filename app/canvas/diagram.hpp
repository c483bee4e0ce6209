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

    enum class Kind : std::uint8_t { Plain, Final, Parallel, History, AnyState };

    /// The root's, for the node that stands for every state.
    Key key = Key::None;
    Kind kind = Kind::Plain;
    std::optional<std::size_t> parent{};
    std::vector<std::size_t> children{};
    bool isInitial = false;
    bool hasProblem = false;
    /// Whether the file says where it is.
    bool isPlaced = false;
    /// Invalid unless the file gives one.
    QColor colour{};
    QString name{};
    std::vector<Line> lines{};
    /// What its name and lines need.
    QSizeF textSize{};

    /// Of its origin, from its parent's.
    QPointF offset{};
    /// From its own origin: its box as the file has it, and as grown around its text and its children.
    QRectF box{};
    QRectF extent{};
    /// In the scene.
    QPointF origin{};
    QRectF rect{};

    [[nodiscard]] bool isState() const { return kind != Kind::AnyState; }
    [[nodiscard]] bool isParent() const { return !children.empty(); }
    /// Whether the user can give it transitions.
    [[nodiscard]] bool connects() const { return kind == Kind::Plain || kind == Kind::Parallel; }
    /// The part with its text. For a state without children, that is all of it.
    [[nodiscard]] QRectF header() const {
        return isParent() ? QRectF(rect.topLeft(), QSizeF(rect.width(), textSize.height())) : rect;
    }
    /// The dot and the arrow that point at an initial state.
    [[nodiscard]] Curve initialArrow() const;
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

    /// Where the file has it pass, from its source's centre.
    std::vector<QPointF> bends{};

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
    /// The states in document order, so parents come first. Then "Any state", if it is needed.
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    /// Has whatever is shown inside a node too.
    std::unordered_map<Key, std::size_t> nodeIndex;
    std::unordered_map<Key, std::size_t> edgeIndex;

    // Null if there is none.
    [[nodiscard]] const Node* node(Key key) const;
    [[nodiscard]] const Edge* edge(Key key) const;
    /// Where a state or a transition is shown. Null if it is not.
    [[nodiscard]] QRectF placeOf(Key key) const;

    [[nodiscard]] bool isInside(const Node& node, const Node& ancestor) const;
    [[nodiscard]] QRectF bounds() const;
};

/// The way from an edge's gate to another state.
Curve detourCurve(const Edge& edge, const Node& target);

} // namespace tickfsm::app
