#include "core/layout/packing.hpp"

#include "core/layout/spacing.hpp"

namespace tickfsm::layout {
namespace {

struct Shelving {
    std::vector<Point> corners;
    Size size;
};

/// One that fits under the one before it, without making the row higher, goes there.
Shelving shelve(const std::vector<Sketch>& sketches, double gap, double width) {
    Shelving shelving;
    Rect shelf{{-gap, 0}, {}};
    Rect previous;
    for (const Sketch& sketch : sketches) {
        Rect next{{previous.corner.x, previous.bottom() + gap}, sketch.bounds.size};
        if (next.bottom() > shelf.bottom() || next.right() > width) {
            next.corner = {shelf.right() + gap, shelf.corner.y};
        }
        if (next.right() > width) {
            next.corner = {0, shelf.bottom() + gap};
            shelf = next;
        }
        shelf = shelf.united(next);
        previous = next;
        shelving.corners.push_back(next.corner);
        shelving.size = {std::max(shelving.size.width, next.right()), shelf.bottom()};
    }
    return shelving;
}

} // namespace

Sketch pack(std::vector<Sketch> sketches, std::optional<Sketch> tied, double gap, Frame frame) {
    const auto cornerOfTied = [frame](Size others) {
        return frame.isTurned() ? Point{0, others.height + clearance} : Point{others.width + clearance, 0};
    };
    const auto costOf = [&](Size size) {
        return bulkOf(tied ? Rect{{}, size}.united({cornerOfTied(size), tied->bounds.size}).size : size);
    };
    double widest = 1;
    double total = 0;
    for (const Sketch& sketch : sketches) {
        widest = std::max(widest, sketch.bounds.size.width);
        total += sketch.bounds.size.width + gap;
    }
    Shelving best = shelve(sketches, gap, total);
    double width = widest;
    while (width < total) {
        if (Shelving next = shelve(sketches, gap, width); costOf(next.size) < costOf(best.size)) {
            best = std::move(next);
        }
        width *= 1.08;
    }
    Sketch whole;
    for (std::size_t index = 0; index < sketches.size(); ++index) {
        sketches[index].moveTo(best.corners[index]);
        whole.add(std::move(sketches[index]));
    }
    if (tied) {
        tied->moveTo(cornerOfTied(best.size));
        whole.add(std::move(*tied));
    }
    return whole;
}

} // namespace tickfsm::layout
