#include "core/layout/footprint.hpp"

#include "core/layout/labelling.hpp"
#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

constexpr double loopReach = 44;
constexpr double loopWidth = 26;

void addMarker(Footprint& footprint, const Rect& marker, Frame frame) {
    footprint.extent = footprint.extent.united(marker);
    footprint.mustStayUpright = true;
    if (frame.isTurned()) {
        footprint.taken[0].push_back({marker.corner.x - 4, marker.right() + 4});
    }
}

void addStraightApproaches(Footprint& footprint, const std::vector<std::uint32_t>& ports, Side side) {
    for (const std::uint32_t port : ports) {
        auto& [at, x] = footprint.approaches[port];
        x = at.x;
        footprint.taken[static_cast<std::size_t>(side)].push_back({x - laneGap, x + laneGap});
    }
}

/// The port that is nearest to where its leg is going has the innermost lane, so that none cross.
void addTurningApproaches(Footprint& footprint, std::vector<std::uint32_t> ports, Side side) {
    const double onwards = side == Side::After ? 1 : -1;
    std::ranges::stable_sort(ports, {}, [&](auto port) { return -onwards * footprint.approaches[port].port.y; });
    for (double gap = clearance; const std::uint32_t port : ports) {
        auto& [at, x] = footprint.approaches[port];
        x = at.x < 0 ? footprint.extent.corner.x - gap : footprint.extent.right() + gap;
        footprint.extent = footprint.extent.united({{x, 0}, {}});
        footprint.detours += footprint.box.right() + footprint.box.bottom() - (onwards * at.y);
        gap = laneGap;
    }
}

/// Like petals, with their labels in a column beyond them.
void addLoops(Footprint& footprint, const std::vector<std::uint32_t>& legs, const Shapes& shapes, Frame frame) {
    const auto roomFor = [&](std::uint32_t leg) {
        return std::max(frame.turned(shapes.labelOf(leg)).height, loopWidth) + 10;
    };
    double total = 0;
    for (const std::uint32_t leg : legs) {
        total += roomFor(leg);
    }
    const double side = std::clamp(footprint.box.size.height - cornerRadius, 0.0, total);
    const double pitch = side / nextId(legs);
    const double tip = footprint.extent.right() + loopReach + ((total - side) / 4);
    footprint.detours += 8 * nextId(legs) * std::max(laneGap - pitch, 0.0);
    Point root{footprint.box.right(), (pitch - side) / 2};
    for (double top = -total / 2; const std::uint32_t leg : legs) {
        const Size label = frame.turned(shapes.labelOf(leg));
        const Point gate{tip, top + (roomFor(leg) / 2)};
        const Point along = (gate - root).unit();
        const Point neck = gate - (along * (loopWidth / 2));
        const Point shoulder = Point{-along.y, along.x} * (along.x * along.x * std::min(loopWidth / 2, pitch * 0.6));
        const Point foot{0, std::min(pitch / 4, cornerRadius)};
        const Point centre = labelBeside(gate, {1, 0}, label);
        footprint.loops.push_back({leg, {root - foot, neck - shoulder, gate, neck + shoulder, root + foot}, centre});
        footprint.extent =
            footprint.extent.united(Rect::around(gate, {loopWidth, loopWidth})).united(Rect::around(centre, label));
        top += roomFor(leg);
        root.y += pitch;
    }
}

struct Attached {
    std::array<std::vector<std::uint32_t>, 2> ports;
    std::vector<std::uint32_t> loops;
};

Footprint footprintOf(std::uint32_t box, const Attached& attached, const Shapes& shapes, Frame frame) {
    const Rect onPage = Rect::around({}, shapes.sizes[box]);
    Footprint footprint;
    footprint.box = footprint.extent = frame.fromPage(onPage);
    if (shapes.graph->boxes[box].isInitial) {
        addMarker(footprint, frame.fromPage(markerOf(onPage, shapes.nesting->isParent[box])), frame);
    }
    for (const Side side : {Side::Before, Side::After}) {
        const std::vector<std::uint32_t>& ports = attached.ports[static_cast<std::size_t>(side)];
        for (const std::uint32_t port : ports) {
            footprint.approaches[port].port = frame.fromPage(shapes.ports[port]);
            footprint.mustStayUpright = true;
        }
        if (shapes.directions[box] == frame.direction) {
            addStraightApproaches(footprint, ports, side);
        } else {
            addTurningApproaches(footprint, ports, side);
        }
    }
    if (!attached.loops.empty()) {
        addLoops(footprint, attached.loops, shapes, frame);
    }
    return footprint;
}

} // namespace

std::vector<Footprint> footprintsOf(const Component& component, const Layers& layers, const Shapes& shapes,
                                    Frame frame) {
    std::vector<Attached> attached(component.boxes.size());
    for (const Chain& chain : layers.chains) {
        for (const auto& [end, next] : {std::pair(chain.from, chain.first), std::pair(chain.to, chain.last)}) {
            if (end.port != none && end.vertex < attached.size()) {
                attached[end.vertex].ports[static_cast<std::size_t>(layers.sideOf(end.vertex, next))].push_back(
                    end.port);
            }
        }
    }
    for (const std::uint32_t id : component.legs) {
        if (const Leg& leg = shapes.nesting->legs[id]; leg.isLoop()) {
            attached[shapes.nesting->placeInComponent[leg.from]].loops.push_back(id);
        }
    }
    std::vector<Footprint> footprints;
    footprints.reserve(attached.size());
    for (std::size_t index = 0; index < attached.size(); ++index) {
        footprints.push_back(footprintOf(component.boxes[index], attached[index], shapes, frame));
    }
    return footprints;
}

} // namespace tickfsm::layout
